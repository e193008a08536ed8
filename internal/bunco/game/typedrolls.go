package game

import (
	"slices"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// Rolls enters many typed rolls of the current round at once, or none of them.
type Rolls struct {
	Rolls []NamedRoll `json:"rolls"`
	Seen
}

// A NamedRoll is three dice and who threw them. A ghost's partner may be named in its place.
type NamedRoll struct {
	Player record.ID    `json:"player"`
	Dice   [3]dice.Face `json:"dice"`
}

func (Rolls) Type() record.Type { return "rolls" }

func (a Rolls) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	if err := s.hostInPlay(by); err != nil {
		return nil, err
	}
	tried, err := s.TryRolls(a.Rolls)
	if err != nil {
		return nil, err
	}
	var facts []record.Fact
	version := 0
	for _, t := range tried {
		facts, version = append(facts, t.Roll), max(version, s.Current().Table(t.Table).Version)
	}
	return facts, a.checkSince(version, s.Version())
}

// A Tried is how one of some rolls would be taken.
type Tried struct {
	Throw
	Index  int          // in the list as it was given
	Totals [2]int       // its table's points after it
	Seats  record.Seats // that those go by. A first roll can turn them, and so swap the teams
	Rings  bool         // it rings the bell while another table is still playing
}

// A RollError says which of some rolls cannot be taken.
type RollError struct {
	Index int
	Err   error
}

func (e *RollError) Error() string { return e.Err.Error() }
func (e *RollError) Unwrap() error { return e.Err }

// TryRolls plays rolls on a copy of the round, and returns them in the order to
// save them. A roll that would ring the bell goes last, with the rest of its
// table's: the other tables rolled theirs before they heard it.
func (s *State) TryRolls(rolls []NamedRoll) ([]Tried, error) {
	if s.Dice != rules.Typed {
		return nil, refusal.WrongDice.Say("Rolls are typed only in an event with typed dice.")
	}
	r, err := s.current()
	if err != nil {
		return nil, err
	}
	trial := trial{State: s, round: r.copy()}
	var held []int
	holding := map[*Table]bool{}
	for i, roll := range rolls {
		if t := trial.round.TableOf(roll.Player); t != nil && (holding[t] || s.WouldRing(trial.round, t, roll.Dice)) {
			held, holding[t] = append(held, i), true
		} else if err := trial.roll(i, roll); err != nil {
			return nil, &RollError{i, err}
		}
	}
	for _, i := range held {
		if err := trial.roll(i, rolls[i]); err != nil {
			return nil, &RollError{i, err}
		}
	}
	return trial.tried, nil
}

// WouldRing reports whether a roll at a table would stop others that are still playing.
func (s *State) WouldRing(r *Round, t *Table, faces [3]dice.Face) bool {
	score := s.Rules.Score(r.Target, faces)
	return s.rollRings(t, t.Points[record.TeamOf(t.Turn)]+score.Points, score.Mark) &&
		slices.ContainsFunc(r.Tables, func(other *Table) bool { return other.Number != t.Number && other.Stage == Open })
}

type trial struct {
	*State
	round *Round
	tried []Tried
}

func (tr *trial) roll(index int, named NamedRoll) error {
	t := tr.round.TableOf(named.Player)
	if t == nil {
		_, err := tr.seatOf(named.Player)
		return err
	}
	f := record.Roll{Table: t.Number, Player: named.Player, Dice: named.Dice, By: record.ByHost}
	if t.TurnKnown() && tr.isGhost(t.Holder()) && t.Seats.PartnerOf(named.Player) == t.Holder() {
		f.Player = t.Holder()
	}
	rings := tr.WouldRing(tr.round, t, f.Dice)
	if err := tr.State.roll(tr.round, f, stamp{seq: tr.Version() + 1}); err != nil {
		return err
	}
	tr.tried = append(tr.tried, Tried{t.Recent[len(t.Recent)-1], index, t.Points, t.Seats, rings})
	return nil
}

// copy returns a round that can be rolled in without changing this one.
func (r *Round) copy() *Round {
	c := *r
	c.Tables, c.tableOf = nil, map[record.ID]*Table{}
	for _, original := range r.Tables {
		t := *original
		t.Marks, t.Recent = slices.Clone(t.Marks), slices.Clone(t.Recent)
		c.Tables = append(c.Tables, &t)
		for _, id := range t.Seats {
			c.tableOf[id] = &t
		}
	}
	return &c
}
