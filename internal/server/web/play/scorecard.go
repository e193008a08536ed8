package play

import (
	"strings"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A scorecardView is one person's card, round by round.
type scorecardView struct {
	*ui.Basics
	person  ui.Person
	totals  record.Totals
	columns []shared.Column
	typed   []typedCard
	games   []gameCard
}

// A typedCard is one game's totals, as typed from a paper card.
type typedCard struct {
	game   int
	totals string
}

// A gameCard is the lines of one game on a scorecard.
type gameCard struct {
	number, points int
	lines          []cardLine
}

type cardLine struct {
	record.Totals
	round, against        int
	target                dice.Face
	table, partner, marks string
}

// scorecardPage is one person's card, round by round.
func scorecardPage(c *ui.Context) (ui.Page, error) {
	g, err := c.Guest()
	if err != nil {
		return ui.Page{}, err
	}
	totals, played := shared.TotalsOf(c, g.ID)
	if !played {
		return ui.Page{}, refusal.NotFound.Say("%s has not played yet, so has no scorecard.", c.Name(g.ID))
	}
	v := &scorecardView{Basics: c.Basics, person: c.Person(g.ID), totals: totals, columns: shared.ShownColumns(c), games: gameCards(c, g.ID)}
	for i := range c.Rules.Games {
		if card, typed := c.Game.Card(g.ID, i+1); typed {
			v.typed = append(v.typed, typedCard{i + 1, totalsInWords(c, card)})
		}
	}
	return ui.Page{Title: "Scorecard: " + g.Label, Tab: ui.ScoresTab, Body: v.html(), Changed: c.Following(c.Game.TableNumberOf(g.ID)).And(live.Cards)}, nil
}

func gameCards(c *ui.Context, id record.ID) []gameCard {
	var cards []gameCard
	for _, line := range c.Game.Scorecard(id) {
		if number, _ := c.Rules.GameOf(line.Round.Number); len(cards) == 0 || cards[len(cards)-1].number != number {
			cards = append(cards, gameCard{number: number})
		}
		card := &cards[len(cards)-1]
		card.lines = append(card.lines, cardLine{
			Totals: line.Totals, round: line.Round.Number, against: line.Against, target: line.Round.Target,
			table: c.Game.TableName(line.Table.Number), partner: c.Name(line.Partner), marks: marksInWords(c, line.Totals),
		})
		card.points += line.Points
	}
	return cards
}

func marksInWords(c *ui.Context, t record.Totals) string {
	var marks []string
	for i, mark := range []rules.Mark{rules.Bunco, rules.Triple, rules.Wipeout} {
		if n := [...]int{t.Buncos, t.Triples, t.Wipeouts}[i]; n > 0 {
			marks = append(marks, rules.Count(n, c.Rules.MarkName(mark)))
		}
	}
	return strings.Join(marks, ", ")
}

func totalsInWords(c *ui.Context, t record.Totals) string {
	var parts []string
	if t.Points > 0 || t.Wins+t.Losses == 0 || c.Game.Dice != rules.Cards {
		parts = append(parts, rules.Count(t.Points, "point"))
	}
	if t.Wins+t.Losses > 0 {
		parts = append(parts, rules.Count(t.Wins, "win"), rules.Count(t.Losses, "loss"))
	}
	if t.Buncos > 0 {
		parts = append(parts, rules.Count(t.Buncos, c.Rules.Called))
	}
	return rules.List(parts, "and")
}

// totalsSoFar words someone's totals, or is empty if they have not played.
func totalsSoFar(c *ui.Context, id record.ID) string {
	if totals, played := shared.TotalsOf(c, id); played {
		return totalsInWords(c, totals)
	}
	return ""
}
