package live

import (
	"strconv"

	"bunco/internal/access"
	"bunco/internal/game"
	"bunco/internal/guests"
	"bunco/internal/names"
	"bunco/internal/record"
	"bunco/internal/refusal"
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

// Join signs up someone who has the join code. The nonce is a secret from their
// form: sending that form twice signs them up once.
func (e *Event) Join(name string, nonce access.Token) (Joined, error) {
	token := access.NewToken()
	if len(nonce) >= len(token) {
		token = nonce.Derive(string(e.ID) + name)
	}
	var joined Joined
	err := e.write(func(t *tx) (err error) {
		if g := t.guests.Get(t.grants[token.Hash()].Player); g != nil {
			joined = Joined{g.ID, g.Name, token}
			return nil
		}
		joined, err = t.addGuest(guests.Guest{Name: name}, token)
		return err
	})
	return joined, err
}

func (t *tx) addGuest(g guests.Guest, token access.Token) (Joined, error) {
	name, err := names.Name(g.Name)
	switch {
	case err != nil:
		return Joined{}, err
	case t.game.Finished():
		return Joined{}, refusal.Finished.Say("This event is over.")
	case len(t.guests.All) >= guests.Max:
		return Joined{}, refusal.Full.Say("This event is full: it takes %d people.", guests.Max)
	}
	t.editRow().Signups++
	g.ID, g.Place, g.Name = record.ID("p"+strconv.Itoa(t.row.Signups)), t.row.Signups, name
	g.Waiting = t.row.Capacity > 0 && len(t.guests.All) >= t.row.Capacity
	t.putGuest(g)
	t.grant(token, access.AsPlayer(g.ID))
	return Joined{g.ID, name, token}, nil
}

// ownGuest returns a guest, to that guest or to the host.
func (t *tx) ownGuest(by Caller, id record.ID) (guests.Guest, error) {
	if by.Role != access.Host && by.Identity != access.AsPlayer(id) {
		return guests.Guest{}, refusal.NotYours.Say("Only the host can do that for someone else.")
	}
	g := t.guests.Get(id)
	if g == nil {
		return guests.Guest{}, refusal.NoSuchPlayer.Say("That person is not on the guest list.")
	}
	return *g, nil
}

func (t *tx) removeGuest(by Caller, id record.ID) error {
	g, err := t.ownGuest(by, id)
	if err != nil {
		return err
	}
	if t.game.Player(id) != nil {
		return refusal.Started.Say("%s is already in the game. Give their seat to a substitute or a ghost instead.", names.InSentence(g.Label))
	}
	t.guests.Remove(id)
	t.change.Removed, t.guestsChanged = append(t.change.Removed, id), true
	t.revoke(access.AsPlayer(id))
	t.settle()
	return nil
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
	answer, t.broken = t.playOut(by, game.Rename{Player: p.ID, Name: p.Name, Label: p.Label})
	return answer, t.broken
}
