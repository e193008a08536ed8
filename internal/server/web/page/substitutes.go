package page

import (
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

// unseated returns the guests who could take a seat, those waiting first.
func (s Scene) unseated() []record.ID {
	return slices.DeleteFunc(s.ForSeating(), func(id record.ID) bool { return s.Game.TableNumberOf(id) != 0 })
}

// wantSeats returns who is waiting and, while the game is paused, who lost their seat by missing turns.
func (s Scene) wantSeats() []record.ID {
	return slices.DeleteFunc(s.unseated(), func(id record.ID) bool {
		return s.Game.Player(id) != nil && (!s.Game.Paused() || !s.missedOut(id))
	})
}

// leavers returns who has given up a seat, and has most likely gone home.
func (s Scene) leavers() []record.ID {
	waiting := s.wantSeats()
	return slices.DeleteFunc(s.unseated(), func(id record.ID) bool { return s.Game.Player(id) == nil || slices.Contains(waiting, id) })
}

func (s Scene) seatedGhosts() []record.ID {
	var ghosts []record.ID
	for _, p := range s.Game.Players {
		if p.Ghost && s.Game.TableNumberOf(p.ID) != 0 {
			ghosts = append(ghosts, p.ID)
		}
	}
	return ghosts
}

// latecomers pairs the first who want a seat with the ghosts' seats.
func (s Scene) latecomers() [][2]record.ID {
	var pairs [][2]record.ID
	ghosts := s.seatedGhosts()
	ghosts = slices.DeleteFunc(ghosts, s.noRoundLeftFor)
	for i, id := range s.wantSeats() {
		if i < min(len(ghosts), 3) {
			pairs = append(pairs, [2]record.ID{id, ghosts[i]})
		}
	}
	return pairs
}

// tallying reports whether a round's score can be entered after its players have left.
func (s Scene) tallying() bool { return s.Game.Dice == rules.Tallied && s.Game.Current() != nil }

// roundOverFor reports whether the rolling has stopped where someone sits.
func (s Scene) roundOverFor(id record.ID) bool {
	r := s.Game.Current()
	return r != nil && (r.Bell != 0 && !s.Game.Dice.ByRoll() || r.TableOf(id) != nil && r.TableOf(id).Done())
}

// asksWhoGetsRound reports whether a seat's round could be either the leaver's or the substitute's.
func (s Scene) asksWhoGetsRound(seat record.ID) bool {
	return s.tallying() && !s.roundOverFor(seat) && s.playedRound(seat)
}

// movedThemselves reports whether, with cards, people have left the tables that we gave them.
func (s Scene) movedThemselves() bool {
	return s.Game.Dice == rules.Cards && len(s.Game.Rounds) > 0 && (len(s.Game.Rounds) > 1 || s.Game.Rounds[0].Bell != 0)
}

// seatOffer says where someone would take a ghost's seat, if that is known.
func (s Scene) seatOffer(id, ghost record.ID) string {
	switch {
	case s.movedThemselves():
		return "Seat " + s.name(id) + " in place of a ghost"
	case s.roundOverFor(ghost) || s.tallying() && !s.playedRound(ghost):
		return "Seat " + s.name(id) + " from the next round"
	}
	return "Seat " + s.name(id) + " at " + s.Game.AtTable(s.Game.TableNumberOf(ghost)) + ", in place of a ghost"
}

// noSeatsLeft reports whether the last round is as good as over, so that a seat would be of no use.
func (s Scene) noSeatsLeft() bool {
	return !s.inPlay() || s.lastRound() && s.Game.Current().Bell != 0
}

// noRoundLeftFor reports whether whoever took over someone's seat would never play in it.
func (s Scene) noRoundLeftFor(id record.ID) bool { return s.lastRound() && s.roundOverFor(id) }

// successor returns who has the seat that someone gave up in this round, if anyone.
func (s Scene) successor(id record.ID) record.ID {
	holder := id
	if r := s.Game.Seating(); r != nil {
		for _, sub := range r.Substitutions {
			if sub.Player == holder {
				holder = sub.With
			}
		}
	}
	if !s.Game.Seated(holder) {
		return ""
	}
	return holder
}

// playedRound reports whether the current round is on the card of someone who has a seat.
func (s Scene) playedRound(id record.ID) bool {
	return s.Game.Seated(id) && s.Game.Seating().TableOf(id).Lineup().Of(id) >= 0
}

// placeTaken tells someone who keeps a paper card how to find the seat that they took over.
func (s Scene) placeTaken(id record.ID) string {
	for _, sub := range slices.Backward(s.Game.Seating().Substitutions) {
		switch {
		case sub.With != id:
		case s.IsGhost(sub.Player):
			return "You take the place of a ghost. Look for a table with an empty chair."
		default:
			return "You take " + s.name(sub.Player) + "’s place. Ask where they were sitting."
		}
	}
	return ""
}

func (s Scene) handoverNews(h game.Handover) string {
	return s.names(h.Holders...) + " had one seat in turn, and this round is " + s.name(h.Has) + "’s."
}

// scoresAt returns the table whose score a player may keep, or 0.
func (s Scene) scoresAt(id record.ID) int {
	if t := s.Game.LeavingFrom(id); t != nil && s.Game.Picking == nil {
		return t.Number
	}
	return s.Game.TableNumberOf(id)
}
