// Package verify checks every die of a finished record against its revealed
// seed. It follows docs/dice.md, and shares no dealing code with the engine.
package verify

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// A Source hands over a record's entries in order. It is called twice, since the seed comes last.
type Source func(visit func(record.Entry) error) error

// A Report is what was found to be right.
type Report struct {
	Seed  dice.Seed
	Dice  int
	Faces [6]int // how often each came up
}

// Record replays a record, and then checks its dice.
func Record(read Source) (Report, error) {
	s := game.New(record.Event{})
	switch err := read(s.Apply); {
	case err != nil:
		return Report{}, err
	case !s.Started():
		return Report{}, refusal.Malformed.Say("This record is empty.")
	case s.Dice != rules.Rolled:
		return Report{}, refusal.WrongDice.Say("This event used real dice, so there are no server dice to check.")
	case s.SeedHash == "":
		return Report{}, refusal.Malformed.Say("This record does not open with the hash of a seed, so its dice cannot be checked.")
	case !s.Finished():
		return Report{}, refusal.NotFinished.Say("This event is not finished, so its seed is still secret.")
	case s.Seed == nil:
		return Report{}, refusal.Malformed.Say("This record does not reveal its seed.")
	case s.Seed.Hash() != s.SeedHash:
		return Report{}, refusal.WrongDie.Say("The revealed seed is not the one whose hash opens the record.")
	}
	c := checker{Report: Report{Seed: *s.Seed}, rules: &s.Rules}
	err := read(c.check)
	return c.Report, err
}

type checker struct {
	Report
	rules  *rules.Rules
	round  int
	thrown []int // at each table of the round, with the target's as table 0
}

func (c *checker) next(table int) dice.Face {
	face := c.Seed.Die(c.round, table, c.thrown[table])
	c.thrown[table]++
	c.Dice++
	c.Faces[face-1]++
	return face
}

func (c *checker) check(e record.Entry) error {
	switch f := e.Fact.(type) {
	case record.Round:
		return c.checkRound(f)
	case record.Roll:
		return c.checkDice(f.Table, f.Dice[:]...)
	case record.Tiebreak:
		return c.checkDice(f.Table, f.Dice[:]...)
	}
	return nil
}

func (c *checker) checkDice(table int, shown ...dice.Face) error {
	want := make([]dice.Face, len(shown))
	for i := range want {
		want[i] = c.next(table)
	}
	if !slices.Equal(shown, want) {
		return refusal.WrongDie.Say("The record has %v, but the seed gives %v.", shown, want)
	}
	return nil
}

func (c *checker) checkRound(f record.Round) error {
	c.round, c.thrown = f.Round, make([]int, len(f.Tables)+1)
	if _, nth := c.rules.GameOf(f.Round); c.rules.Target == rules.DrawnEachRound || c.rules.Target == rules.DrawnEachGame && nth == 1 {
		if err := c.checkDice(0, f.Target); err != nil {
			return err
		}
	}
	for i, seats := range f.Tables {
		starter, throws := c.dieOff(i+1, seats)
		if starter != 0 || i >= len(f.DieOffs) || !slices.Equal(throws, f.DieOffs[i]) {
			return refusal.WrongDie.Say("At table %d the seed gives %v to see who starts, so %s starts. The record says otherwise.", i+1, throws, seats[starter])
		}
	}
	return nil
}

func (c *checker) dieOff(table int, seats record.Seats) (starter int, throws record.DieOff) {
	in := slices.SortedFunc(slices.Values([]int{0, 1, 2, 3}), func(a, b int) int { return cmp.Compare(seats[a], seats[b]) })
	for len(in) > 1 {
		var faces [4]dice.Face
		for _, seat := range in {
			faces[seat] = c.next(table)
		}
		throws = append(throws, faces)
		in = slices.DeleteFunc(in, func(seat int) bool { return faces[seat] != slices.Max(faces[:]) })
	}
	return in[0], throws
}
