package paste

import (
	"fmt"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
)

// A Gap is where the host can give a roll that the paste lacks, such as a screenshot or a post on the page before.
type Gap struct {
	Key    string // of its [Answer]
	Player record.ID
}

// gapsBefore has one Gap for each player who may roll now.
func gapsBefore(row *Row, t *game.Table) (gaps []Gap) {
	for _, id := range t.Rollers() {
		gaps = append(gaps, Gap{fmt.Sprintf("before-%s-%d-%s", row.Key, t.Rolls, id), id})
	}
	return gaps
}

// fillGaps plays the rolls that the host has given ahead of a row, until it is in turn.
func (p *planner) fillGaps(row *Row) {
	for filled := true; filled; {
		t, n := p.tableOf(row)
		if t == nil || t.Done() || p.blocked[n] || p.inTurn(row, t) {
			return
		}
		filled = false
		for _, gap := range gapsBefore(row, t) {
			if faces := p.answers[gap.Key].Dice; len(faces) == 3 && !filled {
				given := &Row{Roll: Roll{Key: gap.Key, Dice: faces}, Player: gap.Player}
				p.try(given, t)
				filled = given.Status == New
			}
		}
	}
}
