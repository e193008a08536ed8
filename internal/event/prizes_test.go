package event_test

import (
	"fmt"
	"slices"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
)

// withShares has half of the pot for the most wins, and a tenth for each winner of a draw.
func withShares(t *testing.T) rules.Rules {
	house, err := new(rules.Hall()).With([]byte(`{"prizes":[{"for":"wins","shares":[50],"then":["buncos"]},{"for":"draw","name":"Wine","shares":[10,10]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	return house
}

func TestARulesFilesSharesFollowThePot(t *testing.T) {
	house := withShares(t)
	settings, err := house.AsChanges()
	if err != nil {
		t.Fatal(err)
	}
	for how, c := range map[string]event.Command{"new": nil, "set-rules": event.SetRules{Rules: settings}, "prizes": game.Prizes{Prizes: record.Prizes{Prizes: house.Prizes}}} {
		plan := event.Plan{Title: "Friday", Dice: rules.Tallied, Rules: rules.Hall(), Players: []string{"Ann", "Bea"}}
		if c == nil {
			plan.Rules = house
		}
		p := create(t, plan)
		if c != nil {
			p.do(p.host, c)
		}
		p.do(p.host, event.SetPot{Plan: pot.Plan{BuyIn: 20 * rules.One}})
		p.do(p.host, game.NextRound{})
		p.do(p.host, event.MarkPaid{Player: "p1", On: true})
		p.reload()
		if got := fmt.Sprint(p.Game.Rules.Prizes); got != "[{wins [10]  [buncos] []} {draw [2 2] Wine [] []}]" {
			t.Errorf("%s: the record has %s", how, got)
		}
		if got, want := fmt.Sprint(p.Pot.InRules(p.Game.Rules).Prizes), fmt.Sprint(house.Prizes); got != want {
			t.Errorf("%s: a rules file would have %s, not %s", how, got, want)
		}
	}
}

func TestAClubCanHaveSharesBeforeItHasABuyIn(t *testing.T) {
	pattern := event.Pattern{Dice: rules.Cards, Rules: withShares(t)}
	for range 2 {
		var err error
		if pattern, err = pattern.Tidy(); err != nil || !pattern.Pot.HasShares() || pattern.Rules.Prizes.HasShares() {
			t.Fatalf("got %+v (%v)", pattern, err)
		}
	}
}

func TestChoosingAPresetKeepsTheDoorPrize(t *testing.T) {
	p := newParty(t, "")
	p.do(p.host, event.SetPot{Plan: pot.Plan{Door: pot.Door{Name: "Flowers"}}})
	p.do(p.host, event.SetRules{Preset: rules.HallPreset})
	if got := fmt.Sprint(p.Game.Rules.Prizes); got != "[{points [0]  [] []} {draw [0] Door prize (Flowers) [] []}]" {
		t.Errorf("the prizes are %s", got)
	}
}

func TestARenamedDoorPrizeKeepsItsWinner(t *testing.T) {
	p := newOneRound(t, "Ann Bea Cy Di")
	p.do(p.host, event.SetPot{Plan: pot.Plan{Door: pot.Door{Name: "Flours"}}})
	p.start()
	p.do(p.host, game.Give{Name: "Door prize (Flours)", Players: []record.ID{"p2"}})
	p.do(p.host, event.SetPot{Plan: pot.Plan{Door: pot.Door{Name: "Flowers"}}})
	prize, _ := p.Game.Rules.Prizes.Given("Door prize (Flowers)")
	if _, stale := p.Game.Rules.Prizes.Given("Door prize (Flours)"); stale || !slices.Equal(p.Game.Winners(prize), []record.ID{"p2"}) {
		t.Errorf("the prizes are %v, and %v won", p.Game.Rules.Prizes, p.Game.Winners(prize))
	}
}

func TestTheServerDrawsOnlyThoseWhoHaveWonNothingElse(t *testing.T) {
	p := newOneRound(t, "Ann Bea Cy Di")
	gifts := make([]pot.Worth, 2)
	p.do(p.host, event.SetPot{Plan: pot.Plan{Prizes: []pot.Prize{
		{For: rules.MostWins, Places: gifts[:1]}, {For: rules.Everyone, Places: gifts[:1]},
		{For: rules.Draw, Name: "Wine", Places: gifts}, {For: rules.Draw, Name: "Soap", Places: gifts},
	}}})
	p.start()
	p.do(p.host, finalSheet(1, 21, 3))
	for range 2 { // drawn afresh, it can go to the same people
		p.do(p.host, game.Give{Name: "Wine"})
		if got := slices.Sorted(slices.Values(p.Game.Awarded("Wine"))); !slices.Equal(got, []record.ID{"p2", "p4"}) {
			t.Fatalf("%v were drawn", got)
		}
	}
	p.refused(p.host, game.Give{Name: "Soap"}, refusal.NoPlayers)
	p.refused(p.host, game.Give{Name: "Wine", Instead: "p2"}, refusal.NoPlayers)
	p.do(p.host, game.Give{Name: "Wine", Players: []record.ID{}})
	p.do(p.host, game.Give{Name: "Soap"})
	if got := len(p.Results().Awards); got != 2+4+2 {
		t.Errorf("the awards are %v", p.Results().Awards)
	}
}
