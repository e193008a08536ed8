package event_test

import (
	"reflect"
	"slices"
	"testing"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/pot"
	"bunco/internal/event/potluck"
	"bunco/internal/refusal"
)

func (p *party) hostAgain(reply guests.Reply) *party {
	p.t.Helper()
	plan, err := p.Again(p.host, "May", reply)
	p.must(err)
	return create(p.t, plan)
}

func TestHostingAgainKeepsThePlanAndForgetsTheNight(t *testing.T) {
	p := newParty(t, "")
	ann, wanted := p.players[0], potluck.Wanted{{Name: "mains", Count: 2}}
	p.do(p.host, event.SetWanted{Wanted: wanted})
	p.do(p.host, event.SetPot{Plan: pot.Plan{BuyIn: rules.One}})
	p.do(p.host, event.MarkPaid{Player: ann.ID, On: true})
	p.do(p.host, event.Bring{Player: ann.ID, Dish: potluck.Dish{Course: "mains"}})
	p.start()
	if _, err := p.Again(caller(ann), "May", guests.Invited); !refusal.NotYours.Is(err) {
		t.Errorf("a player got %v", err)
	}
	next := p.hostAgain(guests.Invited)
	next.wantList("Ann:invited Bea:invited Cy:invited Di:invited")
	next.refused(p.host, event.Delete{}, refusal.NoToken)
	if !reflect.DeepEqual(next.Game.Rules, p.Game.Rules) || !slices.Equal(next.Wanted, wanted) || next.Pot.BuyIn != rules.One {
		t.Errorf("the plan is %+v, %v, %+v", next.Game.Rules, next.Wanted, next.Pot)
	}
	if next.Game.Started() || next.Guests.Count().Paid > 0 || len(next.Guests.Offers()) > 0 {
		t.Errorf("last month is still there: %+v", next.Guests.All[0])
	}
}

func TestHostingAgainKeepsThoseWhoAreComingInTheirParties(t *testing.T) {
	p := newParty(t, "")
	p.reply(guests.Yes, "Mo Flo")
	if all := p.hostAgain(guests.Yes).list(); len(all) != 6 || all[5].Name != "Flo" || all[5].BroughtBy != all[4].ID {
		t.Errorf("Flo is not with Mo: %+v", all)
	}
}
