package event

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
	"bunco/internal/text/people"
)

// MaxHandles is the most that one event remembers, and maxHandle the longest, in characters.
const MaxHandles, maxHandle = 500, 60

func init() {
	register(Spec{Who: host, Doc: "Says whose a name on a forum is, for pasted posts and mentions."}, SetHandle.run)
}

// A Handle is a name on a forum, which the host has said is someone's, or is no player's.
type Handle struct {
	Name     string    `json:"handle"`
	Player   record.ID `json:"player,omitzero"`
	Nickname bool      `json:"nickname,omitzero"` // the forum does not know it, so it would call nobody
}

// Tidy checks a handle's name.
func (h Handle) Tidy() (_ Handle, err error) {
	if h.Name, err = names.Line("handle", h.Name, maxHandle); err == nil && h.Name == "" {
		err = refusal.Malformed.Say("Please give a handle.")
	}
	return h, err
}

// HandleOf is what a forum calls someone: the handle last remembered for them, or else their name.
func (s *State) HandleOf(id record.ID) string {
	for _, h := range slices.Backward(s.Handles) {
		if h.Player == id && id != "" && !h.Nickname {
			return h.Name
		}
	}
	if g := s.Guests.Get(id); g != nil {
		return g.Name
	}
	return s.Label(id)
}

// SetHandle remembers a handle, or forgets it.
type SetHandle struct {
	Handle   string    `json:"handle"`
	Player   record.ID `json:"player,omitzero" doc:"Left out for someone who is not a player."`
	Nickname bool      `json:"nickname,omitzero" doc:"It is known in pasted posts, but is not used in mentions."`
	Forget   bool      `json:"forget,omitzero"`
}

func (SetHandle) Type() record.Type { return "set-handle" }

func (c SetHandle) run(t *Tx) error {
	h, err := Handle{c.Handle, c.Player, c.Nickname}.Tidy()
	if err != nil {
		return err
	}
	if h.Player != "" && t.Guests.Get(h.Player) == nil {
		return errNotListed()
	}
	key := people.Parse(h.Name).Key()
	handles := slices.DeleteFunc(slices.Clone(t.Handles), func(old Handle) bool { return people.Parse(old.Name).Key() == key })
	switch {
	case c.Forget:
	case len(handles) >= MaxHandles:
		return refusal.Full.Say("An event remembers at most %d handles. Please forget one first.", MaxHandles)
	default:
		handles = append(handles, h)
	}
	t.edit().Handles, t.change.Play.Room = handles, true
	return nil
}

// dropHandles forgets the handles of those who are no longer on the list.
func (t *Tx) dropHandles() {
	gone := func(h Handle) bool { return h.Player != "" && t.Guests.Get(h.Player) == nil }
	if slices.ContainsFunc(t.Handles, gone) {
		t.edit().Handles = slices.DeleteFunc(slices.Clone(t.Handles), gone)
	}
}
