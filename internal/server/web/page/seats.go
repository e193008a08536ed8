package page

import (
	"cmp"
	"fmt"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/seatplan"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// Seats puts right who really sat where, in any round.
func Seats(s Scene) (Page, error) {
	rounds := len(s.Game.Rounds)
	if s.Game.Dice != rules.Tallied || rounds == 0 {
		return Page{}, refusal.NotFound.Say("Seats can be put right once a tallied event has started.")
	}
	r := s.Game.Rounds[s.asked("round", rounds, rounds)-1]
	return Page{Title: "Who sat where", Tab: hostTab, Frame: wide, Body: s.seats(r)}, s.mustHost()
}

// Reseat seats the coming round by hand.
func Reseat(s Scene) (Page, error) {
	p := Page{Title: "Seat by hand", Tab: hostTab, Frame: wide}
	switch phase := s.Game.Phase(); {
	case phase == game.Finished || s.lastRound() || s.Game.Dice == rules.Cards && phase != game.Signup:
		return p, refusal.NotFound.Say("There are no more rounds to seat.")
	case phase == game.Playing || s.Game.OpensByItself() || phase == game.Signup && len(s.Starters()) == 0:
		p.Body, p.Changed = s.reseatLater(), s.RoomChanged()
	case s.Shown.Plan != nil:
		p.Body = s.reseat(s.Shown.Plan)
	default:
		p.Body = s.reseat(s.Proposed())
	}
	return p, s.mustHost()
}

// An option is one line of a list to choose from.
type option struct{ value, label string }

func sortOptions(options []option) []option {
	names.Sort(options, func(o option) string { return o.label })
	return options
}

func (s Scene) byName(ids []record.ID) []record.ID {
	names.Sort(ids, s.Label)
	return ids
}

func (s Scene) occupant(id record.ID) string { return cmp.Or(s.name(id), "A ghost") }

func (s Scene) seatedIn(r *game.Round) []option {
	var options []option
	for _, t := range r.Tables {
		for _, id := range t.Lineup() {
			options = append(options, option{string(id), fmt.Sprintf("%s (table %d)", s.name(id), t.Number)})
		}
	}
	return sortOptions(options)
}

func (s Scene) spotsIn(plan seatplan.Plan) []option {
	var options []option
	for i, seats := range plan {
		for seat, id := range seats {
			options = append(options, option{string(seatplan.At(i+1, seat)), fmt.Sprintf("%s (table %d)", s.occupant(id), i+1)})
		}
	}
	for _, id := range plan.Unseated(s.ForSeating()) {
		options = append(options, option{string(id), s.name(id) + " (no seat)"})
	}
	return sortOptions(options)
}

func seatsOf(r *game.Round) []record.Seats {
	var tables []record.Seats
	for _, t := range r.Tables {
		tables = append(tables, t.Lineup())
	}
	return tables
}

// findableTable is what a search for a table looks in.
func (s Scene) findableTable(table int, seats record.Seats) string {
	return fmt.Sprint("table ", table, " ", s.names(seats[:]...))
}

// A seatLine says where one person sits, for a list in order of names.
type seatLine struct {
	id, partner record.ID
	table       int
}

func (s Scene) seatLines(tables []record.Seats) []seatLine {
	var lines []seatLine
	for i, seats := range tables {
		for _, id := range seats {
			if !s.IsGhost(id) {
				lines = append(lines, seatLine{id, seats.PartnerOf(id), i + 1})
			}
		}
	}
	names.Sort(lines, func(l seatLine) string { return s.Label(l.id) })
	return lines
}

// draftedAt is the length of the record when the host began this draft.
func (s Scene) draftedAt() string {
	return cmp.Or(s.Request.PostForm.Get("drafted"), number(s.Game.Length))
}
