package event_test

import (
	"fmt"
	"testing"

	"bunco/internal/event"
	"bunco/internal/event/guests"
)

// The event is locked while a list is added, so the time should grow only as the list does.
func BenchmarkImportTables(b *testing.B) {
	for _, tables := range []int{600, 2400} {
		var list []guests.Listed
		for i := range tables {
			word := fmt.Sprintf("%cx%cy%cz", 'a'+i%26, 'a'+i/26%26, 'a'+i/676)
			list = append(list, guests.Listed{Name: "N" + word + " S" + word, Tickets: []guests.Ticket{{Order: word, Quantity: 4, Amount: 100 * dollar}}})
		}
		b.Run(fmt.Sprint(tables), func(b *testing.B) {
			p := newInvitation(b, 0)
			for b.Loop() {
				s := p.load()
				if _, err := s.Begin(p.env).Do(p.host, "", event.Import{People: list}); err != nil || len(s.Guests.All) != 4*tables {
					b.Fatalf("%d guests: %v", len(s.Guests.All), err)
				}
			}
		})
	}
}
