package rules

import (
	"fmt"
	"strconv"
	"strings"
)

// A Section is one part of the rules in plain words.
type Section struct {
	Heading string
	Topic   Topic // Moving has a picture, Winning has the prizes, and OwnWords has the host's lines as typed
	Lines   []string
}

func (s *Section) say(format string, args ...any) {
	s.Lines = append(s.Lines, fmt.Sprintf(format, args...))
}

// Explain writes "How we play" from the settings themselves, so that it cannot
// disagree with the engine. It leaves out whatever has no effect.
func (r *Rules) Explain(kind Dice) []Section {
	all := []Section{
		r.explainGame(), r.explainRolling(), r.explainBell(), r.explainMoving(kind),
		r.explainGhosts(kind), r.explainClock(kind), r.explainPrizes(), r.explainNotes(),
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
	switch {
	case r.TotalRounds() == 1:
		s.say("We play a single round.")
	case r.Games == 1:
		s.say("We play one game of %d rounds.", r.Rounds)
	default:
		s.say("We play %d games of %s, with a break between games.", r.Games, Count(r.Rounds, "round"))
	}
	s.say("Four sit at each table, in two teams. Your partner sits across from you. Table 1 is the head table.")
	s.say("%s", r.targetWords())
	s.say("To start a round, all four roll one die and the highest goes first.")
	return s
}

func (r *Rules) targetWords() string {
	cycle := r.targetCycle()
	switch {
	case r.Target == InOrder && len(cycle) == 1:
		return fmt.Sprintf("The number to roll for is always %d.", cycle[0])
	case r.Target == InOrder:
		var faces []string
		for _, face := range cycle {
			faces = append(faces, strconv.Itoa(int(face)))
		}
		words := "Each round has a number to roll for. In a game the numbers are " + List(faces, "and")
		if len(cycle) < r.Rounds {
			words += ", and then they start again"
		}
		return words + "."
	case r.TotalRounds() == 1 || r.Target == DrawnEachGame && r.Games == 1:
		return "Before we start, one die is thrown to choose the number to roll for."
	case r.Target == DrawnEachRound || r.Rounds == 1:
		return "Before each round, one die is thrown to choose the number to roll for."
	default:
		return "Before each game, one die is thrown to choose the number to roll for in all its rounds."
	}
}

func (r *Rules) explainRolling() Section {
	s := Section{Heading: "Your turn"}
	if r.PairPoints == 2 {
		s.say("Roll three dice. Each die that shows the number scores 1 point for your team, and you roll again.")
	} else {
		s.say("Roll three dice. If one shows the number, your team scores 1 point. If two do, it scores %s. Either way, you roll again.", Count(r.PairPoints, "point"))
	}
	again := ", and you roll again"
	if r.buncoWinsAnywhere() || r.BuncoRingsBell && r.AfterBell == Stop {
		again = "" // the next section says how it ends the round
	}
	s.say("Three of the number is a %s! It scores %s%s.", r.Called, Count(r.BuncoPoints, "point"), again)
	if r.plays(Triple) {
		s.say("%s", r.tripleWords())
	}
	if r.plays(Wipeout) {
		unless := ""
		if lowest, _ := r.targetRange(); lowest == 1 {
			unless = ", unless we are rolling for 1s"
		}
		s.say("Three 1s is a wipe-out%s. Your team’s points for the round go back to 0, and the dice pass.", unless)
	}
	s.say("Any other roll scores nothing, and the dice pass to your left.")
	if r.plays(r.Bear) {
		s.say("Roll a %s and you take the Bear, until someone else rolls one.", r.MarkName(r.Bear))
	}
	return s
}

func (r *Rules) tripleWords() string {
	triple := "Three of another number is a triple."
	if r.plays(Wipeout) {
		triple = "Three of another number, except 1s, is a triple."
	}
	then := "the dice pass to your left"
	if r.TripleKeepsTurn {
		then = "you roll again"
	}
	worth := func(points int) string {
		if points == 0 {
			return "nothing"
		}
		return Count(points, "point")
	}
	switch high, low := r.triplePoints(); {
	case high != low:
		return fmt.Sprintf("%s It scores %s if it is higher than the number we are rolling for, and %s if it is lower. Either way, %s.", triple, worth(high), worth(low), then)
	case high > 0:
		return fmt.Sprintf("%s It scores %s, and %s.", triple, worth(high), then)
	case r.TripleKeepsTurn:
		return triple + " It scores nothing, but you roll again."
	default:
		return triple + " It goes on your card, but scores nothing, and the dice pass to your left."
	}
}

func (r *Rules) explainBell() Section {
	s := Section{Heading: "The end of a round"}
	s.say("%s", r.raceWords())
	if r.CapAtGoal && r.canPassGoal() {
		where := "The"
		if r.RoundEnds == HeadTable {
			where = "At the head table, the"
		}
		s.say("%s roll that gets a team to %d counts only up to %[2]d.", where, r.Goal)
	}
	if r.RoundEnds != Timer && r.BuncoRingsBell && !r.buncoAlwaysRings() {
		s.say("A %s at any table is scored, and then rings the bell for everyone.", r.Called)
	}
	if r.RoundEnds != Timer && r.RoundTime > 0 {
		s.say("If the round is still going after %s, the bell rings for everyone.", r.RoundTime.Words())
	}
	switch {
	case !r.hasBell():
	case r.AfterBell == FinishTurn:
		s.say("If you are in the middle of your turn at the bell, finish it.")
	default:
		s.say("At the bell you stop, even in the middle of a turn.")
	}
	if r.EveryoneRolls {
		s.say("%s", r.owedTurnWords())
	}
	if r.hasTies() {
		s.say("Then the higher score at each table wins. If the scores are level, %s", r.TieWords())
	}
	return s
}

func (r *Rules) raceWords() string {
	goal, wins := Count(r.Goal, "point"), "it wins"
	if r.EveryoneRolls {
		wins = "its turn ends" // it may yet be caught
	}
	switch r.RoundEnds {
	case HeadTable:
		return fmt.Sprintf("When a team at the head table reaches %s, %s and the bell rings for everyone. Other tables score all they can until then.", goal, wins)
	case AnyTable:
		return fmt.Sprintf("When a team at any table reaches %s, %s and the bell rings for everyone.", goal, wins)
	case EachTable:
		return fmt.Sprintf("Each table plays its own race. When a team reaches %s, %s.", goal, wins)
	default:
		return r.timerWords()
	}
}

func (r *Rules) timerWords() string {
	const open = "Every table scores all it can until the bell rings"
	switch {
	case r.BuncoRingsBell && r.RoundTime > 0:
		return fmt.Sprintf("%s: when anyone scores a %s, or after %s if nobody has.", open, r.Called, r.RoundTime.Words())
	case r.BuncoRingsBell:
		return fmt.Sprintf("%s, which is when anyone scores a %s.", open, r.Called)
	case r.RoundTime > 0:
		return fmt.Sprintf("%s, after %s.", open, r.RoundTime.Words())
	}
	return open + "."
}

func (r *Rules) owedTurnWords() string {
	const owed = "Before your table is done, anyone there who has not rolled in this round gets one whole turn."
	if r.RoundEnds == Timer {
		return owed + " Those points count."
	}
	return fmt.Sprintf("%s Those points count in full, so a team that reached %d can still be caught.", owed, r.Goal)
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

func (r *Rules) explainMoving(kind Dice) Section {
	s := Section{Heading: "Tables and partners", Topic: Moving}
	if r.Seating == Signup {
		s.say("The first to sign up start at the head table, the next at table 2, and so on.")
	} else {
		s.say("Seats for the first round are drawn at random.")
	}
	if r.TotalRounds() == 1 {
		if r.Partners == Chosen {
			s.say("You may pick your partner.")
		}
		return s
	}
	if size := r.GroupTables; size > 0 && r.groupsMatter() {
		s.say("The tables are in groups of %d: %s, then %s, and so on.", size, TableRun(1, size), TableRun(size+1, 2*size))
	}
	s.say("%s", r.MovementWords())
	const pick = "Before each round you may pick your partner, but never the same one twice running."
	switch {
	case r.Partners == Assigned:
		s.say("You get a new partner every round.")
	case kind == Cards:
		s.say(pick)
	default:
		s.say(pick + " The first pick settles the table.")
	}
	if r.HeadKeepsPartners {
		s.say("%s", r.keptPartnerWords())
	}
	return s
}

// TableRun names several tables in a row: "1 and 2", "4 to 6".
func TableRun(first, last int) string {
	if last == first+1 {
		return fmt.Sprintf("%d and %d", first, last)
	}
	return fmt.Sprintf("%d to %d", first, last)
}

func (r *Rules) keptPartnerWords() string {
	where := "the head table"
	if r.GroupTables > 0 {
		where = "the first table of each group"
	}
	if r.Movement == Stay {
		return "But at " + where + ", you keep your first partner to the end."
	}
	return "But at " + where + ", partners stay together: the pair that arrives plays the pair that stayed."
}

// MovementWords says where people go after a round.
func (r *Rules) MovementWords() string {
	if r.GroupTables > 0 && r.Movement != Stay {
		return fmt.Sprintf("In each group of %d tables, %s", r.GroupTables, groupMovementWords[r.Movement])
	}
	return roomMovementWords[r.Movement]
}

var roomMovementWords = map[Movement]string{
	RingUp:     "Winners move on to the next table: 1 to 2, 2 to 3, and from the last table to table 1. Losers stay.",
	RingDown:   "Winners move one table towards the head table, and from the head table to the last. Losers stay.",
	Drop:       "Winners move one table towards the head table, and losers stay. At the head table the winners stay and the losers go to the last table.",
	Ladder:     "Winners move one table towards the head table, and losers one table away from it. Winners at the head table stay, and so do losers at the last.",
	LosersDown: "Losers move on to the next table: 1 to 2, 2 to 3, and from the last table to table 1. Winners stay.",
	Stay:       "Everyone stays at their table.",
}

var groupMovementWords = map[Movement]string{
	RingUp:     "winners move on to the next table, and from the last back to the first. Losers stay.",
	RingDown:   "winners move one table towards the first, and from the first to the last. Losers stay.",
	Drop:       "winners move one table towards the first, and losers stay. At the first table the winners stay and the losers go to the last.",
	Ladder:     "winners move one table towards the first, and losers one table away from it. Winners at the first table stay, and so do losers at the last.",
	LosersDown: "losers move on to the next table, and from the last back to the first. Winners stay.",
}

func (r *Rules) explainGhosts(kind Dice) Section {
	s := Section{Heading: "Empty seats"}
	s.say("A ghost fills each empty seat. Its partner rolls for it, and its points count for the team.")
	var marks []string
	for _, m := range Marks() {
		if r.plays(m) {
			marks = append(marks, r.MarkName(m)+"s")
		}
	}
	if r.GhostCredit == ToPartner {
		s.say("A ghost’s %s go on its partner’s card.", List(marks, "and"))
	} else {
		s.say("A ghost’s %s go on nobody’s card.", List(marks, "and"))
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
		s.say("You have %s for each roll. After that your partner may roll for you, and after another %s the house does.",
			r.TurnTime.Words(), strings.TrimPrefix(r.TurnTime.Words(), "1 "))
		const replaced = "your seat goes to the first person waiting, or to a ghost."
		if r.MissedTurns == 1 {
			s.say("Miss a turn and %s", replaced)
		} else if r.MissedTurns > 1 {
			s.say("Miss %d turns in a row and %s", r.MissedTurns, replaced)
		}
	}
	if kind == Rolled && r.RollGap > 0 {
		s.say("Fast fingers gain nothing: a table’s rolls are at least %s apart.", r.RollGap.Words())
	}
	return s
}

func (r *Rules) explainNotes() Section {
	s := Section{Heading: "From your host", Topic: OwnWords}
	for line := range strings.Lines(r.HouseNotes) {
		if line = strings.TrimSpace(line); line != "" {
			s.Lines = append(s.Lines, line)
		}
	}
	return s
}
