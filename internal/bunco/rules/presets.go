package rules

import (
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/refusal"
)

// A Preset names a set of rules to start from.
type Preset string

// The presets.
const (
	HallPreset    Preset = "hall"
	ForumPreset   Preset = "forum"
	ClassicPreset Preset = "classic"
)

// Rules returns the preset's settings.
func (p Preset) Rules() (Rules, error) {
	switch p {
	case HallPreset:
		return Hall(), nil
	case ForumPreset:
		return Forum(), nil
	case ClassicPreset:
		return Classic(), nil
	}
	return Rules{}, refusal.BadRules.Say("preset is %q, but must be hall, forum or classic.", string(p))
}

// Classic is the World Bunco Association's game.
func Classic() Rules {
	return Rules{
		Games: 4, Rounds: 6,
		Target: InOrder, TargetOrder: []dice.Face{1, 2, 3, 4, 5, 6},
		Goal: 21, BuncoPoints: 21, TriplePoints: 5, TripleKeepsTurn: true, PairPoints: 2,
		RoundEnds: HeadTable, AfterBell: FinishTurn, Tie: Lap,
		Seating: Random, Movement: Ladder, Partners: Assigned,
		GhostCredit: ToPartner, Bear: Bunco,
		Currency: "$", Decimals: 2,
		Prizes: Prizes{prize(MostBuncos, 0), prize(MostWins, 0), prize(MostLosses, 0), prize(HoldsBear, 0)},
		Called: "Bunco",
		Pace:   Pace{TurnTime: Duration(20 * time.Second), RollGap: Duration(time.Second)},
	}
}

// Hall is the first founding sheet: a potluck evening of two long games.
func Hall() Rules {
	r := Classic()
	r.Games, r.Rounds = 2, 10
	r.Target = DrawnEachRound
	r.TriplePoints = 6
	r.AfterBell = Stop
	r.Movement = RingUp
	r.Bear = NoMark
	r.Prizes = Prizes{prize(MostPoints, 0)}
	r.Called = "Bunko"
	return r
}

// Forum is the second founding sheet: six stages, played by post.
func Forum() Rules {
	r := Classic()
	r.Games = 1
	r.TriplePoints, r.TripleKeepsTurn = 15, false
	r.CapAtGoal, r.AfterBell, r.Tie = true, Stop, HighDie
	r.Seating, r.Movement, r.Partners = Signup, Drop, Chosen
	r.GhostCredit = ToNobody
	r.Currency, r.Decimals = "B", 0
	r.Prizes = Prizes{
		prize(MostBuncos, 1500, 1200), prize(MostWins, 1000, 800), prize(MostLosses, 500, 300),
		prize(HoldsBear, 200), prize(Everyone, 500),
	}
	r.Pace = Pace{TurnTime: Duration(24 * time.Hour), MissedTurns: 2}
	return r
}

func prize(feat Feat, units ...Amount) Prize {
	for i := range units {
		units[i] *= One
	}
	return Prize{For: feat, Amounts: units}
}
