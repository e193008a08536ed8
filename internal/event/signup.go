package event

import (
	"cmp"
	"slices"
	"strconv"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

func init() {
	register(Spec{Who: host, Doc: "Signs someone up. If play has begun, they wait for a seat."}, AddPlayer.run)
	register(Spec{Who: hostOrPlayer, Doc: "Takes someone who has not played off the list. From that player, it means not coming.", Counted: true}, RemovePlayer.run)
	register(Spec{Who: hostOrPlayer, Doc: "Changes a guest's name.", Counted: true}, rename)
	register(Spec{Who: host, Doc: "Closes or opens joining and new replies. Links that people hold still work."}, SetSignups.run)
}

// AddPlayer signs someone up. If play has begun, they wait for a seat.
type AddPlayer struct {
	Name     string `json:"name"`
	Unlinked bool   `json:"-"` // the token in the answer will not reach them
}

// RemovePlayer takes someone who has not played off the list.
type RemovePlayer struct {
	Player record.ID `json:"player"`
}

// SetSignups says whether the join code lets anyone in.
type SetSignups struct {
	Open bool `json:"open"`
}

func (AddPlayer) Type() record.Type    { return "add-player" }
func (RemovePlayer) Type() record.Type { return "remove-player" }
func (SetSignups) Type() record.Type   { return "set-signups" }

func (c SetSignups) run(t *Tx) error {
	t.edit().SignupsClosed, t.change.GuestList = !c.Open, true
	return nil
}

func (c AddPlayer) run(t *Tx) error {
	return t.signUp(guests.Guest{Name: c.Name, Unlinked: c.Unlinked})
}

func (t *Tx) signUp(g guests.Guest) error {
	joined, err := t.addGuest(g, t.guestToken())
	t.result.Player = &joined
	return err
}

func errFull() error { return refusal.Full.Say("This event is full: it takes %d people.", guests.Max) }

func errOver() error { return refusal.Finished.Say("This event is over.") }

func (t *Tx) addGuest(g guests.Guest, token access.Token) (joined Joined, err error) {
	g.Name, err = names.Name(g.Name)
	switch {
	case err != nil:
		return Joined{}, err
	case t.Game.Finished():
		return Joined{}, errOver()
	case len(t.Guests.All) >= guests.Max:
		return Joined{}, errFull()
	}
	g.Present = t.CheckIn
	g = t.putGuest(t.newGuest(g))
	if t.Capacity > 0 {
		t.settle()
	}
	t.grant(token, access.AsPlayer(g.ID))
	return Joined{g.ID, g.Name, token}, nil
}

// newGuest gives a guest their id, and the next place in sign-up order.
func (t *Tx) newGuest(g guests.Guest) guests.Guest {
	g.Place = t.nextInLine()
	g.ID, g.ReplyOrder = record.ID("p"+strconv.Itoa(g.Place)), cmp.Or(g.ReplyOrder, g.Place)
	return g
}

// nextInLine is the end of the line.
func (t *Tx) nextInLine() int {
	t.edit().Signups++
	return t.Signups
}

func errNotListed() error { return refusal.NoSuchPlayer.Say("That person is not on the guest list.") }

func (t *Tx) guest(id record.ID) (guests.Guest, error) {
	if g := t.Guests.Get(id); g != nil {
		return *g, nil
	}
	return guests.Guest{}, errNotListed()
}

// ownGuest returns a guest, to that guest or to the host.
func (t *Tx) ownGuest(id record.ID) (guests.Guest, error) {
	if g := t.Guests.Current(id); t.by.Role != access.Host && (g == nil || t.by.Identity != access.AsPlayer(g.ID)) {
		return guests.Guest{}, refusal.NotYours.Say("Only the host can do that for someone else.")
	}
	if t.by.Role != access.Host {
		id = t.by.Player // a program may still know them by an entry that has been merged
	}
	return t.guest(id)
}

func (c RemovePlayer) run(t *Tx) error {
	g, err := t.ownGuest(c.Player)
	if err != nil {
		return err
	}
	if t.Game.Player(g.ID) != nil {
		return refusal.Started.Say("%s is already in the game. Give their seat to a substitute or a ghost instead.", names.InSentence(g.Label))
	}
	if t.by.Role == access.Host {
		if err := t.keepMoneyOf(g); err != nil {
			return err
		}
	}
	t.regroup(t.Guests.Party(g.ID)[1:])
	if t.by.Role == access.Host {
		t.dropGuests(g.ID)
	} else {
		g.Reply, g.BroughtBy, g.Present, g.Waiting = guests.No, "", false, false
		t.putAnswer(g)
	}
	t.settle()
	t.syncPrizes()
	return nil
}

// regroup keeps the rest of a party together, under the first of them.
func (t *Tx) regroup(members []*guests.Guest) {
	var leader record.ID
	for _, member := range members {
		g := *member
		g.BroughtBy, leader = leader, cmp.Or(leader, g.ID)
		t.putGuest(g)
	}
}

// stillPlaying keeps an undo from saying that someone who has a seat is not here.
func (t *Tx) stillPlaying(g guests.Guest) guests.Guest {
	if now := t.Guests.Get(g.ID); t.Game.Player(g.ID) != nil {
		g.Reply, g.ReplyOrder, g.OnlyEating, g.Present = now.Reply, now.ReplyOrder, now.OnlyEating, now.Present
	}
	return g
}

// mendParties parts someone from a leader who has gone, is now in a party themselves, or has too many.
func (t *Tx) mendParties() {
	brought := map[record.ID]int{}
	for _, member := range t.Guests.All {
		brought[member.BroughtBy]++
		leader := t.Guests.Get(member.BroughtBy)
		if member.BroughtBy != "" && (leader == nil || leader.BroughtBy != "" || brought[leader.ID] >= guests.MaxParty) {
			g := *member
			g.BroughtBy = ""
			t.saveGuest(g) // it is nobody's answer
		}
	}
}

// dropGuests takes guests off the list for good, with their links.
func (t *Tx) dropGuests(ids ...record.ID) {
	if len(ids) == 0 {
		return
	}
	t.revokeGuests(ids...)
	t.unlist(ids...)
	t.change.Scrub = true
	t.mendParties()
}

func (t *Tx) unlist(ids ...record.ID) {
	t.Guests.Remove(ids...)
	t.dropHandles()
	t.change.Guests = slices.DeleteFunc(t.change.Guests, func(g guests.Guest) bool { return t.Guests.Get(g.ID) == nil })
	t.change.Removed, t.change.GuestList = append(t.change.Removed, ids...), true
}

func rename(c game.Rename, t *Tx) error {
	g, err := t.ownGuest(c.Player)
	if err != nil {
		return err
	}
	name, err := names.Name(c.Name)
	if err := cmp.Or(err, t.checkRecordRoom(), t.checkRename(g, name)); err != nil {
		return err
	}
	g.Name, g.Label = name, ""
	t.putRenamed(g)
	return nil
}

// putRenamed is putGuest for someone whose name may have changed, which the record must then be told.
func (t *Tx) putRenamed(g guests.Guest) {
	g = t.putGuest(g)
	if p, was := g.Player(), t.Game.Player(g.ID); was != nil && (was.Name != p.Name || was.Label != p.Label) {
		t.fail(t.act(game.Actor{Host: true}, game.Rename{Player: p.ID, Name: p.Name, Label: p.Label}))
	}
}
