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
	register(Spec{Who: visitor, Doc: "Signs the sender up, or gives them the place that the host listed them for."}, Join.run)
	register(Spec{Who: hostOrPlayer, Doc: "Takes someone who has not played off the list."}, RemovePlayer.run)
	register(Spec{Who: hostOrPlayer, Doc: "Changes a guest's name.", Counted: true}, rename)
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

// Join signs up someone who has the join code, or gives them the place that the host has put them down for.
type Join struct {
	Name     string   `json:"name"`
	Namesake Namesake `json:"namesake,omitzero" enum:"me,other" doc:"Whether someone of that name on the list is the sender."`
}

func (Join) Type() record.Type         { return "join" }
func (AddPlayer) Type() record.Type    { return "add-player" }
func (RemovePlayer) Type() record.Type { return "remove-player" }

// Namesake is someone's answer to "your name is on the list already: is that you?".
type Namesake string

// The answers. Until one is given, such a name is refused.
const (
	ThatsMe     Namesake = "me"
	SomeoneElse Namesake = "other"
)

func (c AddPlayer) run(t *Tx) error {
	return t.signUp(guests.Guest{Name: c.Name, Unlinked: c.Unlinked})
}

func (t *Tx) signUp(g guests.Guest) error {
	joined, err := t.addGuest(g, t.guestToken())
	t.result.Player = &joined
	return err
}

func (c Join) run(t *Tx) error {
	g, err := t.claim(c.Name, c.Namesake)
	switch {
	case err != nil:
		return err
	case g == nil:
		return t.signUp(guests.Guest{Name: c.Name})
	}
	t.link(g.ID)
	g.Present = g.Present || t.CheckIn
	t.arrive(*g)
	return nil
}

// claim returns the guest with no link whom someone says they are, or nil.
func (t *Tx) claim(name string, who Namesake) (*guests.Guest, error) {
	if who != "" && who != ThatsMe && who != SomeoneElse {
		return nil, refusal.Malformed.Say("namesake must be %q or %q.", ThatsMe, SomeoneElse)
	}
	g := t.Guests.Unclaimed(name)
	taken := g == nil
	if taken && t.Invitation.Made() {
		g = t.Guests.Named(name) // someone who replied at home may come with another phone
	}
	if g == nil {
		g, taken = t.Guests.UnclaimedLike(name), false
	}
	switch {
	case g == nil || who == SomeoneElse:
		return nil, nil
	case who == ThatsMe && taken:
		return nil, refusal.AlreadySeated.Say("Then you’re on the list already, and needn’t join again. Use the device that you replied on, or ask the host for your link.")
	case who == ThatsMe:
		return g, nil
	}
	with := ""
	if party := t.Guests.Party(g.Leader()); len(party) > 1 {
		other := party[slices.IndexFunc(party, func(member *guests.Guest) bool { return member.ID != g.ID })]
		with = ", with " + names.InSentence(other.Label)
	}
	return nil, refusal.Namesake.Say("%s is on the list already%s. Please say below whether that is you.", names.InSentence(g.Label), with)
}

// link answers a visitor with a token for the guest whom they are.
func (t *Tx) link(id record.ID) {
	g := *t.Guests.Get(id)
	g.Unlinked = false
	t.putGuest(g)
	// Whoever put them down may hold a token, which would show any address that they give.
	t.revoke(access.AsPlayer(id))
	t.result.Player = &Joined{id, g.Name, t.guestToken()}
	t.grant(t.result.Player.Token, access.AsPlayer(id))
}

func errFull() error { return refusal.Full.Say("This event is full: it takes %d people.", guests.Max) }

func (t *Tx) addGuest(g guests.Guest, token access.Token) (joined Joined, err error) {
	g.Name, err = names.Name(g.Name)
	switch {
	case err != nil:
		return Joined{}, err
	case t.Game.Finished():
		return Joined{}, refusal.Finished.Say("This event is over.")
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
	t.edit().Signups++
	g.ID, g.Place, g.ReplyOrder = record.ID("p"+strconv.Itoa(t.Signups)), t.Signups, cmp.Or(g.ReplyOrder, t.Signups)
	return g
}

func (t *Tx) guest(id record.ID) (guests.Guest, error) {
	if g := t.Guests.Get(id); g != nil {
		return *g, nil
	}
	return guests.Guest{}, refusal.NoSuchPlayer.Say("That person is not on the guest list.")
}

// ownGuest returns a guest, to that guest or to the host.
func (t *Tx) ownGuest(id record.ID) (guests.Guest, error) {
	if t.by.Role != access.Host && t.by.Identity != access.AsPlayer(id) {
		return guests.Guest{}, refusal.NotYours.Say("Only the host can do that for someone else.")
	}
	return t.guest(id)
}

func (c RemovePlayer) run(t *Tx) error {
	id := c.Player
	g, err := t.ownGuest(id)
	if err != nil {
		return err
	}
	if t.Game.Player(id) != nil {
		return refusal.Started.Say("%s is already in the game. Give their seat to a substitute or a ghost instead.", names.InSentence(g.Label))
	}
	if g.Paid && t.by.Role != access.Host {
		return errPaid(&g)
	}
	// Those whom they were bringing stay together, under the first of them.
	var leader record.ID
	for _, member := range t.Guests.Party(id)[1:] {
		brought := *member
		brought.BroughtBy, leader = leader, cmp.Or(leader, member.ID)
		t.putGuest(brought)
	}
	t.dropGuest(id)
	t.settle()
	return nil
}

// errPaid keeps a buy-in from leaving the pot without the host knowing.
func errPaid(g *guests.Guest) error {
	return refusal.NotYours.Say("%s has paid, so only the host can take them off the list.", names.InSentence(g.Label))
}

func (t *Tx) dropGuest(id record.ID) {
	t.Guests.Remove(id)
	t.change.Removed, t.change.Scrub, t.change.GuestList = append(t.change.Removed, id), true, true
	t.revoke(access.AsPlayer(id))
	t.syncPrizes()
}

func rename(c game.Rename, t *Tx) error {
	g, err := t.ownGuest(c.Player)
	if err != nil {
		return err
	}
	g.Name, err = names.Name(c.Name)
	if err := cmp.Or(err, t.checkRecordRoom()); err != nil {
		return err
	}
	g.Label = ""
	g = t.putGuest(g)
	if p := g.Player(); t.Game.Player(p.ID) != nil {
		t.fail(t.act(t.by.Actor(), game.Rename{Player: p.ID, Name: p.Name, Label: p.Label}))
	}
	return nil
}
