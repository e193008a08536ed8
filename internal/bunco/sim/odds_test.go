package sim_test

import (
	"math"
	"testing"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/odds"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/bunco/sim"
)

// A sample is one figure, seen many times.
type sample struct{ n, sum, squares float64 }

func (s *sample) add(x float64) { s.n, s.sum, s.squares = s.n+1, s.sum+x, s.squares+x*x }

func (s *sample) addIf(happened bool) { s.add(map[bool]float64{true: 1}[happened]) }

// want allows four standard errors, and a share of the figure where it is only an estimate.
func (s *sample) want(t *testing.T, what string, figure, share float64) {
	t.Helper()
	mean := s.sum / s.n
	noise := math.Sqrt((s.squares/s.n - mean*mean) / s.n)
	t.Logf("%s: %.4f, and played %.4f ± %.4f", what, figure, mean, noise)
	if !(math.Abs(figure-mean) <= 4*noise+share*figure+1e-9) {
		t.Errorf("%s is too far out", what)
	}
}

// longNights plays nights of 288 rounds in which no tie takes a roll.
func longNights(t *testing.T, changes string, players, nights int, keep func(record.Entry) error, done func(*game.State)) rules.Rules {
	t.Helper()
	r := rules.Classic()
	r.Games, r.Rounds, r.Tie = 12, 24, rules.HighDie
	r, err := r.With([]byte(changes))
	if err != nil {
		t.Fatal(err)
	}
	for night := range nights {
		state, err := sim.Play(r, players, dice.SeedFrom(int64(night)), keep)
		if err != nil {
			t.Fatal(err)
		}
		done(state)
	}
	return r
}

func TestTheOddsAreTheEngines(t *testing.T) {
	const scoring = `"goal":9,"pair_points":5,"low_triple_points":1,"triple_points":9,"bunco_points":3`
	for name, changes := range map[string]string{
		"scoring":    `{` + scoring + `}`,
		"owed turns": `{` + scoring + `,"everyone_rolls":true}`,
		"both":       `{` + scoring + `,"everyone_rolls":true,"bunco_rings_bell":true}`,
	} {
		t.Run(name, func(t *testing.T) {
			var rolls, turns, onBunco, firstWins, cut, owed sample
			g, racing := game.New(record.Event{}), false
			watch := func(e record.Entry) error {
				if _, opens := e.Fact.(record.Event); opens {
					g = game.New(record.Event{})
				}
				if _, opens := e.Fact.(record.Round); opens {
					racing = true
				}
				if _, rolled := e.Fact.(record.Roll); !rolled || !racing {
					return g.Apply(e)
				}
				table := g.Current().Table(1)
				turn := table.Turns
				err := g.Apply(e)
				if racing = table.Stage == game.Open; !racing {
					rolls.add(float64(table.Rolls))
					turns.add(float64(turn + 1))
					onBunco.addIf(table.Recent[len(table.Recent)-1].Mark == rules.Bunco)
					firstWins.addIf(turn%2 == 0)
					cut.addIf(table.Points[turn%2] < g.Rules.Goal)
					owed.add(float64(len(g.Owed(table))))
				}
				return err
			}
			r := longNights(t, changes, 4, 12, watch, func(*game.State) {})
			race := odds.Of(r)
			cut.want(t, "cut by a Bunco", race.CutByBunco, 0)
			owed.want(t, "owed turns", race.OwedTurns, 0)
			if !r.BuncoRingsBell { // a race that is cut short does not show these
				rolls.want(t, "rolls", race.RollsPerRound, 0)
				turns.want(t, "turns", race.TurnsPerRound, 0)
				onBunco.want(t, "ends on a Bunco", race.EndsOnBunco, 0)
				firstWins.want(t, "the first team wins", race.FirstTeamWins, 0)
			}
		})
	}
}

func TestTheEstimatedLengthIsTheEngines(t *testing.T) {
	const tables = 4
	for name, changes := range map[string]string{
		"a Bunco or the head table": `"bunco_rings_bell":true`,
		"a Bunco or any table":      `"bunco_rings_bell":true,"round_ends":"any-table","bunco_points":1`,
		"a Bunco or each table":     `"bunco_rings_bell":true,"round_ends":"each-table"`,
		"only a Bunco":              `"bunco_rings_bell":true,"round_ends":"timer"`,
		"owed turns":                `"everyone_rolls":true,"goal":5`,
		"both":                      `"everyone_rolls":true,"bunco_rings_bell":true,"round_ends":"each-table","goal":3`,
	} {
		t.Run(name, func(t *testing.T) {
			var rolls sample
			r := longNights(t, `{"after_bell":"stop",`+changes+`}`, 4*tables, 3, discard, func(g *game.State) {
				for _, round := range g.Rounds {
					most := 0
					for _, table := range round.Tables {
						most = max(most, table.Rolls)
					}
					rolls.add(float64(most))
				}
			})
			// Twelve games of one round, less their breaks, at 4 seconds a roll.
			r.Rounds = 1
			seconds := odds.LengthOf(r, rules.Tallied, false, tables).Likely.Seconds() - 11*600
			rolls.want(t, "rolls in a round", seconds/12/4, 0.05)
		})
	}
}
