package news

import (
	"fmt"
	"slices"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

// untoldResults returns the rest of the results, or all of them again if they have changed.
func untoldResults(g *game.State, results game.Results, told Told) []Line {
	people := resultLines(g, results)
	now := digestOf(strings.Join(people, "\n"))
	if now != told.Results {
		told.ResultLines, told.Corrected = 0, told.ResultLines > 0
	}
	heading := "🏆 “%s” is over. The results:"
	if told.Corrected {
		heading = "🏆 The results of “%s” have changed:"
	}
	var lines []Line
	for i, text := range append([]string{fmt.Sprintf(heading, g.Title)}, people...) {
		if i >= told.ResultLines {
			lines = append(lines, Line{Text: text, Heading: i == 0, note: func(t *Told) { t.Results, t.ResultLines, t.Corrected = now, i+1, told.Corrected }})
		}
	}
	return lines
}

// resultLines has a line for each person: the winners of prizes first, and then by wins.
func resultLines(g *game.State, results game.Results) (lines []string) {
	if results.Rounds == 0 {
		return []string{"• No round was finished, so there are no prizes."}
	}
	ranking, cards := results.Ranking(rules.MostWins), map[record.ID]record.Totals{}
	for _, p := range ranking {
		cards[p.ID] = p.Totals
	}
	add := func(id record.ID, prizes []string) {
		card := cards[id]
		delete(cards, id)
		line := fmt.Sprintf("• %s: %s, %s, %s.", g.Names(id), rules.Count(card.Wins, "win"), rules.Count(card.Points, "point"), rules.Count(card.Buncos, g.Rules.Called))
		if len(prizes) > 0 {
			line += " Prizes: " + strings.Join(prizes, "; ") + "."
		}
		lines = append(lines, line)
	}
	// What everyone gets is said once.
	forEveryone := func(a game.Award) bool { return a.For == rules.Everyone }
	for _, w := range g.Winnings(game.Results{Awards: slices.DeleteFunc(slices.Clone(results.Awards), forEveryone)}) {
		add(w.Player, w.Words(g.Rules.Money))
	}
	for _, p := range ranking {
		if _, left := cards[p.ID]; left {
			add(p.ID, nil)
		}
	}
	if i := slices.IndexFunc(results.Awards, forEveryone); i >= 0 {
		a := results.Awards[i]
		lines = append(lines, "• "+game.Won{Name: g.AwardName(a), Amount: a.Amount}.Words(g.Rules.Money)+".")
	}
	return lines
}
