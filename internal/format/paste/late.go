package paste

import (
	"cmp"
	"fmt"
	"slices"

	"bunco/internal/bunco/rules"
)

// Players roll on until they hear the bell, and their thread goes on into the next round.
// This file keeps those late rolls out of it.

// isCurrent reports whether a heading names the round in play.
func (p *planner) isCurrent(s stageLine) bool {
	current := p.game.Current().Number
	game, round := p.game.Rules.GameOf(current)
	return s.round == round && cmp.Or(s.game, game) == game || s.round == current && s.game == 0
}

// openingAfter returns how many rows come before the current round's heading, if that soon follows a row. Otherwise it is -1.
func (p *planner) openingAfter(index int) int {
	const mostLate = 12
	for _, s := range p.page.stages {
		if p.isCurrent(s) && s.after > index && s.after <= index+mostLate {
			return s.after
		}
	}
	return -1
}

// markFollowers marks the rows that carry on from the last one that a table saved in an earlier round.
func (p *planner) markFollowers(h history, last *Row) {
	opening := p.openingAfter(last.index)
	for _, row := range p.rows[last.index+1 : max(opening, last.index+1)] {
		row.beforeOpening = h.seats.Of(row.Player) >= 0 || row.beforeOpening
	}
	if slices.ContainsFunc(p.page.stages, p.isCurrent) {
		return
	}
	for _, row := range p.rows[last.index+1:] {
		if row.Status == New && h.seats.Of(row.Player) < 0 {
			break
		}
		row.maybeLate = true
	}
}

// markByHerPosts marks the rows under the game master's post for another round, and those above her opening of this one.
func (p *planner) markByHerPosts() {
	headings := slices.DeleteFunc(slices.Clone(p.page.stages), func(s stageLine) bool { return !s.hers && !p.isCurrent(s) })
	if len(headings) == 0 || len(p.game.Rounds) == 1 {
		return
	}
	late := headings[0].opens || !p.isCurrent(headings[0])
	for _, row := range p.rows {
		for ; len(headings) > 0 && headings[0].after <= row.index; headings = headings[1:] {
			late = !p.isCurrent(headings[0])
		}
		row.beforeOpening = row.beforeOpening || late
	}
}

// gatherLate makes one question of each run of rolls from before the opening, and applies its answer to them all.
func (p *planner) gatherLate() {
	var first *Row
	for _, row := range p.rows {
		switch {
		case !row.beforeOpening:
			first = nil
		case row.single():
		case p.answers[row.Key].Count, p.answers[row.Key].Skip, first == nil && row.Status == New && !row.forced && !row.maybeEarlier:
			first = row
		case row.Status != New || row.forced || first == nil:
		case first.Status == Skipped:
			p.skip(row)
		case first.forced:
			row.beforeOpening = false
		default:
			row.set(Waiting, waitsAbove)
			first.Followers++
		}
	}
}

func (p *planner) postedBefore(row *Row) string {
	what := "This was"
	if row.Followers > 0 {
		what = "This and " + rules.Count(row.Followers, "more roll") + " were"
	}
	return fmt.Sprintf("%s posted before %s was opened.", what, p.roundName(p.game.Current().Number))
}

// roundName is in the game master's words: "stage 3", or "game 2, stage 3".
func (p *planner) roundName(number int) string {
	game, nth := p.game.Rules.GameOf(number)
	if p.game.Rules.Games == 1 {
		return fmt.Sprintf("%s %d", p.page.roundWord, nth)
	}
	return fmt.Sprintf("game %d, %s %d", game, p.page.roundWord, nth)
}
