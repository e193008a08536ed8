package odds

import (
	"fmt"
	"time"

	"bunco/internal/bunco/rules"
)

// usualTables is the twelve players of most clubs.
const usualTables = 3

// quickestTurn is about what a turn takes online, with everyone watching.
const quickestTurn = 5 * time.Second

// A pace is what we assume of people. Unlike the dice, none of it is exact.
type pace struct {
	step    time.Duration // a roll or, by post, a whole turn
	stepIs  string
	change  time.Duration // between the rounds of a game
	picking time.Duration // before every round
	rest    time.Duration // between games
}

func paceOf(r *rules.Rules, kind rules.Dice, byPost bool) pace {
	var p pace
	switch {
	case byPost:
		p = postalPace(r, kind)
	case kind == rules.Rolled:
		p = pace{max(3*time.Second, r.RollGap.Std()), "a roll online", 10 * time.Second, 15 * time.Second, 5 * time.Minute}
	case kind == rules.Typed:
		p = pace{6 * time.Second, "to roll and type in the dice", 90 * time.Second, 30 * time.Second, 10 * time.Minute}
	default:
		p = pace{4 * time.Second, "a roll with real dice", 90 * time.Second, 30 * time.Second, 10 * time.Minute}
	}
	if r.Partners != rules.Chosen {
		p.picking = 0
	}
	return p
}

func postalPace(r *rules.Rules, kind rules.Dice) pace {
	allowed := r.TurnTime.Std()
	if allowed == 0 || allowed < time.Hour && r.MissedTurns == 0 {
		// No clock, or a party's: neither says how often people look in.
		allowed = day
	}
	p := pace{step: max(allowed/4, quickestTurn), stepIs: "a turn", picking: allowed / 2, rest: allowed}
	if kind != rules.Rolled {
		p.change = allowed / 4 // only the host can open the next round
	} else if r.RollGap > 0 {
		race := Of(*r)
		gaps := duration(r.RollGap.Std().Seconds() * race.RollsPerRound / race.TurnsPerRound)
		if gaps > 2*time.Minute {
			gaps = gaps.Round(time.Minute)
		}
		p.step = max(p.step, gaps)
	}
	return p
}

// waits is all of an event's time that is not spent rolling, in seconds.
func (p pace) waits(r *rules.Rules, tables int) float64 {
	picks := r.TotalRounds()
	if tables == 1 && r.HeadKeepsPartners {
		picks = 1
	}
	return p.change.Seconds()*float64(r.TotalRounds()-r.Games) +
		p.picking.Seconds()*float64(picks) +
		p.rest.Seconds()*float64(r.Games-1)
}

// words names each assumption that counts under these rules.
func (p pace) words(r *rules.Rules, tables int) string {
	var parts []string
	add := func(counts bool, format string, d time.Duration) {
		if counts && d > 0 {
			parts = append(parts, fmt.Sprintf(format, rules.Duration(d).Words()))
		}
	}
	if r.RoundEnds == rules.AnyTable || r.RoundEnds == rules.EachTable || r.BuncoRingsBell {
		parts = append(parts, rules.Count(tables, "table"))
	}
	add(timed(r), "%s a round", r.RoundTime.Std())
	add(!timed(r) || r.EveryoneRolls, "%s "+p.stepIs, p.step)
	add(!timed(r), "at most %s a round", r.RoundTime.Std())
	between := "%s to change tables"
	if tables == 1 || r.Movement == rules.Stay {
		between = "%s between rounds"
	}
	add(r.Rounds > 1, between, p.change)
	add(true, "%s to pick partners", p.picking)
	add(r.Games > 1, "a break of %s between games", p.rest)
	return "This assumes " + rules.List(parts, "and") + "."
}
