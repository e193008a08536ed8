package live_test

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/pot"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

const cent = rules.One / 100

// oneRound turns the room to an event that ends after a round, seated in sign-up order.
func (r *room) oneRound(people string) []event.Joined {
	r.Helper()
	house := rules.Hall()
	house.Games, house.Rounds, house.Seating = 1, 1, rules.Signup
	var err error
	r.Created, err = r.service.Create(event.Plan{Title: "Friday", Dice: rules.Tallied, Rules: house, Players: strings.Fields(people)})
	r.must(err)
	return r.Players
}

func finalSheet(table, us, them int) game.Sheet {
	return game.Sheet{Sheet: record.Sheet{Round: 1, Table: table, Points: [2]int{us, them}, Final: true}}
}

func anyPlan(t *rapid.T) pot.Plan {
	amount := rapid.Custom(func(t *rapid.T) pot.Worth {
		return pot.Worth{Amount: cent * rules.Amount(rapid.IntRange(1, 5000).Draw(t, "cents"))}
	})
	worth := rapid.OneOf(amount, rapid.Custom(func(t *rapid.T) pot.Worth {
		return pot.Worth{Percent: cent * rules.Amount(rapid.IntRange(0, 1400).Draw(t, "hundredths"))}
	}))
	return pot.Plan{BuyIn: amount.Draw(t, "buy-in").Amount, Kept: worth.Draw(t, "kept"), Prizes: []pot.Prize{
		{For: rules.MostPoints, Places: rapid.SliceOfN(worth, 1, 3).Draw(t, "points")},
		{For: rules.MostWins, Places: rapid.SliceOfN(worth, 1, 3).Draw(t, "wins")},
		{For: rules.Everyone, Places: []pot.Worth{amount.Draw(t, "everyone")}},
	}, Door: pot.Door{Name: "Flowers", Worth: worth.Draw(t, "door")}}
}

func TestThePayoutAddsUpAndIsTheRecords(t *testing.T) {
	inProperty(t, func(t *rapid.T, r *room) {
		people, plan, paid := r.oneRound("Ann Bea Cy Di Ed Flo Gus"), anyPlan(t), map[record.ID]rules.Amount{}
		r.do(r.Host, event.SetPot{Plan: plan})
		for _, next := range []event.Command{game.NextRound{}, finalSheet(1, 21, 3), finalSheet(2, rapid.IntRange(20, 22).Draw(t, "points"), 3), event.DrawDoorPrize{}} {
			r.do(r.Host, next)
			a := event.MarkPaid{Player: rapid.SampledFrom(people).Draw(t, "payer").ID, Paid: rapid.IntRange(0, 3).Draw(t, "pays") < 3}
			if paid[a.Player] = 0; a.Paid {
				paid[a.Player] = plan.BuyIn
			}
			r.do(r.Host, a)
		}
		var out pot.Payout
		var site, planned rules.Prizes
		r.read(func(v live.View) {
			out = v.Pot.Payout(v.Game, v.Results(), v.Guests.Count().Paid)
			site, planned = v.Game.Rules.Prizes, plan.Amounts(&v.Game.Rules, v.Guests.Count().Paid)
		})
		if recorded := r.replay().Rules.Prizes; !reflect.DeepEqual(recorded, site) || !reflect.DeepEqual(planned, site) {
			t.Fatalf("the record has %v, the site %v and the plan %v", recorded, site, planned)
		}
		balance, parts := rules.Amount(0), []rules.Amount{out.Kept, out.Leftover}
		for _, amount := range paid {
			balance += amount
		}
		for _, w := range out.People {
			parts = append(parts, w.Total)
		}
		for _, part := range parts {
			if balance -= part; part%cent != 0 {
				t.Fatalf("%s cannot be paid in cents", part)
			}
		}
		if balance != 0 {
			t.Fatalf("%+v is out by %d millionths", out, balance)
		}
	})
}

func TestTheDoorPrizeGoesToSomeoneWhoWonNothing(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.oneRound("Ann Bea Cy Di")
		r.refused(refusal.NotFound, r.try(r.Host, event.DrawDoorPrize{}))
		r.do(r.Host, event.SetPot{Plan: pot.Plan{
			BuyIn: 501 * cent, Kept: pot.Worth{Percent: 10 * rules.One}, Door: pot.Door{Worth: pot.Worth{Amount: 2 * rules.One}},
			Prizes: []pot.Prize{{For: rules.MostWins, Places: []pot.Worth{{Percent: 50 * rules.One}}}},
		}})
		r.refused(refusal.NotFinished, r.try(r.Host, event.DrawDoorPrize{}))
		for _, p := range r.Players {
			r.do(r.Host, event.MarkPaid{Player: p.ID, Paid: true})
		}
		r.start()
		r.do(r.Host, finalSheet(1, 21, 3))
		var winner record.ID
		for range 6 {
			draw := event.DrawDoorPrize{Was: winner}
			r.do(r.Host, draw)
			r.refused(refusal.Stale, r.try(r.Host, draw))
			r.read(func(v live.View) { winner = v.Pot.Door.Winner })
			if winner == draw.Was || winner != "p2" && winner != "p4" {
				t.Fatalf("%s was drawn after %q", winner, draw.Was)
			}
		}
		r.read(func(v live.View) {
			out := v.Pot.Payout(v.Game, v.Results(), 4)
			if out.Fund != 2004*cent || out.Kept != 200*cent || out.People[0].Total != 451*cent || out.People[2].Total != 200*cent || out.Leftover != 702*cent {
				t.Errorf("the payout is %+v", out)
			}
		})
	})
}

func TestOnlyTheHostTakesABuyInOutOfThePot(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.invite(0)
		couple := r.reply(guests.Yes, "Ann Bea")
		r.do(r.Host, event.MarkPaid{Player: couple[1].ID, Paid: true})
		r.refused(refusal.NotYours, r.try(caller(couple[0]), again(guests.Yes, couple[0])))
		r.refused(refusal.NotYours, r.try(caller(couple[1]), event.RemovePlayer{Player: couple[1].ID}))
		r.wantList("Ann Bea")
		r.do(r.Host, event.RemovePlayer{Player: couple[1].ID})
		r.wantList("Ann")
	})
}
