package simulation

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
)

// planning is a whole seating plan with gaps in it, or a small change to one.
func (p *party) planning() event.Command {
	if p.oneIn(2) {
		return oneOf[event.Command](p.world,
			event.PlanMove{Player: p.anyone(), Table: p.IntN(5)}, event.PlanSwap{Player: p.anyone(), With: p.anyone()},
			event.PlanTable{Table: 1 + p.IntN(4), Remove: p.oneIn(2)})
	}
	tables := make([][]record.ID, 1+p.IntN(5))
	for _, g := range p.told.guests {
		if i := p.IntN(len(tables) + 1); i < len(tables) && len(tables[i]) < 4 {
			tables[i] = append(tables[i], g.ID)
		}
	}
	return event.PlanSeats{Tables: tables}
}

// checkSeats wants a round that is about to open to have everyone who stays put at their table.
func (p *party) checkSeats(opening record.Round) {
	before := p.disk.game.Seating()
	if before == nil {
		if p.disk.rows.Details.Seats.InUse() {
			p.seen["rounds: seated by a plan"]++
		}
		return
	}
	for i, seats := range opening.Tables {
		for _, id := range p.disk.game.StayersAt(before.Tables[i]) {
			if !slices.Contains(seats[:], id) {
				p.failf("%s stays put, and has left table %d", id, i+1)
			}
		}
	}
	if opening.Reseated {
		p.seen["rounds: reseated for someone who stays put"]++
	}
}
