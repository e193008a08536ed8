package rules

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"bunco/internal/bunco/dice"
)

// Questions has one for every setting but the prizes, in the order that they are
// asked. Those that have no effect, with this kind of dice, are marked Moot.
func (r *Rules) Questions(kind Dice) []Question {
	return slices.Concat(
		r.firstQuestions(), about(Moving, r.movingQuestions()), about(Scoring, r.scoringQuestions()),
		about(TheBell, r.bellQuestions()), about(Seats, r.seatQuestions()), about(Winning, r.prizeQuestions()),
		about(Clock, r.clockQuestions(kind)), about(OwnWords, r.wordQuestions()),
	)
}

func (r *Rules) firstQuestions() []Question {
	const m, h = time.Minute, time.Hour
	triple := count("triple_points", "Points for three of another number", "points").
		like(r.tripleExample(!r.hasHighTriples())).when(r.hasHighTriples() || r.LowTriplePoints == nil)
	low := count("low_triple_points", "Points for three of a lower number", "points").
		like(r.tripleExample(true)).when(r.hasLowTriples() && (r.hasHighTriples() || r.LowTriplePoints != nil))
	low.Kind, low.Hint = NumberOrNone, "Leave it empty to score it like any other triple."
	if !triple.Moot {
		low.Topic = Scoring
	}
	// A club without triples needs this answer as well as the 0.
	again := choose("triple_keeps_turn", "After three of another number", "true", "You roll again", "false", "The dice pass")
	if high, _ := r.triplePoints(); high > 0 {
		again.Topic = Scoring
	}

	timerAlone := "When a timer rings"
	if r.BuncoRingsBell {
		timerAlone = "On a " + r.Called + " or a timer"
	}
	timer := times("round_time", "A timer rings the bell after", "There is no timer", r.RoundTime, 2*m, 3*m, 4*m, 5*m, 10*m, 24*h, 72*h)
	if r.RoundEnds != Timer && r.RoundTime == 0 {
		timer.Topic = TheBell
	}
	goal := strconv.Itoa(r.Goal)
	return []Question{
		count("games", "How many games?", ""),
		count("rounds", "Rounds in each game", ""),
		triple, low, again,
		choose("round_ends", "When does a round end?", "head-table", "Head table reaches "+goal, "any-table", "Any table reaches "+goal,
			"each-table", "Each table plays to "+goal, "timer", timerAlone),
		timer,
	}
}

func (r *Rules) movingQuestions() []Question {
	groups := choose("group_tables", "Does a big room move in groups?", "0", "No, all as one room")
	for _, size := range slices.Compact(slices.Sorted(slices.Values([]int{2, 3, 4, 5, 6, 7, 8, 10, max(r.GroupTables, 2)}))) {
		groups.Choices = append(groups.Choices, Choice{strconv.Itoa(size), fmt.Sprintf("In groups of %d tables", size)})
	}
	return []Question{
		choose("movement", "Who moves after a round?", "ladder", "Winners up, losers down", "drop", "Winners up, head table’s losers to the last",
			"ring-down", "Winners move towards table 1", "ring-up", "Winners move away from table 1",
			"losers-down", "Losers move, winners stay", "stay", "Everyone stays").when(r.TotalRounds() > 1),
		choose("head_keeps_partners", "Partners at the head table", "false", "Change, like everyone’s", "true", "Stay together").when(r.TotalRounds() > 1),
		groups.when(r.groupsMatter()),
	}
}

