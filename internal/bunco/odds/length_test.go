package odds

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/rules"
)

// playEvent is the length of one simulated event, in seconds.
func playEvent(r *rules.Rules, byPost bool, tables int, rng *rand.Rand) float64 {
	p := paceOf(r, rules.Rolled, byPost)
	seconds := p.waits(r, tables)
	for range r.Games {
		target := randomFace(rng)
		for round := range r.Rounds {
			switch r.Target {
			case rules.InOrder:
				target = r.TargetOrder[round%len(r.TargetOrder)]
			case rules.DrawnEachRound:
				target = randomFace(rng)
			case rules.DrawnEachGame:
			}
			took, lastOwed := playRound(r, target, byPost, tables, rng)
			if r.RoundTime > 0 {
				took = min(took, r.RoundTime.Std().Seconds()/p.step.Seconds())
			}
			seconds += max(took, lastOwed) * p.step.Seconds()
		}
	}
	return seconds
}

// A table is one table's dice in a simulated round.
type table struct {
	points [2]int
	turns  int
	won    bool
}

// step plays a roll or a whole turn, and reports whether that rings the bell.
func (t *table) step(r *rules.Rules, number int, target dice.Face, wholeTurn bool, rng *rand.Rand) (rings bool) {
	for turn := t.turns; ; {
		score := r.Score(target, [3]dice.Face{randomFace(rng), randomFace(rng), randomFace(rng)})
		if t.points[turn%2] += score.Points; score.Mark == rules.Wipeout {
			t.points[turn%2] = 0
		}
		wins := !t.won && r.Races(number) && t.points[turn%2] >= r.Goal
		rings = rings || wins && r.RingsBell(number) || !t.won && r.BuncoRingsBell && score.Mark == rules.Bunco
		if t.won = t.won || wins; wins || !score.KeepsTurn {
			t.turns++
		}
		if !wholeTurn || t.turns > turn {
			return rings
		}
	}
}

// playRound has every table take its steps together. It returns the step that
// ends the round, and the one that ends the last turn that anyone is owed.
func playRound(r *rules.Rules, target dice.Face, byPost bool, n int, rng *rand.Rand) (ends, lastOwed float64) {
	tables := make([]table, n)
	for step := 1.0; ; step++ {
		owed := r.EveryoneRolls && slices.ContainsFunc(tables, func(t table) bool { return t.turns < 4 })
		if owed {
			lastOwed = step
		} else if ends > 0 {
			return ends, lastOwed
		}
		rings := false
		for i := range tables {
			rings = tables[i].step(r, i+1, target, byPost, rng) || rings
		}
		if ends == 0 && (rings || !slices.ContainsFunc(tables, func(t table) bool { return !t.won })) {
			ends = step
		}
	}
}

func TestTheRangeHoldsEightEventsInTen(t *testing.T) {
	const events, tables = 3000, 4
	for _, c := range []struct {
		changes string
		byPost  bool
	}{
		{`{}`, false},
		{`{"games":1,"partners":"chosen"}`, true},
		{`{"games":1,"rounds":1}`, false},
		{`{"games":1,"round_ends":"any-table","target":"drawn-each-round"}`, false},
		{`{"games":1,"round_ends":"each-table"}`, true},
		{`{"games":1,"round_ends":"each-table","round_time":"4m"}`, false},
		{`{"games":1,"target":"drawn-each-game","wipeout":true,"goal":60}`, false},
		{`{"games":1,"pair_points":5,"low_triple_points":0}`, false},
		{`{"games":1,"bunco_rings_bell":true,"everyone_rolls":true}`, false},
		{`{"games":1,"bunco_rings_bell":true,"everyone_rolls":true}`, true},
		{`{"games":1,"bunco_rings_bell":true,"round_ends":"each-table","bunco_points":5}`, true},
		{`{"games":1,"bunco_rings_bell":true,"round_ends":"timer"}`, true},
		{`{"games":1,"bunco_rings_bell":true,"round_ends":"timer","round_time":"4m"}`, false},
	} {
		r, rng := classicWith(t, c.changes), rand.New(rand.NewPCG(3, 4))
		l := LengthOf(r, rules.Rolled, c.byPost, tables)
		var mean, within float64
		for range events {
			took := playEvent(&r, c.byPost, tables, rng)
			mean += took / events
			if took >= l.Shortest.Seconds() && took <= l.Longest.Seconds() {
				within += 1.0 / events
			}
		}
		t.Logf("%s: %.3f within the range", c.changes, within)
		if math.Abs(mean/l.Likely.Seconds()-1) > 0.03 || math.Abs(within-0.8) > 0.05 {
			t.Errorf("%s: %+v, but simulated events took %.0fs, and %.2f were in range", c.changes, l, mean, within)
		}
	}
}

func TestATimerLeavesNothingToChance(t *testing.T) {
	r := classicWith(t, `{"round_ends":"timer","round_time":"3m","partners":"chosen"}`)
	want := 24*(3*time.Minute+30*time.Second) + 20*90*time.Second + 3*10*time.Minute
	if l := LengthOf(r, rules.Cards, false, 0); l.Likely != want || l.Shortest != want || l.Longest != want {
		t.Errorf("got %+v, want %v", l, want)
	}
}

