package odds

import (
	"math"
	"math/rand/v2"
	"testing"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/rules"
)

const slowest = `{"goal":100,"wipeout":true,"bunco_points":1,"triple_points":0}`

// oddRules are changes to the classic game.
var oddRules = map[string]string{
	"one point":       `{"goal":1}`,
	"wipe-outs":       `{"wipeout":true,"goal":40}`,
	"empty triples":   `{"triple_points":0,"goal":7}`,
	"passing triples": `{"triple_points":30,"triple_keeps_turn":false,"bunco_points":2}`,
	"mostly ones":     `{"wipeout":true,"goal":60,"target_order":[1,1,4],"rounds":4}`,
	"big pairs":       `{"pair_points":5,"bunco_points":10}`,
	"low triples":     `{"low_triple_points":0,"triple_points":25,"wipeout":true,"target_order":[2,6,5]}`,
	"slowest":         slowest,
}

func classicWith(t testing.TB, changes string) rules.Rules {
	t.Helper()
	r, err := rules.Classic().With([]byte(changes))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (r Race) figures() [4]float64 {
	return [4]float64{r.RollsPerRound, r.TurnsPerRound, r.EndsOnBunco, r.FirstTeamWins}
}

func wantRace(t *testing.T, got Race, want [4]float64, within float64) {
	t.Helper()
	for i, figure := range got.figures() {
		if !(math.Abs(figure-want[i]) <= within) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
}

func randomFace(rng *rand.Rand) dice.Face { return dice.Face(rng.IntN(6) + 1) }

// playRace rolls one race, sharing only Score with the code under test.
func playRace(r *rules.Rules, target dice.Face, rng *rand.Rand) Race {
	race := Race{TurnsPerRound: 1}
	var points [2]int
	for team := 0; ; {
		score := r.Score(target, [3]dice.Face{randomFace(rng), randomFace(rng), randomFace(rng)})
		race.RollsPerRound++
		points[team] += score.Points
		if score.Mark == rules.Wipeout {
			points[team] = 0
		}
		if points[team] >= r.Goal {
			if score.Mark == rules.Bunco {
				race.EndsOnBunco = 1
			}
			race.FirstTeamWins = float64(1 - team)
			return race
		}
		if !score.KeepsTurn {
			team = 1 - team
			race.TurnsPerRound++
		}
	}
}

func TestPresets(t *testing.T) {
	wantRace(t, Of(rules.Hall()), [4]float64{47.9808, 27.6560, 0.2221, 0.5176}, 0.00005)
	wantRace(t, Of(rules.Forum()), [4]float64{36.0145, 21.4382, 0.1667, 0.5167}, 0.00005)
	wantRace(t, Of(rules.Classic()), [4]float64{49.8598, 28.6999, 0.2308, 0.5177}, 0.00005)
}

func TestARaceToOnePointHasAClosedForm(t *testing.T) {
	// Of 216 rolls, 91 show the target and win, 5 are empty triples, and 120 pass the dice.
	wantRace(t, Of(classicWith(t, `{"goal":1,"triple_points":0}`)), [4]float64{216.0 / 91, 211.0 / 91, 1.0 / 91, 211.0 / 331}, 1e-12)
}

func TestOddRulesAgreeWithSimulation(t *testing.T) {
	const races = 24_000
	for name, changes := range oddRules {
		t.Run(name, func(t *testing.T) {
			r, rng := classicWith(t, changes), rand.New(rand.NewPCG(1, 2))
			var sum, squares [4]float64
			for n := range races {
				for i, figure := range playRace(&r, r.TargetOrder[n%r.Rounds%len(r.TargetOrder)], rng).figures() {
					sum[i] += figure
					squares[i] += figure * figure
				}
			}
			for i, exact := range Of(r).figures() {
				mean := sum[i] / races
				if noise := math.Sqrt((squares[i]/races - mean*mean) / races); !(math.Abs(exact-mean) <= 4*noise) {
					t.Errorf("figure %d is %g, but simulated %g ± %g", i, exact, mean, noise)
				}
			}
		})
	}
}

func TestCountingByTurnsAndByRollsAgree(t *testing.T) {
	for name, changes := range oddRules {
		r := classicWith(t, changes)
		throws := throwsFor(&r, 2)
		race, _ := byTurns(throws, r.Goal)
		if rolls := byRolls(throws, r.Goal).going.length(exactly).mean; !(math.Abs(rolls/race.RollsPerRound-1) < 1e-6) {
			t.Errorf("%s: %g rolls one way and %g the other", name, rolls, race.RollsPerRound)
		}
	}
}

func TestDrawnTargetsIgnoreTheOrder(t *testing.T) {
	allSix := Of(classicWith(t, `{"wipeout":true}`)).figures()
	wantRace(t, Of(classicWith(t, `{"wipeout":true,"target":"drawn-each-game","target_order":[1],"rounds":2}`)), allSix, 1e-12)
	// Nobody can be wiped out while rolling for 1s.
	wantRace(t, Of(classicWith(t, `{"wipeout":true,"rounds":1}`)), Of(rules.Classic()).figures(), 1e-12)
}

func BenchmarkOdds(b *testing.B) {
	for name, changes := range map[string]string{"classic": `{}`, "slowest": slowest} {
		r := classicWith(b, changes)
		b.Run("Of/"+name, func(b *testing.B) {
			for b.Loop() {
				Of(r)
			}
		})
		b.Run("LengthOf/"+name, func(b *testing.B) {
			for b.Loop() {
				LengthOf(r, rules.Tallied, false, 3)
			}
		})
	}
}
