package page

import (
	"slices"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

// A column is one of the counts on a card.
type column struct {
	feat rules.Feat
	name string
}

// columns are the counts that matter under these rules.
func (s Scene) columns() []column {
	r := s.rules()
	columns := []column{{rules.MostPoints, "Points"}, {rules.MostWins, "Wins"}, {rules.MostLosses, "Losses"}, {rules.MostBuncos, r.Called + "s"}}
	if r.Counts(rules.Triple) {
		columns = append(columns, column{rules.MostTriples, "Triples"})
	}
	if r.Counts(rules.Wipeout) {
		columns = append(columns, column{rules.MostWipeouts, "Wipe-outs"})
	}
	return columns
}

// shownColumns leaves out what, with cards, nobody has typed.
func (s Scene) shownColumns() []column {
	if s.Game.Dice == rules.Cards {
		return s.cardColumns()
	}
	return s.columns()
}

// mainColumn is the count that best says who is ahead: points or else wins, if
// there is a prize for it.
func (s Scene) mainColumn() column {
	if prizes := s.rules().Prizes; prizes.Has(rules.MostWins) && !prizes.Has(rules.MostPoints) {
		return s.columns()[1]
	}
	return s.shownColumns()[0]
}

func (c column) noun() string {
	if c.feat == rules.MostBuncos {
		return c.name
	}
	return strings.ToLower(c.name)
}

// Standings is everyone's totals, in order of any count.
func Standings(s Scene) (Page, error) {
	by := s.mainColumn()
	for _, c := range s.shownColumns() {
		if string(c.feat) == s.Request.URL.Query().Get("by") {
			by = c
		}
	}
	all := s.Ranking(by.feat)
	rows := windowOf(s, all, 60, func(p game.Placed) string { return s.Label(p.ID) })
	// In a big room, a player's own line is never a page away.
	var offPage []game.Placed
	mine := s.mine()
	for _, p := range all {
		if rows.Search == "" && slices.Contains(mine, p.ID) && !slices.Contains(rows.Items, p) {
			offPage = append(offPage, p)
		}
	}
	return Page{Title: "Standings", Tab: scoresTab, Body: s.standings(by, rows, offPage), Changed: s.following().And(live.Cards)}, nil
}

// Scorecard is one person's card, round by round.
func Scorecard(s Scene) (Page, error) {
	g, err := s.guest()
	if err != nil {
		return Page{}, err
	}
	totals, played := s.totalsOf(g.ID)
	if !played {
		return Page{}, refusal.NotFound.Say("%s has not played yet, so has no scorecard.", s.name(g.ID))
	}
	return Page{Title: "Scorecard: " + g.Label, Tab: scoresTab, Body: s.scorecard(g.ID, totals), Changed: s.following(s.Game.TableNumberOf(g.ID)).And(live.Cards)}, nil
}

// A gameCard is the lines of one game on a scorecard.
type gameCard struct {
	number int
	lines  []game.CardLine
	record.Totals
}

func (s Scene) gameCards(id record.ID) []gameCard {
	var cards []gameCard
	for _, line := range s.Game.Scorecard(id) {
		if number, _ := s.rules().GameOf(line.Round.Number); len(cards) == 0 || cards[len(cards)-1].number != number {
			cards = append(cards, gameCard{number: number})
		}
		card := &cards[len(cards)-1]
		card.lines = append(card.lines, line)
		card.Add(line.Totals)
	}
	return cards
}

func (s Scene) marksInWords(t record.Totals) string {
	var marks []string
	for i, mark := range []rules.Mark{rules.Bunco, rules.Triple, rules.Wipeout} {
		if n := [...]int{t.Buncos, t.Triples, t.Wipeouts}[i]; n > 0 {
			marks = append(marks, rules.Count(n, s.rules().MarkName(mark)))
		}
	}
	return strings.Join(marks, ", ")
}

func (s Scene) nthOfGame(round int) string {
	_, nth := s.rules().GameOf(round)
	return number(nth)
}
