package event_test

import (
	"slices"
	"strings"
	"testing"

	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/potluck"
	"bunco/internal/refusal"
)

func TestImportingTwiceAddsNobodyTwice(t *testing.T) {
	p := newParty(t, "")
	list := []guests.Listed{{Name: "ann"}, {Name: "Ed", Email: "home@example.org"}, {Name: "Flo", Email: "home@example.org"}}
	p.refused(p.host, event.Import{People: append(slices.Clone(list), guests.Listed{Name: "Gus", Email: "gus"})}, refusal.Malformed)
	p.wantList("Ann Bea Cy Di")
	for range 2 {
		p.do(p.host, event.Import{People: list, Reply: guests.Invited})
		p.wantList("Ann Bea Cy Di Ed:invited Flo:invited")
	}
}

func TestImportRefusesBadInput(t *testing.T) {
	ed := guests.Listed{Name: "Ed"}
	for name, c := range map[string]struct {
		command event.Import
		want    refusal.Reason
	}{
		"no name":                      {event.Import{People: []guests.Listed{ed, {Name: " "}}}, refusal.Malformed},
		"a long dish":                  {event.Import{People: []guests.Listed{ed, {Name: "Flo", Dish: strings.Repeat("x", potluck.MaxText+1)}}}, refusal.Malformed},
		"listed as maybe":              {event.Import{People: []guests.Listed{ed}, Reply: guests.Maybe}, refusal.Malformed},
		"listed as no":                 {event.Import{People: []guests.Listed{ed}, Reply: guests.No}, refusal.Malformed},
		"a long list":                  {event.Import{People: slices.Repeat([]guests.Listed{ed}, guests.Max+1)}, refusal.Full},
		"one too many with those here": {event.Import{People: slices.Repeat([]guests.Listed{ed}, guests.Max-3)}, refusal.Full},
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t, "")
			p.refused(p.host, c.command, c.want)
		})
	}
}
