package paste

import (
	"slices"

	"bunco/internal/bunco/record"
)

// A likeness is how a pasted roll stands to the saved one that it is set against.
type likeness int8

const (
	extra   likeness = iota // it is set against none
	differs                 // the same team rolled other dice
	fits                    // its dice are unreadable, or the partner posted it
	same
)

// A match is where one pasted roll falls among a table's saved ones.
type match struct {
	row   *Row
	saved int
	likeness
}

// An alignment is the stretch of a paste that repeats a table's saved rolls.
type alignment struct {
	matches []match
	same    int
	whole   bool // it runs on to the last of them
}

// A history is what one table has saved in one round.
type history struct {
	seats   record.Seats
	rolls   []record.Roll
	isGhost func(record.ID) bool
}

func (h history) compare(row *Row, saved record.Roll) likeness {
	own := row.Player == saved.Player
	switch {
	case !own && (h.seats.Of(row.Player) < 0 || h.seats.PartnerOf(row.Player) != saved.Player):
		return extra
	case row.Flaw != "" || len(row.Dice) != len(saved.Dice):
		return fits
	case !slices.Equal(row.Dice, saved.Dice[:]):
		return differs
	case own || h.isGhost(saved.Player):
		return same
	}
	return fits
}

// The same dice from the same player are seldom chance, so one such pair outweighs one slip, but not two.
const (
	scoreSame    = 6
	scoreDiffers = -4
	scoreMissing = -5 // a saved turn, or a part of one, that the paste lacks
	scoreExtra   = -6
)

type move int8

const (
	start move = iota
	pair
	passRow
	passSaved
)

// align finds the best overlap of some pasted rolls with the saved ones, as a diff does. The paste may begin
// anywhere among them, and must go on until either runs out. With anywhere, other rolls may come first.
func (h history) align(rows []*Row, anywhere bool) alignment {
	width := len(h.rolls) + 1
	moves := make([]move, (len(rows)+1)*width)
	above, scores := make([]int, width), make([]int, width)
	var best, endRow, endSaved int
	for i, row := range rows {
		cost := scoreExtra
		if row.maybeEarlier {
			cost = 0
		}
		for j := range scores {
			score, how := above[j]+cost, passRow
			if j > 0 {
				like := h.compare(row, h.rolls[j-1])
				if paired := above[j-1] + [...]int{differs: scoreDiffers, same: scoreSame}[like]; like != extra && paired >= score {
					score, how = paired, pair
				}
				if passed := scores[j-1] + h.scorePassed(j-1, moves[(i+1)*width+j-1]); passed > score {
					score, how = passed, passSaved
				}
			}
			if anywhere && score < 0 {
				score, how = 0, start
			}
			scores[j], moves[(i+1)*width+j] = score, how
			if (j == width-1 || i == len(rows)-1) && (score > best || score == best && i+1 == endRow && how == pair) {
				best, endRow, endSaved = score, i+1, j
			}
		}
		above, scores = scores, above
	}
	return h.retrace(rows, moves, endRow, endSaved)
}

// scorePassed counts a missing turn once, however many rolls it has.
func (h history) scorePassed(saved int, before move) int {
	if before == passSaved && h.rolls[saved].Player == h.rolls[saved-1].Player {
		return 0
	}
	return scoreMissing
}

// retrace follows the moves back from where the best overlap ends.
func (h history) retrace(rows []*Row, moves []move, endRow, endSaved int) alignment {
	var a alignment
	width := len(h.rolls) + 1
	for i, j := endRow, endSaved; moves[i*width+j] != start; {
		switch moves[i*width+j] {
		case pair:
			i, j = i-1, j-1
			m := match{rows[i], j, h.compare(rows[i], h.rolls[j])}
			if a.matches, a.whole = append(a.matches, m), a.whole || j == len(h.rolls)-1; m.likeness == same {
				a.same++
			}
		case passRow:
			i--
			a.matches = append(a.matches, match{rows[i], j, extra})
		case passSaved, start:
			j--
		}
	}
	slices.Reverse(a.matches)
	return a
}

// alignUnseen takes a paste's first pictures for the last saved rolls, if the same teams threw them and any totals agree.
// Unless it has the whole round so far, it takes two totals to rule out chance.
func (h history) alignUnseen(rows []*Row) alignment {
	for from := max(len(h.rolls)-len(rows), 0); from < len(h.rolls); from++ {
		a, totals := alignment{whole: true}, 0
		for i, saved := range h.rolls[from:] {
			row := rows[i]
			if !row.Unseen || h.compare(row, saved) != fits || row.Total != 0 && row.Total != sum(saved.Dice[:]) {
				break
			}
			a.matches, totals = append(a.matches, match{row, from + i, fits}), totals+min(row.Total, 1)
		}
		if len(a.matches) == len(h.rolls)-from && (from == 0 || totals > 1) {
			return a
		}
	}
	return alignment{}
}
