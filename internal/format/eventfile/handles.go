package eventfile

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

// pasting is what an event remembers from pasted posts.
type pasting struct {
	Handles []handle `json:"handles,omitempty"`
	Skipped []string `json:"skipped,omitempty"`
}

type handle struct {
	Name     string `json:"handle"`
	Player   string `json:"player,omitzero"`
	Nickname bool   `json:"nickname,omitzero"`
}

func pastingOf(d event.Details) pasting {
	return pasting{mapSlice(d.Handles, func(h event.Handle) handle { return handle{h.Name, string(h.Player), h.Nickname} }), d.SkippedRolls}
}

// readInto needs the event's guests to have been read.
func (p pasting) readInto(e *Event) error {
	const longestDigest = 32
	if len(p.Handles) > event.MaxHandles || len(p.Skipped) > event.MaxSkipped || slices.ContainsFunc(p.Skipped, func(d string) bool { return len(d) > longestDigest }) {
		return refusal.Malformed.Say("There can be at most %d handles, and %d short marks of skipped rolls.", event.MaxHandles, event.MaxSkipped)
	}
	for _, line := range p.Handles {
		h, err := event.Handle{Name: line.Name, Player: record.ID(line.Player), Nickname: line.Nickname}.Tidy()
		if err != nil {
			return err
		}
		if h.Player != "" && !slices.ContainsFunc(e.Guests, func(g guests.Guest) bool { return g.ID == h.Player }) {
			return refusal.Malformed.Say("%q belongs to %.40q, who is not a guest.", h.Name, h.Player)
		}
		e.Handles = append(e.Handles, h)
	}
	e.SkippedRolls = p.Skipped
	return nil
}
