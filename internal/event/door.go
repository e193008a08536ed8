package event

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

func init() {
	register(Spec{Who: host, Doc: "Limits how many tables will play. Later sign-ups wait."}, SetTables.run)
	register(Spec{Who: host, Doc: "Says whether only those who are checked in are seated."}, UseCheckIn.run)
	register(Spec{Who: host, Doc: "Says whether someone is here."}, CheckIn.run)
	register(Spec{Who: hostOrDoor, Doc: "Checks some people in at the door, and may take their payment. Before play, it turns check-in on."}, Admit.run)
	register(Spec{Who: hostOrDoor, Doc: "Takes a check-in back. If nobody is then here, and it was a check-in that turned check-in on, it turns that off."}, UndoAdmit.run)
	register(Spec{Who: host, Doc: "Checks in everyone who has said yes, and has a place."}, AdmitAll.run)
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
	t.edit().CheckIn, t.CheckInByDoor, t.change.GuestList = c.On, false, true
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
		t.admit([]record.ID{g.ID})
	} else {
		t.putGuest(g)
		t.settle()
	}
	return nil
}

// Admit checks people in. It is refused if all are here already, so that a second helper is told.
type Admit struct {
	Players []record.ID `json:"players"`
	Paying  []record.ID `json:"paying,omitempty" doc:"Whose places are paid for now, if there is a method."`
	Tender
}

// UndoAdmit says that someone is not here after all. What they have paid stays paid.
type UndoAdmit struct {
	Player record.ID `json:"player"`
}

// AdmitAll is for when everyone has come.
type AdmitAll struct{}

func (Admit) Type() record.Type     { return "admit" }
func (UndoAdmit) Type() record.Type { return "undo-admit" }
func (AdmitAll) Type() record.Type  { return "admit-all" }

func (c Admit) run(t *Tx) error {
	people, err := t.some(c.Players)
	switch {
	case err != nil:
	case c.Method != "":
		if len(c.Paying) == 0 {
			c.Paying = c.Players
		}
		err = Pay{c.Paying, c.Tender}.run(t)
	case c.Amount != 0:
		err = refusal.Malformed.Say("Please say how that amount was paid.")
	case !slices.ContainsFunc(people, func(g guests.Guest) bool { return !g.Present }):
		err = refusal.Stale.Say("%s has been checked in already.", names.InSentence(people[0].Label))
	}
	if err != nil {
		return err
	}
	// Once play has begun it is too late for that to mean that the others are not here.
	if !t.CheckIn && !t.Game.Started() {
		t.edit().CheckIn, t.CheckInByDoor = true, true
	}
	t.admit(c.Players)
	return nil
}

// admit checks in a whole party before it seats any of them.
func (t *Tx) admit(ids []record.ID) {
	for _, id := range ids {
		g := *t.Guests.Get(id)
		g.Present = true
		// A party that had only said maybe stays together, if it comes in together.
		if leader := t.Guests.Get(g.BroughtBy); leader != nil && leader.Reply == guests.Yes && slices.Contains(ids, leader.ID) {
			g.Reply, g.ReplyOrder = guests.Yes, leader.ReplyOrder
		}
		t.arrive(g)
	}
	for _, id := range ids {
		t.placeArrival(id)
	}
}

func (c UndoAdmit) run(t *Tx) error {
	if err := (CheckIn{Player: c.Player}).run(t); err != nil {
		return err
	}
	if t.CheckInByDoor && t.Guests.Count().Present == 0 && !t.Game.Started() {
		t.edit().CheckIn, t.CheckInByDoor = false, false
	}
	return nil
}

func (AdmitAll) run(t *Tx) error {
	for _, listed := range t.Guests.All {
		if g := *listed; g.Reply == guests.Yes && !g.Waiting && !g.Present {
			g.Present = true
			t.putGuest(g)
		}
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
