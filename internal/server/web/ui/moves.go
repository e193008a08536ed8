package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
)

// Moves draws where winners and losers go after a round, in a room of so many
// tables. It asks [rules.Rules.Next] for every arrow. With groups, it draws the
// first and the last. Its size follows the font's.
func Moves(r *rules.Rules, tables int) templ.Component { return drawMoves(moveRows(r, tables)) }

// The picture's measures, in units of which 16 make one em.
const (
	tableWidth, tableHeight = 52, 36
	tablePitch              = 72
	labelHeight             = 20 // of "Winners" and of "Losers"
	nearReach, farReach     = 20, 30
	mostColumns             = 5
)

// A moveRow is the picture of one group of tables.
type moveRow struct {
	width, height, top int // top is that of the tables
	tables             []drawnTable
	sides              [2]moveSide // winners above the tables, losers below
	words              string
}

// A drawnTable with no number stands for the tables that there is no room for.
type drawnTable struct {
	number, x     int
	keepsPartners bool
}

type moveSide struct {
	class, label string
	labelY       int
	stays        []int // the x of each table where the pair stays
	stayY        int
	arrows       []arrow
}

// An arrow is two SVG paths.
type arrow struct{ line, head string }

// A hop is a move from one column of the picture to another, or to the same.
type hop struct{ from, to int }

func moveRows(r *rules.Rules, tables int) []moveRow {
	rows := []moveRow{newMoveRow(r, 1, tables)}
	if first, _ := r.Group(tables, tables); first > 1 {
		rows = append(rows, newMoveRow(r, first, tables))
	}
	return rows
}

func newMoveRow(r *rules.Rules, first, tables int) moveRow {
	_, last := r.Group(first, tables)
	numbers := []int{first, first + 1, 0, last - 1, last}
	if last-first < mostColumns {
		numbers = numbers[:0]
		for n := first; n <= last; n++ {
			numbers = append(numbers, n)
		}
	}
	column := func(table int) int {
		if i := slices.Index(numbers, table); i >= 0 {
			return i
		}
		return slices.Index(numbers, 0)
	}

	row := moveRow{width: max(len(numbers), 2) * tablePitch}
	var words []string
	for i, n := range numbers {
		x := row.width/2 + (2*i+1-len(numbers))*tablePitch/2
		row.tables = append(row.tables, drawnTable{n, x, n > 0 && r.KeepsPartners(n)})
		if n > 0 {
			words = append(words, moveWords(r, n, tables))
		}
	}
	row.words = strings.Join(words, " ")

	var hops [2][]hop
	for n := first; n <= last; n++ {
		winners, losers := r.Next(n, tables)
		for side, to := range [2]int{winners, losers} {
			if h := (hop{column(n), column(to)}); numbers[h.from] > 0 || numbers[h.to] > 0 {
				hops[side] = append(hops[side], h)
			}
		}
	}
	row.top = labelHeight + reach(hops[0])
	bottom := row.top + tableHeight
	row.height = bottom + reach(hops[1]) + labelHeight
	row.sides[0] = row.newSide("Winners", hops[0], row.top, -1)
	row.sides[1] = row.newSide("Losers", hops[1], bottom, 1)
	return row
}

func moveWords(r *rules.Rules, table, tables int) string {
	where := func(to int) string {
		if to == table {
			return "stay"
		}
		return fmt.Sprintf("go to table %d", to)
	}
	winners, losers := r.Next(table, tables)
	words := fmt.Sprintf("At table %d, winners %s and losers %s.", table, where(winners), where(losers))
	if r.KeepsPartners(table) {
		words += " Partners stay together there."
	}
	return words
}

// isFar reports whether a hop must go round the others: it passes a table, or another comes straight back.
func (h hop) isFar(all []hop) bool {
	return max(h.from-h.to, h.to-h.from) > 1 || h.from > h.to && slices.Contains(all, hop{h.to, h.from})
}

// reach is how far from the tables one side's arrows go.
func reach(hops []hop) (most int) {
	for _, h := range hops {
		if h.isFar(hops) {
			return farReach
		} else if h.from != h.to {
			most = nearReach
		}
	}
	return most
}

// newSide lays out one side's hops from the tables' edge. Outward is -1 for up and 1 for down.
func (row *moveRow) newSide(who string, hops []hop, edge, outward int) moveSide {
	const middleOfText = 5 // above its baseline
	side := moveSide{
		class: strings.ToLower(who), label: who,
		labelY: edge + outward*(reach(hops)+labelHeight/2+1) + middleOfText, stayY: edge + outward*11 + middleOfText,
	}
	if reach(hops) == 0 {
		side.label += " stay"
		return side
	}
	// An arrow meets a table to one side, to leave room for another or for the word "stay".
	end := func(column, toward int) int {
		if slices.Contains(hops, hop{column, column}) {
			return row.tables[column].x + toward*22
		}
		return row.tables[column].x + toward*10
	}
	start, neck := edge+outward*2, edge+outward*10
	for _, h := range hops {
		way := cmp.Compare(h.to, h.from)
		var line string
		var tip int
		switch {
		case way == 0:
			side.stays = append(side.stays, row.tables[h.from].x)
			continue
		case h.isFar(hops):
			const corner = 8
			tip = end(h.to, way)
			out := edge + outward*(farReach-2)
			line = fmt.Sprintf("M%d %dV%dq0 %d %d %[4]dH%[6]dq%[5]d 0 %[5]d %[7]dV%[8]d",
				end(h.from, -way), start, out-outward*corner, outward*corner, way*corner, tip-way*corner, -outward*corner, neck)
		default:
			tip = end(h.to, -way)
			line = fmt.Sprintf("M%d %dC%[1]d %[3]d %d %[3]d %[4]d %d", end(h.from, way), start, edge+outward*(nearReach+2), tip, neck)
		}
		side.arrows = append(side.arrows, arrow{line, fmt.Sprintf("M%d %dl-5 %dh10z", tip, start, outward*8)})
	}
	return side
}

func (row *moveRow) viewBox() string { return fmt.Sprintf("0 0 %d %d", row.width, row.height) }

func (row *moveRow) ems() string { return fmt.Sprintf("%gem", float64(row.width)/16) }

func keepsPartners(rows []moveRow) bool { return rows[0].tables[0].keepsPartners }
