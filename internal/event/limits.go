package event

import (
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

const (
	// maxOwnChanges keeps one player from filling the record, or waking the whole room without end.
	maxOwnChanges = 500
	// Every link is kept in memory, and each mail has a new one.
	maxLinks      = 1000
	maxEventLinks = 200_000
)

// A Length is how long a record is. Most entries take 100 bytes, but a round's can take 100,000.
type Length struct{ Entries, Bytes int }

var (
	// LongestRecord is twice a night of 10,000 people.
	LongestRecord = Length{Entries: 5_000_000, Bytes: 1 << 30}
	forThePrizes  = Length{Entries: 1000, Bytes: 16 << 20}
)

// past reports whether the record has gone some way past the longest.
func (t *Tx) past(by Length) bool {
	return t.Game.Length >= t.env.Longest.Entries+by.Entries || t.recordBytes+t.change.Lines.Bytes() >= t.env.Longest.Bytes+by.Bytes
}

// Full reports whether the record is as long as it may be, which stops the clocks.
func (t *Tx) Full() bool { return t.past(Length{}) }

// checkRecordRoom lets a full event take only what it needs for the prizes.
func (t *Tx) checkRecordRoom() error {
	if t.Full() && (!t.Game.Finished() || t.past(forThePrizes)) {
		return refusal.Full.Say("This event’s record is full: the most is %d lines, or %d MB. The host can still end it, and give out the prizes.",
			t.env.Longest.Entries, t.env.Longest.Bytes>>20)
	}
	return nil
}

func (t *Tx) checkLimits(spec *Spec) error {
	// A command that adds no entry is still a save, and perhaps a receipt.
	if most := 2*t.env.Longest.Entries + forThePrizes.Entries; t.env.Saves >= most && !spec.Final {
		return refusal.Full.Say("This event has been changed %d times, which is the most. The host can still end it.", most)
	}
	if spec.Counted && t.by.Role == access.Player && t.ownChanges() >= maxOwnChanges {
		return refusal.Full.Say("You have changed your name, reply or absence %d times, which is the most. Please ask the host to do it.", maxOwnChanges)
	}
	return nil
}

func (t *Tx) ownChanges() int {
	if _, claim := t.findClaim(t.senderClaim); claim != nil {
		return claim.Changes
	}
	return t.Guests.Get(t.by.Player).Changes
}

// count notes a command that a player may send only so often.
func (t *Tx) count(spec *Spec) {
	switch {
	case !spec.Counted || t.by.Role != access.Player:
	case t.senderClaim != "":
		t.editClaim(t.senderClaim, func(claim *guests.Claim) { claim.Changes++ })
	default:
		g := *t.Guests.Get(t.by.Player)
		g.Changes++
		t.putGuest(g)
	}
}

// roomForLink refuses one more link for someone who has too many.
func (s *State) roomForLink(who access.Identity) error {
	const remedy = "Please cancel the earlier ones as you make this one."
	if s.grants.Len() >= maxEventLinks {
		return refusal.Full.Say("This event has %d links, which is the most. %s", maxEventLinks, remedy)
	}
	held := len(s.grants.HeldBy(who))
	if who.Role == access.Host {
		held /= 2 // each has a recovery code too
	}
	if held >= maxLinks {
		return refusal.Full.Say("One person can have at most %d links. %s", maxLinks, remedy)
	}
	return nil
}
