// Package odds works out, without simulating, how a race to the goal goes and
// how long an event is likely to take.
package odds

import "bunco/internal/bunco/rules"

// A Race is what to expect of one table playing to the goal, with no bell to stop it.
type Race struct {
	RollsPerRound float64 `json:"rolls_per_round"`
	TurnsPerRound float64 `json:"turns_per_round"` // the last turn counts
	EndsOnBunco   float64 `json:"ends_on_bunco"`
	FirstTeamWins float64 `json:"first_team_wins"` // the first roller's
}

// Of returns the figures for one race, averaged over a game's targets.
func Of(r rules.Rules) Race {
	races := perTarget(&r, func(throws []throw) Race {
		race, _ := byTurns(throws, r.Goal)
		return race
	})
	var mean Race
	n := float64(len(races))
	for _, race := range races {
		mean.RollsPerRound += race.RollsPerRound / n
		mean.TurnsPerRound += race.TurnsPerRound / n
		mean.EndsOnBunco += race.EndsOnBunco / n
		mean.FirstTeamWins += race.FirstTeamWins / n
	}
	return mean
}

// byTurns follows a race turn by turn. Neither team's dice touch the other's
// points, so one team playing alone tells all: a turn of the race happens if
// both have so far fallen short. Wipe-outs leave a race with no longest length,
// so it stops when what is left is too small for a float64 to add.
func byTurns(throws []throw, goal int) (Race, curve) {
	const negligible = 1e-18
	var race Race
	var going curve
	points := make([]float64, goal)
	points[0] = 1
	for short := 1.0; short*short > negligible; {
		t := takeTurn(throws, points)
		// The second team's rival has had one turn more than the first team's has.
		both := short + t.short
		going = append(going, short*short, short*t.short)
		race.TurnsPerRound += short * both
		race.RollsPerRound += t.rolls * both
		race.EndsOnBunco += t.winsOnBunco * both
		race.FirstTeamWins += t.wins * short
		points, short = t.points, t.short
	}
	return race, going
}

// A turn is what one more turn does for a team that plays alone.
type turn struct {
	points      []float64 // the chance of each score below the goal, afterwards
	short       float64   // their sum
	rolls       float64
	wins        float64
	winsOnBunco float64
}

// takeTurn plays a whole turn from every score at once. It uses up holding.
func takeTurn(throws []throw, holding []float64) turn {
	// A triple worth nothing that keeps the dice only repeats the roll: a geometric series.
	moves := 1.0
	for _, th := range throws {
		if th.KeepsTurn && th.Points == 0 {
			moves -= th.chance
		}
	}
	t := turn{points: make([]float64, len(holding))}
	for from := range holding {
		rolls := holding[from] / moves
		t.rolls += rolls
		for _, th := range throws {
			chance := rolls * th.chance
			switch to := th.after(from); {
			case to >= len(holding):
				t.wins += chance
				if th.Mark == rules.Bunco {
					t.winsOnBunco += chance
				}
			case !th.KeepsTurn:
				t.points[to] += chance
				t.short += chance
			case to > from:
				holding[to] += chance
			}
		}
	}
	return t
}
