package verify_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/bunco/sim"
	"bunco/internal/bunco/verify"
	"bunco/internal/refusal"
)

var seed = dice.SeedFrom(1)

// play returns a record with every kind of die: targets, die-offs, rolls and tie-breaks.
func play(t *testing.T) (entries []record.Entry) {
	t.Helper()
	house := rules.Forum()
	house.Target = rules.DrawnEachRound
	_, err := sim.Play(house, 38, seed, func(e record.Entry) error {
		entries = append(entries, e)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

func text(t *testing.T, entries []record.Entry) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := record.Write(&b, entries...); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func check(text []byte) (verify.Report, error) {
	return verify.Record(func(visit func(record.Entry) error) error { return record.Read(bytes.NewReader(text), visit) })
}

func TestARealRecordPassesWithEveryDieCounted(t *testing.T) {
	entries, want := play(t), 0
	for _, e := range entries {
		switch f := e.Fact.(type) {
		case record.Roll:
			want += 3
		case record.Tiebreak:
			want += 2
		case record.Round:
			want++
			for _, throw := range slices.Concat(f.DieOffs...) {
				want += len(slices.DeleteFunc(throw[:], func(face dice.Face) bool { return face == 0 }))
			}
		}
	}
	if report, err := check(text(t, entries)); err != nil || report.Dice != want || report.Seed != seed {
		t.Errorf("got %+v, %v; want %d dice", report, err, want)
	}
}

// change edits the first entry of a type that edit accepts, and returns its line.
func change[F record.Fact](entries []record.Entry, edit func(*F) bool) int {
	for i, e := range entries {
		if f, ok := e.Fact.(F); ok && edit(&f) {
			entries[i].Fact = f
			return i + 1
		}
	}
	return 0
}

func TestOneChangedDieFailsThoughPlayStaysLegal(t *testing.T) {
	for name, forge := range map[string]func(*[]record.Entry) int{
		"a roll": func(entries *[]record.Entry) int {
			target := seed.Die(1, 0, 0)
			return change(*entries, func(f *record.Roll) bool {
				scoreless := f.Dice[0] != target && f.Dice[1] != f.Dice[2]
				for was := f.Dice[0]; f.Dice[0] == was || f.Dice[0] == target; {
					f.Dice[0] = f.Dice[0]%6 + 1
				}
				return scoreless
			})
		},
		"a tie-break": func(entries *[]record.Entry) int {
			return change(*entries, func(f *record.Tiebreak) bool {
				loser := &f.Dice[slices.Index(f.Dice[:], slices.Min(f.Dice[:]))]
				*loser--
				return loser.Valid()
			})
		},
		"a die-off": func(entries *[]record.Entry) int {
			return change(*entries, func(f *record.Round) bool {
				last := &f.DieOffs[3][0][3]
				*last = *last%6 + 1
				return true
			})
		},
		"a die-off left out": func(entries *[]record.Entry) int {
			return change(*entries, func(f *record.Round) bool {
				f.DieOffs = nil
				return true
			})
		},
		// The host ends the event before anyone rolls for the other number.
		"a target": func(entries *[]record.Entry) int {
			line := change(*entries, func(f *record.Round) bool {
				f.Target = f.Target%6 + 1
				return true
			})
			*entries = append((*entries)[:line], record.Entry{Fact: record.End{}}, record.Entry{Fact: record.Reveal{Seed: seed}})
			return line
		},
	} {
		t.Run(name, func(t *testing.T) {
			entries := play(t)
			line := forge(&entries)
			forged := text(t, entries)
			if _, err := game.Replay(bytes.NewReader(forged)); err != nil || line == 0 {
				t.Fatalf("the forgery of line %d is not legal play: %v", line, err)
			}
			_, err := check(forged)
			if at, ok := errors.AsType[*record.LineError](err); !ok || at.Line != line || !refusal.WrongDie.Is(err) {
				t.Errorf("got %v, want a wrong die on line %d", err, line)
			}
		})
	}
}

func TestARecordThatProvesNothingFails(t *testing.T) {
	other := dice.SeedFrom(2)
	whole := play(t)
	last := len(whole) - 1
	reseeded := append(slices.Clone(whole[:last]), record.Entry{Fact: record.Reveal{Seed: other}})
	withHash := func(entries []record.Entry, hash string) []record.Entry {
		entries = slices.Clone(entries)
		change(entries, func(f *record.Event) bool {
			f.SeedHash = hash
			return true
		})
		return entries
	}
	for name, c := range map[string]struct {
		entries []record.Entry
		want    refusal.Reason
	}{
		"another seed":          {reseeded, refusal.WrongDie},
		"another seed and hash": {withHash(reseeded, other.Hash()), refusal.WrongDie},
		"another hash":          {withHash(whole, other.Hash()), refusal.WrongDie},
		"no hash":               {withHash(whole, ""), refusal.Malformed},
		"no seed":               {whole[:last], refusal.Malformed},
		"unfinished":            {whole[:last/2], refusal.NotFinished},
		"revealed early":        {append(slices.Clone(whole[:last/2]), whole[last]), refusal.NotFinished},
		"empty":                 {nil, refusal.Malformed},
	} {
		if _, err := check(text(t, c.entries)); !c.want.Is(err) {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
}
