package live

import (
	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

// SetTables limits how many tables will play. Later sign-ups wait, in order.
type SetTables struct {
	Tables int `json:"tables" doc:"0 is as many as it takes."`
}

func (SetTables) Type() record.Type { return "set-tables" }

func (a SetTables) runAsHost(t *tx) error {
	switch {
	case t.game.Started():
		return refusal.Started.Say("Play has started. To add or take away a table now, seat the next round by hand.")
	case a.Tables < 0 || a.Tables > guests.Max/4:
		return refusal.Malformed.Say("The number of tables must be from 1 to %d.", guests.Max/4)
	}
	t.editRow().Capacity, t.guestsChanged = 4*a.Tables, true
	t.settle()
	return nil
}

// settle moves the waiting list up or down. Once play starts, it is seats that people wait for.
func (t *tx) settle() {
	if !t.game.Started() {
		t.change.Guests = append(t.change.Guests, t.guests.Settle(t.row.Capacity)...)
	}
}

// UseCheckIn says whether only those who have been checked in are seated.
type UseCheckIn struct {
	On bool
}

func (UseCheckIn) Type() record.Type { return "use-check-in" }

func (a UseCheckIn) runAsHost(t *tx) error {
	t.editRow().CheckIn, t.guestsChanged = a.On, true
	return nil
}

// CheckIn says whether someone is here. Whoever is has a place, whatever they replied.
type CheckIn struct {
	Player  record.ID
	Present bool
}

func (CheckIn) Type() record.Type { return "check-in" }

func (a CheckIn) runAsHost(t *tx) error {
	g, err := t.guest(a.Player)
	if err != nil {
		return err
	}
	if g.Present = a.Present; g.Present {
		t.arrive(g)
	} else {
		t.putGuest(g)
		t.settle()
	}
	return nil
}

// arrive takes coming for a yes. A late yes joins the end of the line, so that it bumps nobody.
func (t *tx) arrive(g guests.Guest) {
	if g.Reply != guests.Yes {
		t.editRow().Signups++
		g.Reply, g.Turn, g.BroughtBy = guests.Yes, t.row.Signups, ""
	}
	g.Waiting = g.Waiting && !g.Present
	t.putGuest(g)
	t.settle()
}
