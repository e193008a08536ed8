package live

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

// AddPlayer signs someone up. If play has begun, they wait for a seat.
type AddPlayer struct {
	Name     string `json:"name"`
	Unlinked bool   `json:"-"` // the token in the answer will not reach them
}

// RemovePlayer takes someone who has not played off the list.
type RemovePlayer struct {
	Player record.ID `json:"player"`
}

func (AddPlayer) Type() record.Type    { return "add-player" }
func (RemovePlayer) Type() record.Type { return "remove-player" }

// Joined is a new guest, with their token.
type Joined struct {
	ID    record.ID    `json:"id"`
	Name  string       `json:"name"`
	Token access.Token `json:"token"`
}

// Namesake is someone's answer to "your name is on the list already: is that you?".
type Namesake string

// The answers. Until one is given, such a name is refused.
const (
	ThatsMe     Namesake = "me"
	SomeoneElse Namesake = "other"
)

// Join signs up someone who has the join code, or gives them the place that the
// host has put them down for. The nonce is a secret from their form: sending that
// form twice signs them up once.
func (e *Event) Join(name string, nonce access.Token, who Namesake) (Joined, error) {
	token := e.tokenFrom(nonce, name)
	var joined Joined
	err := e.write(func(t *tx) error {
		if g := t.guests.Get(t.grants[token.Hash()].Player); g != nil {
			joined = Joined{g.ID, g.Name, token}
			return nil
		}
		g, err := t.claim(name, who)
		if g == nil && err == nil {
			joined, err = t.addGuest(guests.Guest{Name: name}, token)
		} else if err == nil {
			joined = Joined{g.ID, g.Name, token}
			t.link(g.ID, token)
			g.Present = g.Present || t.row.CheckIn
			t.arrive(*g)
		}
		return err
	})
	return joined, err
}

func (e *Event) tokenFrom(nonce access.Token, name string) access.Token {
	if len(nonce) < access.TokenLength {
		return access.NewToken()
	}
	return nonce.Derive(string(e.ID) + name)
}

// claim returns the guest with no link whom someone says they are, or nil.
func (t *tx) claim(name string, who Namesake) (*guests.Guest, error) {
	g := t.guests.Unclaimed(name)
	taken := g == nil
	if taken && t.row.Invitation.Made() {
		g = t.guests.Named(name) // someone who replied at home may come with another phone
	}
	if g == nil {
		g, taken = t.guests.UnclaimedLike(name), false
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
	if party := t.guests.Party(g.Leader()); len(party) > 1 {
		other := party[slices.IndexFunc(party, func(member *guests.Guest) bool { return member.ID != g.ID })]
		with = ", with " + names.InSentence(other.Label)
	}
	return nil, refusal.Namesake.Say("%s is on the list already%s. Please say below whether that is you.", names.InSentence(g.Label), with)
}

// link gives a guest a token that reaches them.
func (t *tx) link(id record.ID, token access.Token) {
	g := *t.guests.Get(id)
	g.Unlinked = false
	t.putGuest(g)
	// Whoever put them down may hold a token, which would show any address that they give.
	t.revoke(access.AsPlayer(id))
	t.grant(token, access.AsPlayer(id))
}

func errFull() error { return refusal.Full.Say("This event is full: it takes %d people.", guests.Max) }

func (t *tx) addGuest(g guests.Guest, token access.Token) (joined Joined, err error) {
	g.Name, err = names.Name(g.Name)
	switch {
	case err != nil:
		return Joined{}, err
	case t.game.Finished():
		return Joined{}, refusal.Finished.Say("This event is over.")
	case len(t.guests.All) >= guests.Max:
		return Joined{}, errFull()
	}
	g.Present = t.row.CheckIn
	g = t.putGuest(t.newGuest(g))
	if t.row.Capacity > 0 {
		t.settle()
	}
	t.grant(token, access.AsPlayer(g.ID))
	return Joined{g.ID, g.Name, token}, nil
}

// newGuest gives a guest their id, and the next place in sign-up order.
func (t *tx) newGuest(g guests.Guest) guests.Guest {
	t.editRow().Signups++
	g.ID, g.Place, g.Turn = record.ID("p"+strconv.Itoa(t.row.Signups)), t.row.Signups, cmp.Or(g.Turn, t.row.Signups)
	return g
}

func (t *tx) guest(id record.ID) (guests.Guest, error) {
	if g := t.guests.Get(id); g != nil {
		return *g, nil
	}
	return guests.Guest{}, refusal.NoSuchPlayer.Say("That person is not on the guest list.")
}

// ownGuest returns a guest, to that guest or to the host.
func (t *tx) ownGuest(by Caller, id record.ID) (guests.Guest, error) {
	if by.Role != access.Host && by.Identity != access.AsPlayer(id) {
		return guests.Guest{}, refusal.NotYours.Say("Only the host can do that for someone else.")
	}
	return t.guest(id)
}

func (a RemovePlayer) run(t *tx, by Caller) error {
	id := a.Player
	g, err := t.ownGuest(by, id)
	if err != nil {
		return err
	}
	if t.game.Player(id) != nil {
		return refusal.Started.Say("%s is already in the game. Give their seat to a substitute or a ghost instead.", names.InSentence(g.Label))
	}
	if g.Paid && by.Role != access.Host {
		return errPaid(&g)
	}
	// Those whom they were bringing stay together, under the first of them.
	var leader record.ID
	for _, member := range t.guests.Party(id)[1:] {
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

func (t *tx) dropGuest(id record.ID) {
	t.guests.Remove(id)
	t.change.Removed, t.change.Scrub, t.guestsChanged = append(t.change.Removed, id), true, true
	t.revoke(access.AsPlayer(id))
	t.syncPrizes()
}

func (t *tx) rename(by Caller, a game.Rename) (answer Answer, err error) {
	g, err := t.ownGuest(by, a.Player)
	if err != nil {
		return answer, err
	}
	if g.Name, err = names.Name(a.Name); err != nil {
		return answer, err
	}
	g.Label = ""
	if g = t.putGuest(g); t.game.Player(g.ID) == nil {
		return answer, nil
	}
	p := g.Player()
	answer, err = t.playOut(by, game.Rename{Player: p.ID, Name: p.Name, Label: p.Label})
	t.fail(err)
	return answer, err
}