func (r *Rules) scoringQuestions() []Question {
	_, t := r.targetRange()
	bear := choose("bear", "Who takes the Bear?", "bunco", "Whoever rolls a "+r.Called, "triple", "Whoever rolls a triple")
	if r.plays(Wipeout) || r.Bear == Wipeout {
		bear.Choices = append(bear.Choices, Choice{"wipeout", "Whoever wipes out"})
	}
	bear.Choices = append(bear.Choices, Choice{"off", "We play without it"})
	bear.Hint = "It is the toy that goes round the room."
	return []Question{
		choose("target", "The number to roll for", "in-order", "Goes in order", "drawn-each-round", "Is drawn for each round", "drawn-each-game", "Is drawn for each game"),
		Question{Key: "target_order", Label: "The order of the numbers", Kind: Faces, Hint: "To roll for 6s all night, put just 6."}.when(r.Target == InOrder),
		count("bunco_points", "Points for a "+r.Called, "points").like(Example{[3]dice.Face{t, t, t}, t}),
		count("pair_points", "Points for two of the number", "points").like(Example{[3]dice.Face{t, t, (t+1)%6 + 1}, t}),
		choose("wipeout", "Three 1s", "false", "Are like any other triple", "true", "Wipe out your points").like(Example{[3]dice.Face{1, 1, 1}, t}).when(t > 1),
		bear,
	}
}

func (r *Rules) tripleExample(low bool) Example {
	lowest, highest := r.targetRange()
	face, target := max(lowest+1, 5), lowest
	if low {
		face, target = min(highest-1, 2), highest
	}
	return Example{[3]dice.Face{face, face, face}, target}
}

func (r *Rules) bellQuestions() []Question {
	return []Question{
		choose("everyone_rolls", "If someone has not had a turn yet", "false", "The round ends anyway", "true", "They get their turn first"),
		choose("bunco_rings_bell", "Does any "+r.Called+" end the round?", "false", "No", "true", "Yes, it rings the bell").when(!r.buncoAlwaysRings()),
		choose("after_bell", "If you are rolling at the bell", "finish-turn", "You finish your turn", "stop", "You stop at once").when(r.hasBell()),
		choose("tie", "If a table’s scores are level", "lap", "One more turn each", "sudden-death", "The next score wins", "high-die", "Each team throws one die").when(r.hasTies()),
		count("goal", "Points to reach", "points").when(r.RoundEnds != Timer),
		choose("cap_at_goal", fmt.Sprintf("A team that goes past %d scores", r.Goal), "false", "All its points", "true", fmt.Sprintf("Exactly %d", r.Goal)).when(r.canPassGoal()),
	}
}

func (r *Rules) seatQuestions() []Question {
	ghosts := choose("ghost_credit", "A ghost’s "+r.Called+"s go to", "partner", "Its partner", "nobody", "Nobody")
	ghosts.Hint = "A ghost fills an empty seat."
	return []Question{
		choose("seating", "First seats", "random", "Are drawn at random", "signup", "Go in sign-up order"),
		choose("partners", "Partners", "assigned", "Are given to you", "chosen", "Are picked by the players"),
		ghosts,
	}
}

func (r *Rules) prizeQuestions() []Question {
	ranked := 0
	for _, p := range r.Prizes {
		if p.For.Ranked() {
			ranked++
		}
	}
	return []Question{
		choose("one_prize_each", "One person can win", "false", "Any number of prizes", "true", "One prize only").when(ranked > 1),
		choose("must_be_present", "Someone who leaves early", "false", "Can still win", "true", "Cannot win").when(len(r.Prizes) > 0),
		{Key: "currency", Label: "Our money’s sign or name", Kind: Text},
		choose("decimals", "Amounts go down to", "2", "Cents (0.01)", "1", "Tenths (0.1)", "0", "Whole numbers"),
	}
}

func (r *Rules) clockQuestions(kind Dice) []Question {
	const s, m, h = time.Second, time.Minute, time.Hour
	return []Question{
		times("turn_time", "Time for each roll", "No limit", r.TurnTime, 10*s, 20*s, 30*s, m, h, 12*h, 24*h, 48*h).when(kind.ByRoll()),
		count("missed_turns", "Missed turns in a row that lose your seat (0 for never)", "turns").when(kind == Rolled && r.TurnTime > 0),
		times("roll_gap", "Least time between rolls", "None", r.RollGap, s, 2*s).when(kind == Rolled),
	}
}

func (r *Rules) wordQuestions() []Question {
	return []Question{
		{Key: "house_notes", Label: "Anything else for the rule sheet", Kind: Lines, Hint: "Such as “Dice off the table are rolled again.” It changes no score."},
		{Key: "called", Label: "How we spell the game", Kind: Text},
	}
}
