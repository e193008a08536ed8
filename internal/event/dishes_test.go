package event_test

import (
	"fmt"
	"strings"
	"testing"

	"bunco/internal/event"
	"bunco/internal/event/potluck"
	"bunco/internal/refusal"
)

func TestTheLastDessertGoesToWhoeverAsksFirst(t *testing.T) {
	p := newParty(t, "")
	p.do(p.host, event.SetWanted{Wanted: potluck.Wanted{{Name: "desserts", Count: 1}}})
	pie := func(by event.Joined) event.Bring {
		return event.Bring{Player: by.ID, Dish: potluck.Dish{Name: "Pie", Course: "desserts"}}
	}
	ann, bea := p.players[0], p.players[1]
	p.do(caller(ann), pie(ann))
	p.refused(caller(bea), pie(bea), refusal.Full)
	p.do(caller(ann), pie(ann)) // the same form again
	drop := event.Unbring{Player: ann.ID, Name: "Pie"}
	p.refused(caller(bea), drop, refusal.NotYours)
	p.do(caller(ann), drop)
	p.refused(caller(ann), drop, refusal.Stale)
	p.do(caller(bea), pie(bea))
}

func TestSetWantedRefusesBadInput(t *testing.T) {
	var many potluck.Wanted
	for i := range 21 {
		many = append(many, potluck.Course{Name: fmt.Sprint("course ", i), Count: 1})
	}
	for name, wanted := range map[string]potluck.Wanted{
		"none of a course": {{Name: "mains"}},
		"fewer than none":  {{Name: "mains", Count: -1}},
		"too many of one":  {{Name: "mains", Count: 1000}},
		"a course twice":   {{Name: "mains", Count: 1}, {Name: "Mains", Count: 2}},
		"no name":          {{Name: " ", Count: 1}},
		"a long name":      {{Name: strings.Repeat("x", potluck.MaxText+1), Count: 1}},
		"too many courses": many,
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t, "")
			p.refused(p.host, event.SetWanted{Wanted: wanted}, refusal.Malformed)
		})
	}
}
