package event

import (
	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

func init() {
	register(Spec{Who: host, Doc: "Limits how many tables will play. Later sign-ups wait."}, SetTables.run)
	register(Spec{Who: host, Doc: "Says whether only those who are checked in are seated."}, UseCheckIn.run)
	register(Spec{Who: host, Doc: "Says whether someone is here."}, CheckIn.run)
}

// SetTables limits how many tables will play. Later sign-ups wait, in order.
type SetTables struct {
	Tables int `json:"tables" doc:"0 is as many as it takes."`
}

func (SetTables) Type() record.Type { return "set-tables" }

func (c SetTables) run(t *Tx) error {
	switch {
	case t.Game.Started():
		return refusal.Started.Say("Play has started. To add or take away a table now, seat the next round by hand.")
	case c.Tables < 0 || c.Tables > guests.Max/4:
		return refusal.Malformed.Say("The number of tables must be from 1 to %d.", guests.Max/4)
	}
	t.edit().Capacity, t.change.GuestList = 4*c.Tables, true
	t.settle()
	return nil
}

// settle moves the waiting list up or down. Once play starts, it is seats that people wait for.
func (t *Tx) settle() {
	if !t.Game.Started() {
		t.change.Guests = append(t.change.Guests, t.Guests.Settle(t.Capacity)...)
	}
}

// UseCheckIn says whether only those who have been checked in are seated.
type UseCheckIn struct {
	On bool `json:"on,omitzero"`
}

func (UseCheckIn) Type() record.Type { return "use-check-in" }

func (c UseCheckIn) run(t *Tx) error {
	t.edit().CheckIn, t.change.GuestList = c.On, true
	return nil
}

// CheckIn says whether someone is here. Whoever is has a place, whatever they replied.
type CheckIn struct {
	Player record.ID `json:"player"`
	On     bool      `json:"on,omitzero"`
}

func (CheckIn) Type() record.Type { return "check-in" }

func (c CheckIn) run(t *Tx) error {
	g, err := t.guest(c.Player)
	if err != nil {
		return err
	}
	g.Present = c.On
	if g.Present {
		t.arrive(g)
	} else {
		t.putGuest(g)
		t.settle()
	}
	return nil
}

// arrive also sets the reply to yes. A late yes joins the end of the line, so that it bumps nobody.
func (t *Tx) arrive(g guests.Guest) {
	if g.Reply != guests.Yes {
		g.Reply, g.ReplyOrder, g.BroughtBy = guests.Yes, t.nextInLine(), ""
	}
	g.Waiting = g.Waiting && !g.Present
	t.putAnswer(g)
	t.settle()
}
