package event_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

const cent = rules.One / 100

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
		{For: rules.Draw, Name: "Flowers", Places: []pot.Worth{worth.Draw(t, "door")}},
	}}
}

func TestThePayoutAddsUpAndIsTheRecords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := newOneRound(t, "Ann Bea Cy Di Ed Flo Gus")
		people, plan, paid := p.players, anyPlan(t), map[record.ID]rules.Amount{}
		p.do(p.host, event.SetPot{Plan: plan})
		for _, next := range []event.Command{game.NextRound{}, finalSheet(1, 21, 3), finalSheet(2, rapid.IntRange(20, 22).Draw(t, "points"), 3), game.Give{Name: "Flowers"}} {
			p.do(p.host, next)
			a := event.MarkPaid{Player: rapid.SampledFrom(people).Draw(t, "payer").ID, On: rapid.IntRange(0, 3).Draw(t, "pays") < 3}
			if paid[a.Player] = 0; a.On {
				paid[a.Player] = plan.BuyIn
			}
			p.do(p.host, a)
		}
		out := p.Payout()
		site, planned := p.Game.Rules.Prizes, plan.Amounts(&p.Game.Rules, p.Takings())
		if recorded := p.load().Game.Rules.Prizes; !reflect.DeepEqual(recorded, site) || !reflect.DeepEqual(planned, site) {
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
	p := newOneRound(t, "Ann Bea Cy Di")
	p.do(p.host, event.SetPot{Plan: pot.Plan{
		BuyIn: 501 * cent, Kept: pot.Worth{Percent: 10 * rules.One}, Door: pot.Door{Worth: pot.Worth{Amount: 2 * rules.One}},
		Prizes: []pot.Prize{{For: rules.MostWins, Places: []pot.Worth{{Percent: 50 * rules.One}}}},
	}})
	for _, g := range p.players {
		p.do(p.host, event.MarkPaid{Player: g.ID, On: true})
	}
	p.start()
	p.do(p.host, finalSheet(1, 21, 3))
	var winner record.ID
	for range 6 {
		draw := game.Give{Name: "Door prize", Rest: winner == "", Instead: winner}
		p.do(p.host, draw)
		p.refused(p.host, draw, refusal.Stale)
		winner = p.Game.Awarded("Door prize")[0]
		if winner == draw.Instead || winner != "p2" && winner != "p4" {
			t.Fatalf("%s was drawn after %q", winner, draw.Instead)
		}
	}
	out := p.Payout()
	if out.Fund != 2004*cent || out.Kept != 200*cent || out.People[0].Total != 451*cent || out.People[2].Total != 200*cent || out.Leftover != 702*cent {
		t.Errorf("the payout is %+v", out)
	}
}

func TestLeavingAPartyTakesNoBuyInOutOfThePot(t *testing.T) {
	p := newInvitation(t, 0)
	couple := p.reply(guests.Yes, "Ann Bea")
	p.do(p.host, event.MarkPaid{Player: couple[1].ID, On: true})
	p.do(caller(couple[0]), again(guests.Yes, couple[0]))
	p.do(caller(couple[1]), event.RemovePlayer{Player: couple[1].ID})
	p.wantList("Ann Bea:no")
	if paid := p.Guests.Count().Paid; paid != 1 {
		t.Errorf("the pot has %d buy-ins, want 1", paid)
	}
	p.do(p.host, event.RemovePlayer{Player: couple[1].ID})
	p.wantList("Ann")
}

func TestSetPotRefusesBadInput(t *testing.T) {
	one, share := pot.Worth{Amount: rules.One}, pot.Worth{Percent: 60 * rules.One}
	prize := func(feat rules.Feat, places ...pot.Worth) []pot.Prize {
		return []pot.Prize{{For: feat, Places: places}}
	}
	for name, plan := range map[string]pot.Plan{
		"a huge buy-in":           {BuyIn: 100_000_001 * rules.One},
		"part of a cent":          {BuyIn: cent / 2},
		"an amount and a share":   {BuyIn: rules.One, Kept: pot.Worth{Amount: rules.One, Percent: rules.One}},
		"keeping more than all":   {BuyIn: rules.One, Kept: pot.Worth{Percent: 101 * rules.One}},
		"sharing more than all":   {BuyIn: rules.One, Prizes: prize(rules.MostWins, share, share)},
		"a share of no pot":       {Prizes: prize(rules.MostWins, share)},
		"a share for everyone":    {BuyIn: rules.One, Prizes: prize(rules.Everyone, share)},
		"an unknown prize":        {Prizes: prize("juggling", one)},
		"a prize twice":           {Prizes: slices.Repeat(prize(rules.MostWins, one), 2)},
		"a prize with no places":  {Prizes: prize(rules.MostWins)},
		"two places for the Bear": {Prizes: prize(rules.HoldsBear, one, one)},
		"a draw with no name":     {Prizes: prize(rules.Draw, one)},
		"a name twice":            {Prizes: []pot.Prize{{For: rules.Draw, Name: "Wine", Places: []pot.Worth{one}}, {For: rules.Named, Name: " Wine", Places: []pot.Worth{one}}}},
		"an unknown tiebreak":     {Prizes: []pot.Prize{{For: rules.MostWins, Places: []pot.Worth{one}, Then: []rules.Feat{rules.HoldsBear}}}},
		"a door prize too many":   {BuyIn: rules.One, Prizes: prize(rules.MostWins, share), Door: pot.Door{Worth: share}},
		"a long name":             {Door: pot.Door{Name: strings.Repeat("x", names.MaxName+1)}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t, "")
			p.refused(p.host, event.SetPot{Plan: plan}, refusal.Malformed)
		})
	}
}

func TestSetPotCannotNameTheDoorPrizesWinner(t *testing.T) {
	p := newParty(t, "")
	p.do(p.host, event.SetPot{Plan: pot.Plan{Door: pot.Door{Name: "Flowers", Winner: "p1"}}})
	if p.Outdated() || p.Game.Awarded("Door prize (Flowers)") != nil {
		t.Errorf("the door prize is %+v", p.Pot.Door)
	}
}
