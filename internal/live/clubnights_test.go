package live_test

import (
	"fmt"
	"reflect"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/event/pot"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

func (c *league) settings() (text string) {
	c.read(func(v live.View) {
		text = fmt.Sprintf("%s %d $%s %s", v.Game.Dice, v.Game.Rules.Games, v.Pot.BuyIn, v.Look.Theme)
	})
	return text
}

func (c *league) whenAndWhere() (text string) {
	c.read(func(v live.View) {
		text = fmt.Sprint(v.Invitation.WhenThere(), " at ", v.Invitation.Where, ", off ", v.Invitation.CalledOff)
	})
	return text
}

func TestANightStartsFromItsClub(t *testing.T) {
	inLeague(t, rules.Cards, func(c *league) {
		c.openWith(january, "Di", "Ann")
		c.same("settings", c.settings(), "cards 2 $5 pink")
		c.same("invitation", c.whenAndWhere(), "Thursday 13 January 2000, 7:00 pm at Ann’s, off false")
		c.same("guests", c.guestList(), "Ann Bea:invited Cy:invited Di")
		c.same("first to sign up", c.guest("Di"), "p1")
		c.pay("Ann", "Di")
		c.read(func(v live.View) {
			c.same("title", v.Game.Title, "Dice Divas, January 2000")
			c.same("prizes", v.Game.Rules.Prizes, rules.Prizes{{For: rules.MostWins, Amounts: []rules.Amount{8 * rules.One}}})
		})
		c.openWith(january)
		c.same("nights after a second press", len(c.state().Events), 1)
	})
}

func TestAClubsSettingsReachANightUntilItStarts(t *testing.T) {
	inLeague(t, rules.Cards, func(c *league) {
		c.openWith(january, "Ann", "Bea", "Cy", "Di")
		c.ask(event.SetLook{Theme: "winter"})
		c.ask(club.SetClub{Dice: new(rules.Tallied)})
		c.same("the club's change", c.settings(), "tallied 2 $5 winter")

		c.do(c.Host, event.SetPot{Plan: pot.Plan{BuyIn: 7 * rules.One}})
		c.answer("Ann", guests.Yes)
		c.start()
		c.ask(club.SetClub{Name: new("Rollers")})
		c.do(c.Host, event.Unstart{})
		c.answer("Ann", guests.Yes)
		c.same("the host's own change", c.settings(), "tallied 2 $7 winter")

		c.start()
		c.ask(event.SetLook{Theme: "spring"})
		c.same("once it has started", c.settings(), "tallied 2 $7 winter")
		c.openWith(february)
		c.same("the next night", c.settings(), "tallied 2 $5 spring")
	})
}

func TestANightThatIsUnstartedMeanwhileKeepsItsPlans(t *testing.T) {
	inLeague(t, rules.Cards, func(c *league) {
		c.ask(event.SetLook{Theme: "winter"})
		c.openWith(january, "Ann", "Bea", "Cy")
		c.start()
		state := c.state()
		c.do(c.Host, event.Unstart{})
		c.do(event.Server, state.Follow(state.Night(january)))
		c.same("settings", c.settings(), "cards 2 $5 winter")
		c.same("guests", c.guestList(), "Ann Bea Cy Di:invited")
	})
}

func TestRepliesFlowBothWays(t *testing.T) {
	inLeague(t, rules.Cards, func(c *league) {
		c.openWith(january)
		c.answer("Ann", guests.Yes)
		c.ask(club.NameSub{Night: january, Person: c.member("Bea"), Sub: c.member("Sue")})
		c.same("from the club", c.guestList(), "Ann Bea:no Cy:invited Di:invited Sue")

		gaps := func() int { s := c.state(); return s.ListOf(s.Night(january)).Gaps() }
		c.do(c.Host, event.TickOff{Player: c.guest("Ann"), Reply: guests.No})
		c.do(c.Host, event.RemovePlayer{Player: c.guest("Cy")})
		c.same("gaps", gaps(), 2)
		c.do(c.Host, event.AddPlayer{Name: "Zoe"})
		c.same("gaps with a guest", gaps(), 1)
		c.answer("Di", guests.Maybe)
		c.same("the host's changes stand", c.guestList(), "Ann:no Bea:no Di:maybe Sue Zoe")

		c.answer("Ann", guests.Yes)
		c.answer("Cy", guests.Yes)
		c.ask(club.AddPerson{Name: "Zoe"})
		c.answer("Zoe", guests.Yes)
		c.same("until they answer again", c.guestList(), "Ann Bea:no Cy Di:maybe Sue Zoe")
	})
}

func TestDaysAndHostsFlowBothWays(t *testing.T) {
	inLeague(t, rules.Cards, func(c *league) {
		c.openWith(january)
		ann := c.linkOpens(january, "Ann")
		c.same("its host", ann(), "host, player Ann")
		c.same("another member", c.linkOpens(january, "Bea")(), "player Bea")
		c.same("her link for February", c.linkOpens(february, "Bea")(), "")

		c.ask(club.SwapHosts{Night: january, With: february})
		c.ask(club.Skip{Night: january, On: true})
		c.same("swapped and skipped", c.whenAndWhere(), "Thursday 13 January 2000, 7:00 pm at Bea’s, off true")
		c.same("who was its host", ann(), "player Ann")
		c.same("who is", c.linkOpens(january, "Bea")(), "host, player Bea")

		c.do(c.Host, event.CallOff{})
		c.do(c.Host, event.SetInvitation{Title: "Moved", Typed: invitation.Typed{Day: "2000-01-20", Time: "18:00", Zone: "Europe/London", Where: "The Hall"}})
		c.do(c.Host, event.TickOffRest{})
		c.start()
		state := c.state()
		n := state.Coming()
		c.same("the club's year", []any{n.When(), state.PlaceOf(n), state.TitleOf(n)}, "[Thursday 20 January 2000, 6:00 pm The Hall Moved]")

		c.ask(club.NewLink{Person: c.member("Ann")})
		c.same("a link that is replaced", ann(), "")
	})
}

func TestAnOpenNightFollowsTheClubsPeople(t *testing.T) {
	inLeague(t, rules.Cards, func(c *league) {
		c.openWith(january, "Ann", "Bea", "Cy", "Di")
		c.pay("Di")
		di := c.linkOpens(january, "Di")
		c.change("Di", club.SetPerson{Status: new(club.Left)})
		c.same("who has paid, and left", []any{c.guestList(), c.kitty(), di()}, []any{"Ann Bea Cy Di:no", "$5", ""})
		c.change("Di", club.SetPerson{Status: new(club.Regular)})
		c.same("back", []any{c.guestList(), c.kitty(), di()}, []any{"Ann Bea Cy Di", "$5", "player Di"})
		c.do(c.Host, event.MarkPaid{Player: c.guest("Di")})
		c.change("Di", club.SetPerson{Status: new(club.Left)})
		c.change("Sue", club.SetPerson{Status: new(club.Regular)})
		c.change("Cy", club.SetPerson{Name: new("Cynthia")})
		c.same("guests", c.guestList(), "Ann Bea Cynthia Sue:invited")

		c.answer("Ann", guests.No)
		c.ask(club.Merge{Person: c.member("Ann"), With: c.member("Bea")})
		c.same("merged, with the later answer", c.guestList(), "Ann:no Cynthia Sue:invited")
		c.ask(club.Unmerge{Person: c.member("Bea")})
		c.same("unmerged", c.guestList(), "Ann:no Bea Cynthia Sue:invited")
	})
}

func TestTwoMembersNeverShareAPlace(t *testing.T) {
	inLeague(t, rules.Cards, func(c *league) {
		for _, name := range []string{"Ann", "Jo Lee", "Lee, Jo"} {
			c.ask(club.AddPerson{Name: name, Namesake: true})
		}
		c.openWith(january)
		c.read(func(v live.View) { c.same("guests", len(v.Guests.All), 7) })
	})
}

func TestWePlayEveryMonth(t *testing.T) {
	for _, finished := range []bool{false, true} {
		t.Run(fmt.Sprint("finished ", finished), func(t *testing.T) {
			inLeague(t, rules.Cards, func(c *league) {
				var err error
				c.Created, err = c.service.Create(event.Plan{
					Title: "Friday Bunco", Dice: rules.Cards, Rules: rules.Classic(), Players: []string{"Jo", "Kay", "Lou", "Meg", "Nat"},
					When: invitation.Typed{Day: "1999-12-31", Time: "19:30", Zone: "America/Toronto", Where: "The Hall"},
				})
				c.must(err)
				c.do(c.Host, event.SetPot{Plan: pot.Plan{BuyIn: 3 * rules.One}})
				c.do(c.Host, event.SetLook{Theme: "winter"})
				c.do(c.Host, event.TickOff{Player: c.guest("Nat"), Reply: guests.No})
				c.pay("Jo", "Kay", "Lou")
				if finished {
					c.playFor("Kay")
				}
				_, err = c.event().StartClub(c.Context(), caller(c.Players[0]), "")
				c.refused(refusal.NotYours, err)
				c.follow(c.event().StartClub(c.Context(), c.Host, ""))
				first := c.club
				c.follow(c.event().StartClub(c.Context(), c.Host, ""))
				c.same("a second press", c.club, first)
				c.ask(club.SetClub{})
				c.same("its guests", c.guestList(), "Jo Kay Lou Meg Nat:no")
				c.same("a member's link", c.linkOpens("1999-12", "Meg")(), "player Meg")
				if !finished {
					c.playFor("Kay")
				}
				c.same("usual day", c.state().Usual.Words(), "the last Friday of the month, 7:30 pm")
				c.same("standings", c.standings(0), "Kay 1 21 1 0 1 0, Jo 1 0 0 0 0 0, Lou 1 0 0 0 0 0, Meg 1 0 0 0 0 0")
				c.same("kitty", c.kitty(), "$9, Meg $3")

				c.openWith(c.state().Coming().ID)
				c.same("the next night", c.whenAndWhere(), "Friday 28 January 2000, 7:30 pm at Jo’s, off false")
				c.same("its settings", c.settings(), "cards 4 $3 winter")
				c.same("its guests", c.guestList(), "Jo:invited Kay:invited Lou:invited Meg:invited Nat:invited")
			})
		})
	}
}

func TestAClubsRefusalChangesNothing(t *testing.T) {
	inLeague(t, rules.Cards, func(c *league) {
		c.openWith(january, "Ann")
		ann, name := c.member("Ann"), "Changed"
		before, err := c.db.Club(c.Context(), c.club)
		c.must(err)
		shown := fmt.Sprint(c.state().Details)
		// Each of these gets halfway.
		for _, command := range []club.Command{
			club.SetPerson{Person: ann, Name: &name, Email: &name}, club.SetClub{Name: &name, Dice: new(rules.Dice("loaded"))},
			club.Import{People: []guests.Listed{{Name: "Eve"}, {}}}, club.OpenNight{Night: february, Title: name, Coming: []club.PersonID{ann, "m99"}},
			club.AddEntry{Kind: club.Cost, Amount: rules.One}, club.SetUsual{Usual: club.Usual{Week: 9}}, event.SetPot{Plan: pot.Plan{BuyIn: 1}},
			club.TypeNight{Day: "1999-12-09", Scores: []club.Score{{Person: ann}}, Season: new(3)},
		} {
			_, err := c.service.DoInClub(c.Context(), c.club, c.organiser, "key", command)
			after, errRead := c.db.Club(c.Context(), c.club)
			c.must(errRead)
			if err == nil || refusal.Internal.Is(err) || !reflect.DeepEqual(after, before) || fmt.Sprint(c.state().Details) != shown {
				c.Errorf("%s: got %v, and the club is %+v", command.Type(), err, after)
			}
		}
		c.same("guests", c.guestList(), "Ann Bea:invited Cy:invited Di:invited")
	})
}

func TestDeletingAClubDeletesItsNightsAndNothingElse(t *testing.T) {
	inLeague(t, rules.Cards, func(c *league) {
		other := c.create(rules.Classic())
		c.openWith(january, "Ann", "Bea", "Cy", "Di")
		c.playFor("Ann")
		c.openWith(february)
		nights := c.state().Events
		c.ask(club.Delete{})
		for range 2 {
			_, err := c.service.Club(c.Context(), c.club)
			c.refused(refusal.NotFound, err)
			for _, night := range nights {
				_, err = c.service.Event(night.Event)
				c.refused(refusal.NotFound, err)
			}
			c.restart(0)
		}
		c.Created = other
		c.do(c.Host, game.NextRound{})
	})
}
