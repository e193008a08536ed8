package game

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// A Trial plays typed throws one at a time on a copy of the current round. One that is refused changes nothing.
type Trial struct {
	game  *State
	round *Round
}

// A Tried is how a roll would be taken.
type Tried struct {
	Throw
	Totals [2]int       // its table's points after it
	Seats  record.Seats // that those go by. A first roll can turn them, and so swap the teams
	Rings  bool         // it rings the bell while another table is still playing
}

// Try starts a Trial.
func (s *State) Try() (*Trial, error) {
	if s.Dice != rules.Typed {
		return nil, refusal.WrongDice.Say("Rolls are typed only in an event with typed dice.")
	}
	r, err := s.current()
	if err != nil {
		return nil, err
	}
	return &Trial{s, r.copy()}, nil
}

// Round returns the round as the throws so far leave it.
func (tr *Trial) Round() *Round { return tr.round }

// Roll plays three dice.
func (tr *Trial) Roll(named NamedRoll) (Tried, error) {
	s, t := tr.game, tr.round.TableOf(named.Player)
	if t == nil {
		_, err := s.seatOf(named.Player)
		return Tried{}, err
	}
	f := record.Roll{Table: t.Number, Player: named.Player, Dice: named.Dice, By: record.ByHost}
	if t.TurnKnown() && s.isGhost(t.Holder()) && t.Seats.PartnerOf(named.Player) == t.Holder() {
		f.Player = t.Holder()
	}
	rings := s.WouldRing(tr.round, t, f.Dice)
	if err := s.roll(tr.round, f, stamp{seq: s.Version() + 1}); err != nil {
		return Tried{}, err
	}
	return Tried{t.Recent[len(t.Recent)-1], t.Points, t.Seats, rings}, nil
}

// Tiebreak plays one die for each team.
func (tr *Trial) Tiebreak(f record.Tiebreak) error {
	if _, err := tr.round.table(f.Table); err != nil {
		return err
	}
	return tr.game.tiebreak(tr.round, f, stamp{seq: tr.game.Version() + 1})
}

// copy returns a round that can be rolled in without changing this one.
func (r *Round) copy() *Round {
	c := *r
	c.Tables, c.tableOf = nil, map[record.ID]*Table{}
	for _, original := range r.Tables {
		t := *original
		t.Marks, t.Recent, t.Tiebreaks = slices.Clone(t.Marks), slices.Clone(t.Recent), slices.Clone(t.Tiebreaks)
		c.Tables = append(c.Tables, &t)
		for _, id := range t.Seats {
			c.tableOf[id] = &t
		}
	}
	return &c
}
