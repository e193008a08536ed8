package live

import (
	"bunco/internal/bunco/game"
	"bunco/internal/refusal"
	"bunco/internal/store"
)

// A length is how long a record is. Most entries take 100 bytes, but a round's can take 100,000.
type length struct{ entries, bytes int }

var (
	// longestRecord is twice a night of 10,000 people.
	longestRecord = length{entries: 5_000_000, bytes: 1 << 30}
	forThePrizes  = length{entries: 1000, bytes: 16 << 20}
)

// past reports whether the record has gone some way past the longest.
func (t *tx) past(by length) bool {
	return t.game.Length >= t.longest.entries+by.entries || t.recordBytes+t.change.Lines.Bytes() >= t.longest.bytes+by.bytes
}

func (t *tx) full() bool { return t.past(length{}) }

// checkRoom lets a full event take only what it needs for the prizes.
func (t *tx) checkRoom(a Action) error {
	switch a.(type) {
	case game.End, Delete:
		return nil
	case game.Action:
		if t.full() && (!t.game.Finished() || t.past(forThePrizes)) {
			return refusal.Full.Say("This event’s record is full: the most is %d lines, or %d MB. The host can still end it, and give out the prizes.",
				t.longest.entries, t.longest.bytes>>20)
		}
	}
	// An action that adds no entry still leaves a revision, and perhaps a receipt.
	if most := 2*t.longest.entries + forThePrizes.entries; t.head.Revision >= store.Revision(most) {
		return refusal.Full.Say("This event has been changed %d times, which is the most. The host can still end it.", most)
	}
	return nil
}
