// Package ledger is an account of money taken in and paid out: its lines, the prices
// of tickets, and totals that add up. Money is recorded here, never moved.
package ledger

import (
	"bunco/internal/event/raffle"
	"bunco/internal/refusal"
)

// Books are what is kept of the money apart from the guests' own rows, which hold their tickets.
type Books struct {
	Prices Prices        `json:"prices,omitempty"`
	Lines  Lines         `json:"lines,omitempty"`
	Last   int           `json:"last,omitzero"` // the latest line's id, wherever that line is kept
	Shown  Shown         `json:"shown,omitzero"`
	Raffle raffle.Raffle `json:"raffle,omitzero"`
}

// Shown is what a room may be told of the money.
type Shown struct {
	Raised   bool `json:"raised,omitzero"`
	Sponsors bool `json:"sponsors,omitzero"`
}

// Again returns what carries over to the next event.
func (b Books) Again() Books { return Books{Prices: b.Prices, Shown: b.Shown} }

// The books are saved whole, so both their lines and the words on them are bounded.
const (
	MaxLines     = 500
	maxTextBytes = 40 << 10
)

// With returns the books' lines with some more, or refuses if there is no room.
func (b Books) With(more ...Line) (Lines, error) {
	lines := b.Lines.With(MaxLines, more...)
	return lines, lines.CheckAsBooks()
}

// CheckAsBooks is Check for the lines that belong to no guest.
func (ls Lines) CheckAsBooks() error {
	text := 0
	for _, l := range ls {
		text += len(l.Who) + len(l.Note) + len(l.Ticket) + len(l.Order)
	}
	if len(ls) > MaxLines || text > maxTextBytes {
		return refusal.Full.Say("The books are full: besides the guests’ tickets they hold %d lines, with %d KB of words. You can take back some small lines, and enter them as one.", MaxLines, maxTextBytes>>10)
	}
	return ls.checkRefunds()
}