func TestFixedTeamsPickOnlyOnce(t *testing.T) {
	r := classicWith(t, `{"round_ends":"timer","round_time":"3m","partners":"chosen","head_keeps_partners":true}`)
	if saved := LengthOf(r, rules.Tallied, false, 2).Likely - LengthOf(r, rules.Tallied, false, 1).Likely; saved != 23*30*time.Second {
		t.Errorf("one table is quicker than two by %v", saved)
	}
}

func TestPaceNamesWhatCounts(t *testing.T) {
	for _, c := range []struct {
		changes string
		kind    rules.Dice
		byPost  bool
		want    string
	}{
		{`{"roll_gap":"9s"}`, rules.Tallied, false, "4 seconds a roll with real dice, 90 seconds to change tables and a break of 10 minutes between games"},
		{`{"roll_gap":"9s","games":1}`, rules.Rolled, false, "9 seconds a roll online and 10 seconds to change tables"},
		{`{"games":1,"rounds":1,"round_ends":"any-table","round_time":"5m"}`, rules.Typed, false, "3 tables, 6 seconds to roll and type in the dice and at most 5 minutes a round"},
		{`{"games":1,"round_ends":"timer","round_time":"5m","movement":"stay"}`, rules.Cards, false, "5 minutes a round and 90 seconds between rounds"},
		{`{"games":1,"partners":"chosen"}`, rules.Rolled, true, "6 hours a turn and 12 hours to pick partners"},
		{`{"games":1,"turn_time":"8h"}`, rules.Typed, true, "2 hours a turn and 2 hours to change tables"},
		{`{"games":1,"turn_time":"1h","roll_gap":"1h"}`, rules.Rolled, true, "104 minutes a turn"},
		{`{"games":1,"turn_time":"20m","missed_turns":2}`, rules.Rolled, true, "5 minutes a turn"},
		{`{"games":1,"turn_time":"10s","missed_turns":2}`, rules.Rolled, true, "5 seconds a turn"},
		{`{"games":1,"turn_time":"20s","missed_turns":2,"roll_gap":"10s"}`, rules.Rolled, true, "17 seconds a turn"},
	} {
		if got := LengthOf(classicWith(t, c.changes), c.kind, c.byPost, 0).Pace; got != "This assumes "+c.want+"." {
			t.Errorf("%s: got %q, want %q", c.changes, got, c.want)
		}
	}
}

func TestAnyRulesHaveALengthWithinItsRange(t *testing.T) {
	times := rapid.SampledFrom([]time.Duration{0, time.Millisecond, time.Minute, day, year})
	rapid.Check(t, func(t *rapid.T) {
		r := rules.Classic()
		r.Games, r.Rounds = rapid.IntRange(1, 12).Draw(t, "games"), rapid.IntRange(1, 24).Draw(t, "rounds")
		r.Goal, r.Wipeout = rapid.IntRange(1, 40).Draw(t, "goal"), rapid.Bool().Draw(t, "wipeout")
		r.BuncoPoints, r.TriplePoints = rapid.IntRange(1, 100).Draw(t, "bunco"), rapid.IntRange(0, 100).Draw(t, "triple")
		r.RoundEnds = rapid.SampledFrom([]rules.RoundEnds{rules.HeadTable, rules.AnyTable, rules.EachTable, rules.Timer}).Draw(t, "ends")
		r.RoundTime, r.RollGap = rules.Duration(times.Draw(t, "round")), rules.Duration(times.Draw(t, "gap"))
		r.EveryoneRolls, r.BuncoRingsBell = rapid.Bool().Draw(t, "everyone rolls"), rapid.Bool().Draw(t, "a Bunco rings")
		r.PairPoints, r.LowTriplePoints = rapid.IntRange(1, 100).Draw(t, "pair"), rapid.Ptr(rapid.IntRange(0, 100), true).Draw(t, "low triple")
		r.TurnTime = rules.Duration(times.Draw(t, "turn"))
		l := LengthOf(r, rules.Rolled, rapid.Bool().Draw(t, "by post"), rapid.IntRange(0, 500).Draw(t, "tables"))
		if l.Shortest < 0 || l.Shortest > l.Likely || l.Likely > l.Longest || l.Longest > forever {
			t.Fatalf("out of order: %+v", l)
		}
	})
}

func TestWords(t *testing.T) {
	const m = time.Minute
	for want, l := range map[string][3]time.Duration{
		"About 2 hours 10 minutes, and most likely between 1 hour 50 minutes and 2 hours 30 minutes.": {131 * m, 112 * m, 148 * m},
		"About 1 hour, and most likely between 45 minutes and 1 hour 15 minutes.":                     {58 * m, 44 * m, 76 * m},
		"About 3 days, and most likely between 30 hours and 4 days.":                                  {70 * time.Hour, 30 * time.Hour, 4 * day},
		"About 5 weeks, and most likely between 20 days and 15 months.":                               {36 * day, 20 * day, 450 * day},

		"About 1 hour 40 minutes, and it may run to 1 hour 50 minutes.":    {102 * m, 96 * m, 109 * m},
		"About 1 hour 40 minutes, and it may take only 1 hour 30 minutes.": {98 * m, 91 * m, 104 * m},

		"About 2 hours.":       {120 * m, 118 * m, 122 * m},
		"About 1 minute.":      {5 * time.Second, time.Second, 20 * time.Second},
		"More than 100 years.": {forever, forever, forever},
	} {
		if got := (Length{Likely: l[0], Shortest: l[1], Longest: l[2]}).Words(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
