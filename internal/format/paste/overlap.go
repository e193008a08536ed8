package paste

import (
	"fmt"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
)

const (
	// roundsBack is how many earlier rounds a page may still show.
	roundsBack = 6
	// sure is how many rolls must agree with the saved ones to rule out chance.
	sure = 3
)

// byTable returns each table's saved rolls in a round, and the open rows of those who played there.
func (p *planner) byTable(r *game.Round) ([]history, [][]*Row) {
	histories, rows := make([]history, len(r.Tables)), make([][]*Row, len(r.Tables))
	saved, tableOf := p.savedIn(r), map[record.ID]int{}
	for i, t := range r.Tables {
		rolls := saved[t.Number]
		histories[i] = history{t.Seats, rolls[max(len(rolls)-MaxRolls, 0):], p.isGhost}
		for _, roll := range rolls {
			tableOf[roll.Player] = t.Number
		}
	}
	closed := map[int]bool{} // the host has said that a roll there is new, and so are those after it
	for _, row := range p.rows {
		n := tableOf[row.Player]
		if t := r.TableOf(row.Player); t != nil {
			n = t.Number
		}
		closed[n] = closed[n] || row.forced && row.Status == New && r == p.game.Current()
		if n > 0 && row.Status == New && !row.forced && !closed[n] && !row.single() {
			rows[n-1] = append(rows[n-1], row)
		}
	}
	return histories, rows
}

func (p *planner) savedIn(r *game.Round) map[int][]record.Roll {
	if p.saved[r] == nil {
		p.saved[r] = r.TypedRolls()
	}
	return p.saved[r]
}

func (p *planner) recentRounds() []*game.Round {
	return p.game.Rounds[max(len(p.game.Rounds)-1-roundsBack, 0):]
}

// findSaved marks the rows that the record has already.
func (p *planner) findSaved() {
	for _, r := range p.recentRounds() {
		histories, rows := p.byTable(r)
		for i, h := range histories {
			switch {
			case len(h.rolls) == 0 || len(rows[i]) == 0:
			case r == p.game.Current():
				p.markCurrent(h, rows[i], r.Tables[i])
			default:
				p.markEarlier(h, h.align(rows[i], true), r.Number)
			}
		}
	}
}

// markEarlier takes the part of a paste that repeats an earlier round at one table.
func (p *planner) markEarlier(h history, a alignment, round int) {
	if len(a.matches) == 0 {
		return
	}
	last := a.matches[len(a.matches)-1].row
	opening := p.openingAfter(last.index)
	// At a round's very end, two different rolls are enough, or one that the next round's heading follows.
	ending := a.whole && (opening >= 0 || a.same > 1 && !slices.Equal(a.matches[0].row.Dice, last.Dice))
	if a.same < sure && !ending {
		for _, m := range a.matches {
			m.row.maybeEarlier = a.whole && m.likeness == same
		}
		return
	}
	for _, m := range a.matches {
		if m.row.set(Saved, "Saved in "+p.roundName(round)); m.likeness < fits {
			m.row.set(Skipped, "Posted in "+p.roundName(round)+", which is over")
		}
	}
	p.markFollowers(h, last)
}

// markCurrent takes the part of a paste that repeats what a table has saved in this round.
func (p *planner) markCurrent(h history, rows []*Row, t *game.Table) {
	a := h.align(rows, false)
	if len(a.matches) == 0 {
		a = h.alignUnseen(rows)
	}
	for len(a.matches) > 0 && a.matches[0].likeness == extra && a.matches[0].row.maybeEarlier {
		a.matches[0].row.set(Saved, savedEarlier)
		a.matches = a.matches[1:]
	}
	if len(a.matches) == 0 {
		return
	}
	for _, m := range a.matches {
		switch m.likeness {
		case same, fits:
			m.row.set(Saved, "Saved already")
		case differs:
			d := h.rolls[m.saved].Dice
			m.row.doubt(Differs, fmt.Sprintf("The roll that is saved in this place is %d %d %d.", d[0], d[1], d[2]))
		case extra:
			m.row.doubt(Unsure, "This is not among the saved rolls, though later ones are.")
		}
	}
	// A short overlap may be chance, if its first roller has the dice now. The latest rolls pasted again are not doubted.
	first, more := a.matches[0], a.matches[len(a.matches)-1].row != rows[len(rows)-1]
	inTurn := !t.Done() && slices.Contains(t.Rollers(), first.row.Player)
	if clean := !slices.ContainsFunc(a.matches, func(m match) bool { return m.likeness < fits }); clean && inTurn &&
		(!a.whole && a.same < sure || more && a.same == 1 && len(a.matches) == 1 && first.saved > 0) {
		first.row.doubt(Repeats, "The same roll is saved already. Is this a new one?")
		p.blocked[t.Number] = true
	}
}

const savedEarlier = "Saved earlier in the game"

// isRepeat reports whether a row that may be a quote is one: whether the person quoted has rolled those dice lately.
// Once a quote has been matched, only that person's next roll can continue it.
func (p *planner) isRepeat(row *Row) bool {
	const lately = 8
	if len(row.Dice) != 3 {
		return false
	}
	id := row.quoting.player()
	rolls := p.rolledBy[id]
	from := max(len(rolls)-lately, 0)
	if before := p.before(row); before != nil && before.quoted > 0 && before.quoting.is(row.quoting) && before.post == row.post {
		from = before.quoted
		rolls = rolls[:min(from+1, len(rolls))]
	}
	// Of a turn with the same dice twice, the latest is the one quoted.
	for i := len(rolls) - 1; i >= from; i-- {
		if slices.Equal(rolls[i], row.Dice) {
			row.quoted = i + 1
			return true
		}
	}
	return false
}

func (p *planner) before(row *Row) *Row {
	if row.index == 0 {
		return nil
	}
	return p.rows[row.index-1]
}

// findDoubles doubts a roll that the paste itself has twice: a bot's result that its player repeats, or a page pasted twice over.
func (p *planner) findDoubles() {
	type sighting struct {
		player      record.ID
		stamp, text string
	}
	firstIn := map[sighting]int{}
	var last *Row
	for _, row := range p.rows {
		if row.Status != New && row.Status != Saved || row.Flaw != "" || row.single() {
			continue
		}
		key := sighting{row.Player, row.stamp, row.Text}
		post, seen := firstIn[key]
		switch {
		case row.forced || row.Status == Saved:
		case seen && post != row.post && postNumber.MatchString(row.stamp):
			row.set(Skipped, "This post is in the paste twice")
		case last != nil && last.Player == row.Player && last.machine != row.machine && slices.Equal(last.Dice, row.Dice):
			row.doubt(Repeats, "The roll before it has the same dice. Is this a new one?")
		}
		if last = row; !seen {
			firstIn[key] = row.post
		}
	}
}
