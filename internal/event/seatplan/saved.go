package seatplan

import (
	"slices"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
)

// MaxStaying is the most people who stay put in one event.
const MaxStaying = 1000

// Saved is the seating that a host has planned before the night. It may name people
// who have since been taken off the list, or merged. Set its tables with [Saved.With].
type Saved struct {
	Tables Chart       `json:"tables,omitempty" doc:"Who starts at each table, from table 1."`
	Stay   []record.ID `json:"stay,omitempty" doc:"Who never changes table."`
	Drawn  []record.ID `json:"drawn,omitempty" doc:"Who was placed at random, while that can be undone."`

	tableOf map[record.ID]int
}

// With returns the plan with other tables. A draw can no longer be undone.
func (s Saved) With(tables Chart) Saved {
	if len(tables) == 0 {
		return Saved{Stay: s.Stay}
	}
	s = Saved{Tables: tables.Clone(), Stay: s.Stay, tableOf: map[record.ID]int{}}
	for i, table := range tables {
		for _, id := range table {
			s.tableOf[id] = i + 1
		}
	}
	return s
}

// InUse reports whether the host has planned any table, even an empty one.
func (s Saved) InUse() bool { return len(s.Tables) > 0 }

// TableOf returns someone's table, or 0.
func (s Saved) TableOf(id record.ID) int { return s.tableOf[id] }

// UnmarshalJSON also makes the index of tables.
func (s *Saved) UnmarshalJSON(text []byte) error {
	type fields Saved
	var f fields
	err := json.Unmarshal(text, &f)
	*s = Saved{Stay: f.Stay}.With(f.Tables)
	s.Drawn = f.Drawn
	return err
}

// Again returns what carries over to the next event, in which people have new ids.
func (s Saved) Again(ids map[record.ID]record.ID) (next Saved) {
	for _, id := range s.Stay {
		if ids[id] != "" {
			next.Stay = append(next.Stay, ids[id])
		}
	}
	return next
}

// CheckStaying refuses too many people who stay put, or one of them twice.
func CheckStaying(ids []record.ID) error {
	if len(ids) > MaxStaying {
		return refusal.Full.Say("At most %d people can stay put.", MaxStaying)
	}
	if len(slices.Compact(slices.Sorted(slices.Values(ids)))) < len(ids) {
		return refusal.Malformed.Say("Someone is twice among those who stay put.")
	}
	return nil
}
