package live_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
	"bunco/internal/live"
)

func (c *league) bearAndRecords() string {
	state := c.state()
	parts := []string{"Bear " + state.Label(state.Bear().Person)}
	for _, r := range state.Records() {
		if r.Feat != club.Winnings {
			parts = append(parts, fmt.Sprint(r.Feat, " ", r.Best, " ", state.Label(r.Holders[0].Person)))
		}
	}
	return strings.Join(parts, ", ")
}

func TestARolledNightsResultsAreItsStandings(t *testing.T) {
	inLeague(t, rules.Rolled, func(c *league) {
		c.openWith(january, "Ann", "Bea", "Cy", "Di")
		c.pay("Ann", "Bea", "Cy", "Di")
		members := map[string]club.PersonID{}
		for _, p := range c.state().People {
			members[p.Name] = p.ID
		}
		for range 2 {
			c.same("before the end", c.standings(0), "")
			c.start()
			for done := false; !done; {
				state := c.state()
				var roller event.Caller
				c.read(func(v live.View) {
					id := members[v.Label(v.Game.Current().Table(1).Holder())]
					roller = v.Identify(state.PlayersToken(state.Night(january), id))[0]
				})
				c.do(roller, game.Roll{Table: 1})
				c.read(func(v live.View) { done = v.Game.Current().Done() })
			}
		}
		played := c.replay()
		results, state := played.Results(), c.state()
		for _, p := range results.Players {
			want := club.Score{Person: c.member(p.Name), Totals: p.Totals, Bear: p.ID == played.Bear}
			for _, award := range results.Awards {
				if award.Player == p.ID {
					want.Won += award.Amount
				}
			}
			c.same(p.Name, state.HistoryOf(want.Person)[0].Score, want)
			c.same(p.Name+"’s rounds", p.Wins+p.Losses, 2)
		}
		c.same("kitty", c.kitty(), "$4")
	})
}

func TestCardsAndPaperAddUpAndFollowCorrections(t *testing.T) {
	inLeague(t, rules.Cards, func(c *league) {
		c.ask(club.TypeNight{Day: "1999-12-09", Scores: []club.Score{{Person: c.member("Di"), Totals: record.Totals{Points: 7, Losses: 1}, Won: 2 * rules.One, Bear: true}}})
		c.openWith(january, "Ann", "Bea", "Cy", "Di")
		c.pay("Ann", "Bea", "Cy", "Di")
		c.start()
		c.card("Ann", 1, 30, 1, 0, 1)
		c.card("Ann", 2, 25, 1, 0, 0)
		c.card("Bea", 1, 10, 1, 0, 0)
		c.card("Bea", 2, 4, 0, 1, 0)
		c.do(c.Host, game.End{})
		c.same("a night with no Bear", c.bearAndRecords(), "Bear Di, points 55 Ann, wins 2 Ann, buncos 1 Ann, losses 1 Di")

		c.restart(40 * 24 * time.Hour)
		c.ask(club.NameSub{Night: february, Person: c.member("Ann"), Sub: c.member("Sue")})
		c.openWith(february, "Bea", "Cy", "Di")
		c.pay("Bea", "Cy", "Sue")
		c.playFor("Sue")
		c.same("standings", c.standings(0), "Ann 1 55 2 0 1 16, Sue 1 21 1 0 1 12, Bea 2 14 1 1 0 0, Di 3 7 0 1 0 2, Cy 2 0 0 0 0 0")
		c.same("kitty", []any{c.kitty(), c.state().Kitty().Kept}, "[$7, Di $5 7]")
		message, _ := c.state().MessageOn(february, club.Results)
		c.same("results", message.Text, "Dice Divas, 10 February 2000: the winners\nSue – Most wins: $12\n\n"+
			"Most wins this season: Ann (2), Sue (1), Bea (1)\nNext time: Thursday 9 March 2000, 7:00 pm, hosted by Cy.")

		c.pay("Di")
		c.do(c.Host, event.RecordMoney{Kind: ledger.Cost, Amount: rules.One / 4, Method: ledger.Cash, Note: "pencils"})
		c.ask(club.NewSeason{})
		c.visit(january)
		c.card("Bea", game.WholeNight, 60, 3, 0, 2)
		c.same("corrected", c.standings(1), "Bea 2 60 3 0 2 16, Ann 1 55 2 0 1 0, Sue 1 21 1 0 1 16, Di 3 7 0 1 0 2, Cy 2 0 0 0 0 0")
		c.same("records", c.bearAndRecords(), "Bear Sue, points 60 Bea, wins 3 Bea, buncos 2 Bea, losses 1 Di")
		c.same("kitty", c.kitty(), "$7.75")
		c.same("the new season", c.standings(0), "")

		c.visit(february)
		c.do(c.Host, event.Delete{})
		c.same("deleted", c.standings(1), "Bea 1 60 3 0 2 16, Ann 1 55 2 0 1 0, Di 2 7 0 1 0 2, Cy 1 0 0 0 0 0")
		c.same("records", c.bearAndRecords(), "Bear Di, points 60 Bea, wins 3 Bea, buncos 2 Bea, losses 1 Di")
		c.same("kitty", c.kitty(), "$4")

		c.openWith(february)
		c.same("opened afresh", c.guestList(), "Ann:no Bea Cy Di Sue")
	})
}

