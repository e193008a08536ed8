// Package eventfile is one whole event as a file, for taking it to another
// server. It holds no token, key or secret seed, and nobody's consent to mail.
// docs/record.md describes the format.
package eventfile

import (
	"fmt"
	"strings"
	"unicode"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/refusal"
)

// Format is the version of the file that this release writes and reads.
const Format = 1

// ContentType is not gzip's, which some browsers would unpack.
const ContentType = "application/octet-stream"

// The largest file, and the most that it may unpack to: every roll of a night of
// 6,000 people. Opening one takes several times that in memory.
const (
	MaxFile     = 16 << 20
	MaxUnpacked = 128 << 20
)

// An Event is everything in the file except the record.
type Event = event.Snapshot

// maxRecordEntries is about what fits in MaxUnpacked, beside the longest guest list.
const maxRecordEntries = 1_100_000

// CanMove refuses a game whose seed is still secret. With it a host would know
// every roll to come, and without it the dice could not be checked. It also
// refuses one whose file would be too large to open.
func CanMove(g *game.State) error {
	if g.Dice == rules.Rolled && g.Started() && !g.Finished() {
		return refusal.NotFinished.Say("Bunco is rolling the dice for this event, and they must stay secret until the end. So it cannot move until it has finished.")
	}
	if g.Length > maxRecordEntries {
		return refusal.TooLarge.Say("This event has too many rolls for one file, which holds %d. “bunco backup” can copy it.", maxRecordEntries)
	}
	return nil
}

// Name makes a file name of the title that is valid on any file system.
func Name(title string) string {
	words := strings.FieldsFunc(title, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	if len(words) == 0 {
		return "event.bunco"
	}
	return fmt.Sprintf("%.50s.bunco", strings.Join(words, "-"))
}
