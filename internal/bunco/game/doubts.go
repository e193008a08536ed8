package game

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

// SheetDoubt says why a final sheet can hardly be right, or nothing. The host
// may still know better, so the engine never refuses one for this.
func (s *State) SheetDoubt(sheet record.Sheet) string {
	if !sheet.Final {
		return ""
	}
	return strings.TrimSpace(s.scoreDoubt(sheet) + " " + s.marksDoubt(sheet))
}

func (s *State) scoreDoubt(sheet record.Sheet) string {
	r := &s.Rules
	high, low := sheet.Highest(), min(sheet.Points[0], sheet.Points[1])
	onlyByRace := s.EndsOnlyByRace(sheet.Table)
	// Owed turns score after the race is won, and a wipe-out in one can empty the winner's points.
	stopsAtGoal, keepsGoal := onlyByRace && !r.EveryoneRolls, onlyByRace && (!r.EveryoneRolls || !r.Wipeout)
	switch {
	case keepsGoal && high < r.Goal:
		return fmt.Sprintf("Neither team reached %d, and this table plays until one does.", r.Goal)
	case stopsAtGoal && low >= r.Goal:
		return fmt.Sprintf("Both teams reached %d, but this table stops when the first one does.", r.Goal)
	case stopsAtGoal && r.CapAtGoal && high > r.Goal:
		return fmt.Sprintf("A team that wins the race scores exactly %d, not %d.", r.Goal, high)
	case stopsAtGoal && high >= r.Goal+r.BestRoll():
		return fmt.Sprintf("This table stops at %d, so no team can get to %d.", r.Goal, high)
	case high > s.greatRound()+len(sheet.Buncos)*r.BuncoPoints:
		return fmt.Sprintf("%d is a huge score for one round.", high)
	}
	return ""
}

func (s *State) marksDoubt(sheet record.Sheet) string {
	round, err := s.round(sheet.Round)
	if err != nil || round.Table(sheet.Table) == nil {
		return ""
	}
	seats := round.Table(sheet.Table).Lineup()
	var buncos [2]int
	for _, id := range sheet.Buncos {
		if seat := seats.Of(id); seat >= 0 {
			buncos[record.TeamOf(seat)]++
		}
	}
	return cmp.Or(s.buncoDoubt(buncos[0], sheet.Points[0]), s.buncoDoubt(buncos[1], sheet.Points[1]))
}

// EndsOnlyByRace reports whether nothing but the host stops a table short of the goal.
func (s *State) EndsOnlyByRace(table int) bool {
	alone := s.seating != nil && len(s.seating.Tables) == 1
	r := &s.Rules
	buncoCuts := r.BuncoRingsBell && (!alone || r.BuncoPoints < r.Goal)
	return r.Races(table) && r.RoundTime == 0 && !buncoCuts && (r.RoundEnds != rules.AnyTable || alone)
}

// CardDoubt is SheetDoubt for one person's totals for a game, or for the WholeNight.
func (s *State) CardDoubt(card record.Card) string {
	rounds, span := s.Rules.Rounds, "a game"
	if card.Game == WholeNight {
		rounds, span = s.Rules.TotalRounds(), "the night"
	}
	switch {
	case card.Wins+card.Losses > rounds:
		return fmt.Sprintf("That is %d wins and losses, but %s has %s.", card.Wins+card.Losses, span, rules.Count(rounds, "round"))
	case card.Points > max(rounds*s.greatRound()*3/5, s.greatRound()):
		return fmt.Sprintf("%d is a huge score for %s.", card.Points, rules.Count(rounds, "round"))
	case card.Points == 0 && !s.Rules.Prizes.Uses(rules.MostPoints) && !s.Rules.Prizes.Has(rules.FewestPoints):
		return "" // this club does not count points
	}
	return s.buncoDoubt(card.Buncos, card.Points)
}

// greatRound is more than a team scores in a round, unless a finger slipped.
func (s *State) greatRound() int {
	great := 2*s.Rules.Goal + 2*s.Rules.BestRoll()
	if s.Rules.RoundEnds == rules.Timer {
		return max(great, s.pointsIn(s.mostRolls()))
	}
	return great
}

// mostRolls is about the most that one table rolls in a round with no race.
func (s *State) mostRolls() int {
	const quickRoll, rollsPerBunco = 2 * time.Second, 6 * 6 * 6
	if s.Rules.RoundTime > 0 {
		return int(s.Rules.RoundTime.Std() / quickRoll)
	}
	return 4 * rollsPerBunco / max(s.tableCount(), 1) // four times the room's usual wait for a Bunco
}

// pointsIn returns what so many rolls score on average, for both teams together.
func (s *State) pointsIn(rolls int) int {
	const target, throws = 3, 6 * 6 * 6 // it has both low and high triples
	total := 0
	for n := range throws {
		total += s.Rules.Score(target, [3]dice.Face{dice.Face(1 + n%6), dice.Face(1 + n/6%6), dice.Face(1 + n/36)}).Points
	}
	return rolls * total / throws
}

func (s *State) buncoDoubt(buncos, points int) string {
	r := &s.Rules
	worth := buncos * r.BuncoPoints
	if points >= worth || r.Wipeout || r.CapAtGoal && points >= r.Goal {
		return ""
	}
	return fmt.Sprintf("With %s the score should be at least %d, not %d.", rules.Count(buncos, r.Called), worth, points)
}