func TestAReopenedNightCountsOnceItIsFinishedAgain(t *testing.T) {
	inLeague(t, rules.Tallied, func(c *league) {
		c.ask(event.SetRules{Rules: rules.Changes{Value: []byte(`{"games":1,"seating":"signup"}`)}})
		c.openWith(january, "Ann", "Bea", "Cy", "Di")
		c.pay("Ann", "Bea", "Cy", "Di")
		c.start()
		sheet := func(a, b int, final bool, buncos ...record.ID) {
			c.do(c.Host, game.Sheet{Sheet: record.Sheet{Round: 1, Table: 1, Points: [2]int{a, b}, Final: final, Buncos: buncos}})
		}
		sheet(21, 3, true, c.guest("Ann"))
		c.same("finished", c.standings(0), "Ann 1 21 1 0 1 8, Cy 1 21 1 0 0 8, Bea 1 3 0 1 0 0, Di 1 3 0 1 0 0")
		c.same("its Bear", c.state().Bear().Person, c.member("Ann"))

		c.restart(30 * 24 * time.Hour)
		sheet(5, 3, false)
		c.same("reopened", []any{c.standings(0), c.bearAndRecords(), c.kitty(), len(c.state().Unfinished())}, []any{"", "Bear ", "$20", 1})

		sheet(5, 22, true)
		c.same("finished again", c.standings(0), "Bea 1 22 1 0 0 8, Di 1 22 1 0 0 8, Ann 1 5 0 1 0 0, Cy 1 5 0 1 0 0")
		c.same("kitty", c.kitty(), "$4")
	})
}

func TestPlayedNightsFollowThePerson(t *testing.T) {
	inLeague(t, rules.Cards, func(c *league) {
		c.answer("Di", guests.No)
		c.openWith(january, "Ann", "Bea", "Cy", "Sue")
		c.playFor("Sue")
		const others = ", Ann 1 0 0 0 0 0, Bea 1 0 0 0 0 0, Cy 1 0 0 0 0 0"
		c.change("Sue", club.SetPerson{Name: new("Susan"), Status: new(club.Regular)})
		c.change("Ann", club.SetPerson{Status: new(club.Left)})
		c.same("renamed, a member, and left", c.standings(0), "Susan 1 21 1 0 1 0"+others)
		c.same("the night's own list", c.guestList(), "Ann Bea Cy Di:no Susan")

		c.ask(club.Merge{Person: c.member("Di"), With: c.member("Susan")})
		c.same("merged", c.standings(0), "Di 1 21 1 0 1 0"+others)
		c.same("the Bear", c.state().Bear().Person, c.member("Di"))
		c.same("kitty", c.kitty(), "$0, Ann $5, Bea $5, Cy $5, Di $5")
		c.same("her link opens the entry that played", c.linkOpens(january, "Di")(), "player Di (2)")

		c.ask(club.Unmerge{Person: c.member("Susan")})
		c.restart(0)
		c.same("unmerged", c.standings(0), "Susan 1 21 1 0 1 0"+others)
		c.same("the night's own list", c.guestList(), "Ann Bea Cy Di:no Susan")
	})
}

func TestAWalkInHasHerNightOnceSheJoins(t *testing.T) {
	inLeague(t, rules.Cards, func(c *league) {
		c.openWith(january, "Ann", "Bea")
		c.do(c.Host, event.AddPlayer{Name: "sue"})
		c.do(c.Host, event.AddPlayer{Name: "Zoe"})
		c.pay("Ann", "Bea")
		c.playFor("Zoe")
		const others = "Ann 1 0 0 0 0 0, Bea 1 0 0 0 0 0, Sue 1 0 0 0 0 0"
		c.same("before", []any{c.standings(0), c.state().Strangers(), c.kitty()}, []any{others, "[{Zoe 1}]", "$2, Sue $5"})
		c.ask(club.AddPerson{Name: "Zoe", Sub: true})
		c.same("after", []any{c.standings(0), c.state().Strangers(), c.kitty()}, []any{"Zoe 1 21 1 0 1 8, " + others, "[]", "$2, Sue $5, Zoe $5"})
	})
}

func TestWhoPaysForAnAbsentMemberIsSettledAtEachNight(t *testing.T) {
	inLeague(t, rules.Cards, func(c *league) {
		playWithout := func(night club.NightID, absent string, coming ...string) {
			c.ask(club.NameSub{Night: night, Person: c.member(absent), Sub: c.member("Sue")})
			c.openWith(night, coming...)
			c.pay(coming...)
			c.playFor("Sue")
		}
		playWithout(january, "Ann", "Bea", "Cy", "Di")
		c.same("the sub", c.kitty(), "$3, Sue $5")
		c.ask(club.SetClub{AbsentPay: new(true)})
		playWithout(february, "Bea", "Ann", "Cy", "Di")
		c.same("the member", c.kitty(), "$6, Bea $5, Sue $5")

		c.ask(club.SetClub{AbsentPay: new(false)})
		c.change("Sue", club.SetPerson{Status: new(club.Regular)})
		c.ask(club.AddEntry{Kind: club.Payment, Person: c.member("Sue"), Amount: 5 * rules.One})
		c.same("later", c.kitty(), "$11, Bea $5")
		c.pay("Sue")
		c.same("if the sub brought her money", c.kitty(), "$12")
	})
}
