package event_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
)

func setRules(settings string) event.SetRules {
	return event.SetRules{Rules: rules.Changes{Value: []byte("{" + settings + "}")}}
}

func TestRulesLockAtTheStartAndPrizesDoNot(t *testing.T) {
	p := newParty(t, "")
	p.do(p.host, event.SetRules{Preset: "hall"})
	p.start()
	p.refused(p.host, event.SetRules{Preset: "forum"}, refusal.Started)
	p.do(p.host, event.SetPot{Plan: pot.Plan{Prizes: []pot.Prize{{For: rules.MostWins, Places: []pot.Worth{{Amount: rules.One}}}}}})
	want := rules.Hall()
	want.Prizes = rules.Prizes{{For: rules.MostWins, Amounts: []rules.Amount{rules.One}}}
	if got := p.load().Game.Rules; !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestTheRulesCannotDropTheBuyInsCents(t *testing.T) {
	p := newParty(t, `"decimals":2`)
	p.do(p.host, event.SetPot{Plan: pot.Plan{BuyIn: 5 * rules.One / 2}})
	p.refused(p.host, setRules(`"decimals":0`), refusal.BadRules)
	p.do(p.host, setRules(`"decimals":1`))
}

func TestSetRulesKeepsWhatItDoesNotMention(t *testing.T) {
	p := newParty(t, "")
	want := p.Game.Rules
	want.Games = 3
	if p.do(p.host, setRules(`"games":3`)); !reflect.DeepEqual(p.Game.Rules, want) {
		t.Errorf("got  %+v\nwant %+v", p.Game.Rules, want)
	}
}

func TestSetRulesRefusesBadInput(t *testing.T) {
	for name, c := range map[string]event.SetRules{
		"an unknown preset":  {Preset: "poker"},
		"an unknown setting": setRules(`"jokers":2`),
		"out of range":       setRules(`"games":0`),
		"the wrong type":     setRules(`"goal":"high"`),
		"not JSON":           setRules(`goal`),
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t, "")
			p.refused(p.host, c, refusal.BadRules)
		})
	}
}

func TestSetInvitationRefusesBadInput(t *testing.T) {
	may := func(typed invitation.Typed) event.SetInvitation {
		return event.SetInvitation{Title: "May", Typed: typed}
	}
	const zone = "America/Toronto"
	for name, c := range map[string]event.SetInvitation{
		"a long title":            {Title: strings.Repeat("x", 1000)},
		"room for under none":     {Title: "May", Capacity: -1},
		"room for too many":       {Title: "May", Capacity: guests.Max + 1},
		"a long place":            may(invitation.Typed{Where: strings.Repeat("x", invitation.MaxWhere+1)}),
		"a long note":             may(invitation.Typed{Note: strings.Repeat("x", invitation.MaxNote+1)}),
		"a time with no day":      may(invitation.Typed{Time: "19:00", Zone: zone}),
		"a day with no zone":      may(invitation.Typed{Day: "2026-05-01"}),
		"an unknown zone":         may(invitation.Typed{Day: "2026-05-01", Zone: "Mars/Olympus"}),
		"no such day":             may(invitation.Typed{Day: "2027-02-30", Zone: zone}),
		"no such time":            may(invitation.Typed{Day: "2026-05-01", Time: "25:00", Zone: zone}),
		"an hour that is skipped": may(invitation.Typed{Day: "2026-03-08", Time: "02:30", Zone: zone}),
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t, "")
			p.refused(p.host, c, refusal.Malformed)
		})
	}
}

func TestTheInvitationCanChangeUntilPlayStarts(t *testing.T) {
	p := newParty(t, "")
	c := event.SetInvitation{Title: "May", Typed: invitation.Typed{Day: "2026-05-01", Time: "19:00", Zone: "America/Toronto"}}
	p.do(p.host, c)
	if want := time.Date(2026, time.May, 1, 23, 0, 0, 0, time.UTC); p.Game.Title != "May" || !p.Invitation.Starts.Equal(want) {
		t.Errorf("%q starts at %v, want May at %v", p.Game.Title, p.Invitation.Starts, want)
	}
	p.start()
	p.refused(p.host, c, refusal.Started)
}
