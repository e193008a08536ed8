package discord_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/test/discordtest"
)

const inARoom = `"turn_time":"20s","missed_turns":0`

func sheet(final bool, buncos ...record.ID) game.Sheet {
	return game.Sheet{Sheet: record.Sheet{Round: 1, Table: 1, Points: [2]int{21, 3}, Buncos: buncos, Final: final}}
}

func TestAGameOverDaysIsToldStepByStep(t *testing.T) {
	onSite(t, func(s *site) {
		s.create(rules.Typed, `"rounds":1,"partners":"chosen"`)
		s.wantPost(time.Second, "This is a test", "Friday")
		s.do(game.NextRound{})
		s.wantPost(soon, "Head table", "pick your partners for round 1")
		s.do(game.NextRound{})
		s.wantPost(soon, "**🎲 Round 1 of “Friday” begins: roll for 1s.**", " play ", s.holder()+"’s turn", "Until <t:946771203:f>")
		s.do(roll(1, 2, 3))
		s.wantNone(time.Hour) // she has kept the dice, and knows it
		s.do(roll(2, 3, 4))
		s.wantPost(soon, s.holder()+"’s turn", "1 to 0")
		lucky := s.holder()
		s.do(roll(1, 1, 1))
		s.wantPost(soon, "Bunco for "+lucky, "The bell has rung", "is over", lucky+": 1 win, 21 points, 1 Bunco. Prizes: Most Buncos", "\n• Everyone who played: 500")
		s.restart()
		s.wantNone(time.Hour)
	})
}

func TestTheServersDiceAreToldToo(t *testing.T) {
	onSite(t, func(s *site) {
		s.start(rules.Rolled, "")
		late := s.holder()
		s.wantPost(day+soon, late+"’s turn, or ", " may roll instead")
		s.do(game.End{})
		s.wantPost(soon, "is over", "No round was finished")
	})
}

func TestATalliedNightIsToldWithNoTurns(t *testing.T) {
	onSite(t, func(s *site) {
		s.wantWithout(s.start(rules.Tallied, `"called":"Bunko"`), "turn")
		s.do(sheet(false, "p2"))
		s.wantPost(soon, "Bunko for Bea")
		s.do(game.Bell{}, sheet(true, "p2"), game.NextRound{})
		s.wantWithout(s.wantPost(soon, "The bell has rung in round 1", "Round 2"), "Bunko")
	})
}

func TestResultsFromCardsArePostedAgainAtMostOnceAMinute(t *testing.T) {
	onSite(t, func(s *site) {
		s.start(rules.Cards, "")
		s.do(game.Bell{}, game.End{})
		s.wantPost(soon, "The bell", "is over")
		for i := range 4 {
			s.wantNone(10 * time.Second)
			s.do(game.Card{Card: record.Card{Player: record.ID(fmt.Sprint("p", i+1)), Game: 1, Totals: record.Totals{Wins: i + 1}}})
		}
		s.wantPost(time.Minute, "have changed", "Di: 4 wins", "Ann: 1 win")
		s.wantNone(time.Hour)
	})
}

func TestFastNewsIsMergedAndOnlyTheLatestTurnIsTold(t *testing.T) {
	onSite(t, func(s *site) {
		s.start(rules.Typed, "")
		for range 99 {
			s.do(roll(2, 3, 4))
			time.Sleep(30 * time.Millisecond)
		}
		posts := s.posts(soon)
		if len(posts) > 4 || strings.Count(strings.Join(posts, ""), "turn") != len(posts) || !strings.Contains(posts[len(posts)-1], s.holder()) {
			s.Errorf("99 turns in 3 seconds were told as %q", posts)
		}
	})
}

func TestWhatIsTakenBackInTimeIsNeverTold(t *testing.T) {
	onSite(t, func(s *site) {
		s.start(rules.Typed, inARoom)
		s.do(roll(1, 1, 1), game.Undo{Undo: record.Undo{Table: 1}})
		s.wantNone(time.Minute)
		s.do(roll(1, 1, 1))
		s.wantPost(soon, "Bunco for", "The bell")

		s.start(rules.Tallied, "")
		s.do(sheet(false, "p1"), sheet(false, "p2"))
		s.wantWithout(s.wantPost(soon, "Bunco for Bea"), "Ann")
	})
}

