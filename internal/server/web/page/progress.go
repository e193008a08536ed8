package page

import (
	"fmt"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
)

// progress says in a few words where the event stands.
func (s Scene) progress() string {
	round := len(s.Game.Rounds)
	switch s.Game.Phase() {
	case game.Signup:
		return "Not started yet"
	case game.PickingPhase:
		return "Picking partners"
	case game.Between:
		if s.Game.AtBreak() {
			return fmt.Sprintf("Break after game %d", round/s.rules().Rounds)
		}
		return s.roundName(round) + " is over"
	case game.Finished:
		return "Finished"
	default:
		return s.roundName(round)
	}
}

// seatingPlan says what the guests come to: "14 playing: 4 tables, with 2 ghosts".
func (s Scene) seatingPlan() string {
	people, count := len(s.Starters()), s.Guests.Count()
	var others []string
	for _, o := range []struct {
		n    int
		what string
	}{{count.Playing - people, "not checked in"}, {count.Eating, "only eating"}, {count.Waiting, "waiting"}, {count.Maybe, "maybe"}, {count.Invited, "yet to reply"}, {count.No, "not coming"}} {
		if o.n > 0 {
			others = append(others, fmt.Sprint(o.n, " ", o.what))
		}
	}
	if len(others) == 0 {
		return tablesFor(people)
	}
	return tablesFor(people) + " Also: " + strings.Join(others, ", ") + "."
}

func tablesFor(people int) string {
	if people == 0 {
		return "Nobody is playing yet."
	}
	tables := (people + 3) / 4
	plan := fmt.Sprintf("%d playing: %s", people, rules.Count(tables, "table"))
	if ghosts := 4*tables - people; ghosts > 0 {
		plan += fmt.Sprintf(" with %s; %d more would fill them. A ghost’s partner rolls for it.", rules.Count(ghosts, "ghost"), ghosts)
	} else {
		plan += ", with every seat taken."
	}
	return plan
}

// nextStep is the label of the host's button that moves the event on, if there is one.
func (s Scene) nextStep() string {
	g := s.Game
	coming, nth := s.rules().GameOf(len(g.Rounds) + 1)
	switch phase := g.Phase(); {
	case phase == game.Signup && len(s.Starters()) > 0:
		return "Start playing"
	case phase == game.PickingPhase:
		return "Start now, without waiting for picks"
	case phase != game.Between && (g.Dice != rules.Cards || phase != game.Playing || s.lastRound()):
		return ""
	case nth == 1:
		return fmt.Sprintf("Start game %d", coming)
	default:
		return fmt.Sprintf("Start round %d", nth)
	}
}

// waitsForHost reports whether nothing will happen until the host presses on.
func (s Scene) waitsForHost() bool {
	_, opens := s.Game.NextRoundAt()
	_, assigns := s.Game.PickBy()
	ringFirst := s.Game.Dice == rules.Cards && s.Game.Started() && (s.Game.Current() == nil || s.Game.Current().Bell == 0)
	return s.nextStep() != "" && !opens && !assigns && !ringFirst
}
