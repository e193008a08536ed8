package eventfile

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/seatplan"
	"bunco/internal/refusal"
)

// seats is the seating plan. As on the server, an id whose guest has gone is passed over.
type seats struct {
	Tables [][]string `json:"tables,omitempty"`
	Stay   []string   `json:"stay,omitempty"`
}

func seatsOf(s seatplan.Saved) seats {
	texts := func(ids []record.ID) []string { return mapSlice(ids, func(id record.ID) string { return string(id) }) }
	return seats{Tables: mapSlice(s.Tables, texts), Stay: texts(s.Stay)}
}

func (s seats) saved() (seatplan.Saved, error) {
	for _, id := range slices.Concat(slices.Concat(s.Tables...), s.Stay) {
		if numberIn(id, "p", "") == 0 {
			return seatplan.Saved{}, refusal.Malformed.Say("%.40q is not a guest’s id. One looks like p1.", id)
		}
	}
	ids := func(texts []string) []record.ID {
		return mapSlice(texts, func(id string) record.ID { return record.ID(id) })
	}
	chart, stay := seatplan.Chart(mapSlice(s.Tables, ids)), ids(s.Stay)
	err := cmp.Or(chart.Check(func(id record.ID) string { return string(id) }), seatplan.CheckStaying(stay))
	return seatplan.Saved{Stay: stay}.With(chart), err
}
