package event

import (
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
)

// MaxSkipped is how many of the latest skipped rolls an event remembers.
const MaxSkipped = 500

func init() {
	register(Spec{Who: host, Doc: "Saves the new rolls in text copied from a forum or a chat, or nothing if any line is in doubt."}, Paste.run)
}

// Paste saves the rolls that some posts hold, and that are not saved yet.
type Paste struct {
	Text string `json:"text"`
	HTML string `json:"html,omitzero" doc:"The same posts as a browser copied them, for quotes and for dice that are pictures."`

	// Reader is set by the server, which has read the text.
	Reader PasteReader `json:"-"`
}

// A PasteReader says what a paste adds to a game. It is asked under the event's
// lock, so that two copies of a paste cannot both be taken for new.
type PasteReader interface {
	NewIn(*State) (Pasted, error)
}

// Pasted is what a paste adds. It must be legal as the game stands.
type Pasted struct {
	Rolls     []game.NamedRoll
	Tiebreaks []record.Tiebreak
	Skipped   []string // digests of rolls that the host left out, which are not asked about again
}

func (Paste) Type() record.Type { return "paste" }

func (c Paste) run(t *Tx) error {
	if c.Reader == nil {
		return refusal.Malformed.Say("Paste some rolls first.")
	}
	pasted, err := c.Reader.NewIn(t.State)
	if err == nil {
		err = t.checkRecordRoom()
	}
	if err == nil && len(pasted.Rolls) > 0 {
		err = t.act(t.by.Actor(), game.Rolls{Rolls: pasted.Rolls})
	}
	if err != nil {
		return err
	}
	for _, tiebreak := range pasted.Tiebreaks {
		t.fail(t.act(t.by.Actor(), game.Tiebreak{Tiebreak: tiebreak}))
	}
	if len(pasted.Skipped) > 0 {
		all := slices.Concat(t.SkippedRolls, pasted.Skipped)
		t.edit().SkippedRolls = all[max(len(all)-MaxSkipped, 0):]
	}
	return nil
}
