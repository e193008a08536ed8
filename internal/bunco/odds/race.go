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

	// What two settings then do to a table that plays alone. Each is 0 without its setting.
	CutByBunco float64 `json:"cut_by_bunco,omitzero"` // a Bunco rings the bell short of the goal
	OwedTurns  float64 `json:"owed_turns,omitzero"`
}

// Of returns the figures for one race, averaged over a game's targets.
func Of(r rules.Rules) Race {
	races := perTarget(&r, func(throws []throw) Race { return raceOf(&r, throws) })
	var mean Race
	n := float64(len(races))
	for _, race := range races {
		mean.RollsPerRound += race.RollsPerRound / n
		mean.TurnsPerRound += race.TurnsPerRound / n
		mean.EndsOnBunco += race.EndsOnBunco / n
		mean.FirstTeamWins += race.FirstTeamWins / n
		mean.CutByBunco += race.CutByBunco / n
		mean.OwedTurns += race.OwedTurns / n
	}
	return mean
}

func raceOf(r *rules.Rules, throws []throw) Race {
	race, table := byTurns(throws, r.Goal)
	if r.BuncoRingsBell {
		var cut Race
		cut, table = byTurns(withBell(r, throws), r.Goal)
		race.CutByBunco = cut.CutByBunco
	}
	if r.EveryoneRolls {
		for seat := range seats {
			race.OwedTurns += 1 - table.going.at(seat)
		}
	}
	return race
}

// byTurns follows a race turn by turn. Neither team's dice touch the other's
// points, so one team playing alone tells all: a turn of the race happens if
// both have so far fallen short. Wipe-outs leave a race with no longest length,
// so it stops when what is left is too small for a float64 to add.
func byTurns(throws []throw, goal int) (Race, course) {
	const negligible = 1e-18
	var race Race
	var c course
	points := make([]float64, goal)
	points[0] = 1
	for short := 1.0; short*short > negligible; {
		t := takeTurn(throws, points)
		// The second team's rival has had one turn more than the first team's has.
		both := short + t.short
		c.going = append(c.going, short*short, short*t.short)
		c.rings = append(c.rings, t.rings*short, t.rings*t.short)
		race.TurnsPerRound += short * both
		race.RollsPerRound += t.rolls * both
		race.EndsOnBunco += t.winsOnBunco * both
		race.FirstTeamWins += t.wins * short
		race.CutByBunco += t.cut * both
		points, short = t.points, t.short
	}
	return race, c
}

// A turn is what one more turn does for a team that plays alone.
type turn struct {
	points      []float64 // the chance of each score below the goal, afterwards
	short       float64   // their sum
	rolls       float64
	wins        float64
	winsOnBunco float64
	rings       float64 // a throw rings the bell
	cut         float64 // and does so short of the goal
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
			if th.rings {
				t.rings += chance
			}
			switch to := th.after(from); {
			case to >= len(holding):
				t.wins += chance
				if th.Mark == rules.Bunco {
					t.winsOnBunco += chance
				}
			case th.rings:
				t.cut += chance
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