func TestASecondStartIsToldWithNoSecondTest(t *testing.T) {
	onSite(t, func(s *site) {
		s.start(rules.Tallied, "")
		s.wantNone(time.Minute)
		s.do(event.Unstart{}, game.NextRound{})
		s.wantWithout(s.wantPost(soon, "Round 1"), "test")
	})
}

func TestAGhostsBuncoIsTold(t *testing.T) {
	onSite(t, func(s *site) {
		s.start(rules.Typed, inARoom, "Ann", "Bea", "Cy")
		for slices.Contains([]string{"Ann", "Bea", "Cy"}, s.holder()) {
			s.do(roll(2, 3, 4))
		}
		s.do(roll(1, 1, 1))
		s.wantWithout(s.wantPost(soon, "Bunco for"), "Ann", "Bea", "Cy")
	})
}

func TestANewChannelIsNotToldOldNews(t *testing.T) {
	onSite(t, func(s *site) {
		s.start(rules.Typed, "")
		s.do(roll(1, 1, 1), game.NextRound{}, event.SetDiscord{URL: discordtest.Webhook + "2?thread_id=45"})
		time.Sleep(soon)
		p := s.discord.Await(s, "This is a test")
		s.wantWithout(p.Content, "Bunco", "bell")
		if want := "/api/v10/webhooks/123/" + discordtest.Token + "2?thread_id=45&wait=true"; p.Address != want || !strings.Contains(p.Content, s.holder()+"’s turn") {
			s.Errorf("got %+v", p)
		}
	})
}

func TestTheResultsOfTwoThousandArriveWholeAcrossARestart(t *testing.T) {
	onSite(t, func(s *site) {
		players := make([]string, 2000)
		for i := range players {
			players[i] = fmt.Sprintf("*@everyone* 🎲 %d", i)
		}
		s.start(rules.Cards, "", players...)
		s.do(game.End{})
		posts := s.posts(time.Second)
		s.restart()
		later := s.posts(time.Minute)
		if len(posts) == 0 || len(later) == 0 {
			s.Fatalf("%d posts before the restart, and %d after", len(posts), len(later))
		}
		all := strings.Join(append(posts, later...), "\n")
		for i := range players {
			if n := strings.Count(all, fmt.Sprintf("\n"+`• \*\@everyone\* 🎲 %d: `, i)); n != 1 {
				s.Fatalf("player %d is named %d times", i, n)
			}
		}
		s.Logf("%d posts", len(posts)+len(later))
	})
}

func TestABuncoThatRingsTheBellIsToldWithTheTurnsOwed(t *testing.T) {
	onSite(t, func(s *site) {
		s.start(rules.Typed, `"bunco_rings_bell":true,"everyone_rolls":true`)
		s.do(roll(1, 1, 1))
		s.wantPost(soon, "has rung the bell in round 1", s.holder()+"’s turn", "everyone gets a turn")
	})
}

func TestAwardsAreInTheResultsAndALaterOneIsToldToo(t *testing.T) {
	onSite(t, func(s *site) {
		s.start(rules.Tallied, `"rounds":1,"currency":"$","prizes":[{"for":"named","name":"Best hat","amounts":[5]},{"for":"draw","name":"Wine","amounts":[0]}]`)
		s.do(game.Give{Name: "Best hat", Players: []record.ID{"p2"}}, sheet(true))
		s.wantWithout(s.wantPost(soon, "is over", "results:**\n• Bea: ", "Prizes: Best hat: $5."), "Wine")
		s.do(game.Give{Name: "Wine", Players: []record.ID{"p4"}})
		s.wantPost(time.Minute+soon, "have changed", "Prizes: Best hat: $5.\n• Di: ", "Prizes: Wine.")
	})
}
