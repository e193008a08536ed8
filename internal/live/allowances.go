package live

import (
	"bunco/internal/bunco/game"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
)

const (
	// maxOwnChanges keeps one player from filling the record, or waking the whole room without end.
	maxOwnChanges = 500
	// Every link is kept in memory, and each mail has a new one.
	maxLinks      = 1000
	maxEventLinks = 200_000
)

func isOwnChange(a Action) bool {
	switch a.(type) {
	case game.Rename, game.Away, game.Back, Reply:
		return true
	}
	return false
}

// changeOwn carries out what a player says of themselves, and counts it.
func (t *tx) changeOwn(by Caller, a Action) (Answer, error) {
	if t.guests.Get(by.Player).Changes >= maxOwnChanges {
		return Answer{}, refusal.Full.Say("You have changed your name, reply or absence %d times, which is the most. Please ask the host to do it.", maxOwnChanges)
	}
	answer, err := t.carryOut(by, a, access.NewToken)
	if err == nil {
		g := *t.guests.Get(by.Player)
		g.Changes++
		t.putGuest(g)
	}
	return answer, err
}

// roomForLink refuses one more link for someone who has too many.
func (d *data) roomForLink(who access.Identity) error {
	const remedy = "Please cancel the earlier ones as you make this one."
	if len(d.grants) >= maxEventLinks {
		return refusal.Full.Say("This event has %d links, which is the most. %s", maxEventLinks, remedy)
	}
	held := 0
	for _, holder := range d.grants {
		if holder == who {
			held++
		}
	}
	if who.Role == access.Host {
		held /= 2 // each has a recovery code too
	}
	if held >= maxLinks {
		return refusal.Full.Say("One person can have at most %d links. %s", maxLinks, remedy)
	}
	return nil
}
