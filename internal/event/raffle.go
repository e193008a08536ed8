package event

import (
	"bunco/internal/bunco/record"
	"bunco/internal/event/ledger"
	"bunco/internal/event/raffle"
	"bunco/internal/refusal"
)

func init() {
	register(Spec{Who: host, Doc: "Puts a run of numbered tickets in the raffle."}, AddRaffleTickets.run)
	register(Spec{Who: host, Doc: "Takes a run of tickets out of the raffle."}, RemoveRaffleTickets.run)
	register(Spec{Who: host, Doc: "Draws a raffle ticket, and shows it on the big screen."}, DrawRaffle.run)
	register(Spec{Who: host, Doc: "Puts the latest raffle ticket back in the drum."}, UndoRaffleDraw.run)
	register(Spec{Who: host, Doc: "Gives the big screen to the raffle, or takes it back."}, ShowRaffle.run)
	register(Spec{Who: host, Doc: "Says whether the big screen shows what is raised, and the sponsors."}, ShowFunds.run)
}

// AddRaffleTickets says that some tickets were sold.
type AddRaffleTickets struct {
	raffle.Run
}

// RemoveRaffleTickets takes back a run of tickets.
type RemoveRaffleTickets struct {
	First raffle.Number `json:"first"`
}

// DrawRaffle draws a ticket.
type DrawRaffle struct {
	Was   raffle.Number `json:"was,omitzero" doc:"The latest ticket drawn, as the sender saw it, so that a second press is no second draw."`
	Prize string        `json:"prize,omitzero"`
	Again bool          `json:"again,omitzero" doc:"Nobody has claimed the latest ticket, so this is for its prize."`
}

// UndoRaffleDraw takes back the latest draw.
type UndoRaffleDraw struct {
	Was raffle.Number `json:"was" doc:"The latest ticket drawn."`
}

// ShowRaffle says whether the raffle has the big screen.
type ShowRaffle struct {
	On bool `json:"on,omitzero"`
}

// ShowFunds says what the big screen tells of the money.
type ShowFunds struct {
	ledger.Shown
}

func (AddRaffleTickets) Type() record.Type    { return "add-raffle-tickets" }
func (RemoveRaffleTickets) Type() record.Type { return "remove-raffle-tickets" }
func (DrawRaffle) Type() record.Type          { return "draw-raffle" }
func (UndoRaffleDraw) Type() record.Type      { return "undo-raffle-draw" }
func (ShowRaffle) Type() record.Type          { return "show-raffle" }
func (ShowFunds) Type() record.Type           { return "show-funds" }

func (c AddRaffleTickets) run(t *Tx) error    { return t.putRaffle(t.Books.Raffle.Add(c.Run)) }
func (c RemoveRaffleTickets) run(t *Tx) error { return t.putRaffle(t.Books.Raffle.Remove(c.First)) }

func (c DrawRaffle) run(t *Tx) error {
	r := t.Books.Raffle
	r.Showing = true
	switch {
	case r.Latest().Ticket != c.Was:
		return refusal.Stale.Say("A ticket has just been drawn, or put back. Please look again.")
	case c.Again:
		return t.putRaffle(r.Redraw(t.env.IntN))
	}
	return t.putRaffle(r.Draw(c.Prize, t.env.IntN))
}

func (c UndoRaffleDraw) run(t *Tx) error {
	if t.Books.Raffle.Latest().Ticket != c.Was {
		return refusal.Stale.Say("That is no longer the latest ticket drawn.")
	}
	return t.putRaffle(t.Books.Raffle.Undo())
}

func (c ShowRaffle) run(t *Tx) error {
	r := t.Books.Raffle
	r.Showing = c.On
	return t.putRaffle(r, nil)
}

func (t *Tx) putRaffle(r raffle.Raffle, err error) error {
	if err == nil {
		t.editBooks().Raffle = r
	}
	return err
}

// A progress is how far play has got. When it changes, the room needs the big screen.
type progress struct {
	rounds            int
	picking, finished bool
}

func (s *State) progress() progress {
	return progress{len(s.Game.Rounds), s.Game.Picking != nil, s.Game.Finished()}
}

func (t *Tx) putRaffleAwayAfter(was progress) {
	if t.progress() != was {
		t.putRaffleAway()
	}
}

func (t *Tx) putRaffleAway() {
	if t.Books.Raffle.Showing {
		t.editBooks().Raffle.Showing = false
	}
}

func (c ShowFunds) run(t *Tx) error {
	t.editBooks().Shown = c.Shown
	return nil
}
