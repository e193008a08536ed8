package rules

import (
	"fmt"
	"strconv"
)

// A Section is one part of the rules in plain words.
type Section struct {
	Heading string
	Lines   []string
}

func (s *Section) say(format string, args ...any) {
	s.Lines = append(s.Lines, fmt.Sprintf(format, args...))
}

// Explain writes "How we play" from the settings themselves, so that it cannot
// disagree with the engine.
func (r *Rules) Explain(kind Dice) []Section {
	all := []Section{
		r.explainGame(), r.explainRolling(), r.explainBell(), r.explainMoving(),
		r.explainGhosts(kind), r.explainClock(kind), r.explainPrizes(),
	}
	var sections []Section
	for _, s := range all {
		if len(s.Lines) > 0 {
			sections = append(sections, s)
		}
	}
	return sections
}

func (r *Rules) explainGame() Section {
	s := Section{Heading: "The game"}
	if r.Games == 1 {
		s.say("We play one game of %s.", Count(r.Rounds, "round"))
	} else {
		s.say("We play %d games of %s, with a break between games.", r.Games, Count(r.Rounds, "round"))
	}
	s.say("Four sit at each table, in two teams. Your partner sits across from you. Table 1 is the head table.")
	switch r.Target {
	case InOrder:
		var order []string
		for round := range r.Rounds {
			order = append(order, strconv.Itoa(int(r.TargetOrder[round%len(r.TargetOrder)])))
		}
		s.say("Each round has a number to roll for. In a game the numbers are %s.", List(order, "and"))
	case DrawnEachRound:
		s.say("Before each round, one die is thrown to choose the number to roll for.")
	case DrawnEachGame:
		s.say("Before each game, one die is thrown to choose the number to roll for in all its rounds.")
	}
	s.say("To start a round, all four roll one die and the highest goes first.")
	return s
}

func (r *Rules) explainRolling() Section {
	s := Section{Heading: "Your turn"}
	s.say("Roll three dice. Each die that shows the number scores 1 point for your team, and you roll again.")
	s.say("Three of the number is a %s! It scores %s, and you roll again.", r.Called, Count(r.BuncoPoints, "point"))
	then := "the dice pass to your left"
	if r.TripleKeepsTurn {
		then = "you roll again"
	}
	s.say("Three of another number is a triple. It scores %s, and %s.", Count(r.TriplePoints, "point"), then)
	if r.Wipeout {
		s.say("But three 1s is a wipe-out, unless we are rolling for 1s. Your team’s points for the round go back to 0, and the dice pass.")
	}
	s.say("Any other roll scores nothing, and the dice pass to your left.")
	if r.Bear != NoMark {
		s.say("Roll a %s and you take the Bear, until someone else rolls one.", r.MarkName(r.Bear))
	}
	return s
}

func (r *Rules) explainBell() Section {
	s := Section{Heading: "The end of a round"}
	goal := Count(r.Goal, "point")
	switch r.RoundEnds {
	case HeadTable:
		s.say("When a team at the head table reaches %s, it wins and the bell rings for everyone. Other tables score all they can until then.", goal)
	case AnyTable:
		s.say("When a team at any table reaches %s, it wins and the bell rings for everyone.", goal)
	case EachTable:
		s.say("Each table plays until one of its teams reaches %s.", goal)
	case Timer:
		s.say("Every table scores all it can until the bell rings.")
	}
	if r.CapAtGoal && r.RoundEnds != Timer {
		s.say("A team that wins by reaching %d scores exactly %[1]d, however far past it the last roll went.", r.Goal)
	}
	switch {
	case r.RoundEnds == Timer && r.RoundTime > 0:
		s.say("The bell rings after %s.", r.RoundTime.Words())
	case r.RoundTime > 0:
		s.say("If the round is still going after %s, the bell rings anyway.", r.RoundTime.Words())
	}
	if r.AfterBell == FinishTurn {
		s.say("If you are in the middle of your turn at the bell, finish it. Then the higher score at your table wins.")
	} else {
		s.say("At the bell everyone stops, even in the middle of a turn. The higher score at each table wins.")
	}
	s.say("If the scores are level, %s", r.TieWords())
	return s
}

// TieWords says what a level table does, as the end of a sentence.
func (r *Rules) TieWords() string {
	switch r.Tie {
	case Lap:
		return "all four take one more turn, and again if still level."
	case SuddenDeath:
		return "play on until a roll puts one team ahead."
	default:
		return "each team throws one die and the higher wins."
	}
}

func (r *Rules) explainMoving() Section {
	s := Section{Heading: "Tables and partners"}
	if r.Seating == Signup {
		s.say("The first to sign up start at the head table, the next at table 2, and so on.")
	} else {
		s.say("Seats for the first round are drawn at random.")
	}
	s.say("%s", r.MovementWords())
	if r.Partners == Chosen {
		s.say("Before each round you may pick your partner, but never the same one twice running. The first pick settles the table.")
	} else {
		s.say("You get a new partner every round.")
	}
	return s
}

// MovementWords says where people go after a round.
func (r *Rules) MovementWords() string {
	switch r.Movement {
	case RingUp:
		return "Winners move on to the next table: 1 to 2, 2 to 3, and from the last table to table 1. Losers stay."
	case RingDown:
		return "Winners move one table towards the head table, and from the head table to the last. Losers stay."
	case Drop:
		return "Winners move one table towards the head table, and losers stay. At the head table the winners stay and the losers go to the last table."
	case Ladder:
		return "Winners move one table towards the head table, and losers one table away from it. Winners at the head table stay, and so do losers at the last."
	default:
		return "Everyone stays at their table."
	}
}

func (r *Rules) explainGhosts(kind Dice) Section {
	s := Section{Heading: "Empty seats"}
	s.say("A ghost fills each empty seat. Its partner rolls for it, and its points count for the team.")
	if r.GhostCredit == ToPartner {
		s.say("A ghost’s %ss and triples go on its partner’s card.", r.Called)
	} else {
		s.say("A ghost’s %ss and triples go on nobody’s card.", r.Called)
	}
	if kind == Rolled {
		s.say("The house rolls for a team of two ghosts.")
	}
	return s
}

func (r *Rules) explainClock(kind Dice) Section {
	s := Section{Heading: "If someone is slow"}
	switch {
	case kind == Typed && r.TurnTime > 0:
		s.say("Please roll within %s. The host can enter a roll for anyone.", r.TurnTime.Words())
	case kind != Rolled:
	case r.TurnTime == 0:
		s.say("There is no time limit on a turn. The host can roll for anyone.")
	default:
		s.say("You have %s for each roll. After that your partner may roll for you, and after another %[1]s the house does.", r.TurnTime.Words())
		if r.MissedTurns > 0 {
			s.say("Miss %s in a row and your seat goes to the first person waiting, or to a ghost.", Count(r.MissedTurns, "turn"))
		}
	}
	if kind == Rolled && r.RollGap > 0 {
		s.say("Fast fingers gain nothing: a table’s rolls are at least %s apart.", r.RollGap.Words())
	}
	return s
}
