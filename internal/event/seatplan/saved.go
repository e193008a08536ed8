package seatplan

import "bunco/internal/bunco/record"

// Saved is the seating that a host has planned before the night.
type Saved struct{}

// Again returns what carries over to the next event, in which people have new ids.
func (Saved) Again(map[record.ID]record.ID) Saved { return Saved{} }
