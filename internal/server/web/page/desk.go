package page

import (
	"fmt"
	"slices"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

// tablesOut lists the tables that have not finished, without naming hundreds.
func (s Scene) tablesOut() string {
	const most = 12
	r := s.Game.Current()
	var out []string
	for _, t := range r.Tables {
		if !t.Done() && len(out) < most {
			out = append(out, number(t.Number))
		}
	}
	switch {
	case r.Unfinished == len(r.Tables) && r.Unfinished > 2:
		return "all " + rules.Count(r.Unfinished, "table")
	case r.Unfinished == 1:
		return "table " + out[0]
	case r.Unfinished > most:
		out = append(out, fmt.Sprintf("%d more", r.Unfinished-most))
	}
	return "tables " + rules.List(out, "and")
}

// asksForTarget reports whether the head table's real die may choose the coming number.
func (s Scene) asksForTarget() bool {
	return s.Game.Dice != rules.Rolled && s.Game.FixedTarget() == 0 && (s.Game.Picking == nil || s.Game.Picking.Target == 0)
}

// cardsDue reports whether, with cards, a game's last bell has rung.
func (s Scene) cardsDue() bool {
	r := s.Game.Current()
	return s.Game.Dice == rules.Cards && r != nil && r.Number%s.rules().Rounds == 0 && r.Bell != 0
}

// cardsMissing warns of cards that the prizes would go without.
func (s Scene) cardsMissing() string {
	if s.Game.Dice != rules.Cards || len(s.Game.Rounds) == 0 {
		return ""
	}
	played, _ := s.rules().GameOf(len(s.Game.Rounds))
	var games []string
	for game := 1; game <= played; game++ {
		if out := s.cardsOut(game); len(out) > 3 {
			games = append(games, fmt.Sprintf("%d for game %d", len(out), game))
		} else if len(out) > 0 {
			games = append(games, fmt.Sprintf("%s for game %d", s.names(out...), game))
		}
	}
	if len(games) == 0 {
		return ""
	}
	return "Cards not typed yet: " + strings.Join(games, "; ") + "."
}

// missingCardsPath is the grid of the first game that lacks a card.
func (s Scene) missingCardsPath() string {
	first := 1
	for first < s.rules().Games && len(s.cardsOut(first)) == 0 {
		first++
	}
	return s.path("entry") + "?game=" + number(first)
}

func (s Scene) endWarning() string {
	if s.Game.Dice == rules.Cards {
		if s.rules().Bear != rules.NoMark && s.Game.Bear == "" {
			return s.cardsMissing() + " Nobody has the Bear, and that can’t change once you finish."
		}
		return s.cardsMissing() + " No more rounds can be played, but you can still type and correct cards."
	}
	warning := "This can’t be undone. The prizes will go by the " + rules.Count(s.Game.RoundsDone(), "round") + " finished so far."
	if s.Game.Phase() == game.Playing {
		warning += " The round being played won’t count."
	}
	return warning
}

// missedOut reports whether someone has missed as many turns as the rules allow.
func (s Scene) missedOut(id record.ID) bool {
	p := s.Game.Player(id)
	return p != nil && s.rules().MissedTurns > 0 && p.Missed >= s.rules().MissedTurns
}

// abandoned reports whether the game paused itself, for want of anyone to play it.
func (s Scene) abandoned() bool {
	return s.Game.Paused() && slices.ContainsFunc(s.Game.Players, func(p *game.Player) bool { return s.missedOut(p.ID) && s.Game.Seated(p.ID) })
}

// unlinked returns who cannot roll because the host added them and they have no link.
func (s Scene) unlinked() []record.ID {
	var ids []record.ID
	for _, g := range s.Guests.All {
		if g.Unlinked && s.Game.Dice == rules.Rolled && len(ids) < 8 {
			ids = append(ids, g.ID)
		}
	}
	return ids
}

// A tie is people on the same count, with something to roll off for.
type tie struct {
	prize  rules.Prize
	tied   []record.ID
	first  int // the best place that they cover
	places int
	rolled bool
}

func (s Scene) ties() []tie {
	var ties []tie
	for _, p := range s.prizeViews() {
		for _, place := range p.places {
			a := place[0]
			if n := len(ties); len(a.Tied) > 1 && (n == 0 || ties[n-1].prize.For != a.For || ties[n-1].tied[0] != a.Tied[0]) {
				ties = append(ties, tie{p.Prize, a.Tied, a.Place, min(len(a.Tied)-1, len(p.Amounts)-a.Place+1), len(place) == 1})
			}
		}
	}
	return ties
}

func (s Scene) peopleSeated() []option {
	var options []option
	for _, line := range s.seatLines(s.Game.Tables()) {
		options = append(options, option{string(line.id), s.Label(line.id)})
	}
	return options
}

// field lists the tied in one field, since a form takes fewer fields than an event takes people.
func (t tie) field() string {
	ids := make([]string, len(t.tied))
	for i, id := range t.tied {
		ids[i] = string(id)
	}
	return strings.Join(ids, ",")
}

// byHand reports whether a page can hold a list of all the tied for each place.
func (t tie) byHand() bool { return t.places*len(t.tied) <= 30_000 }
