package api_test

import (
	"strings"
	"testing"
)

const pasteText = `{"type":"paste","text":%q}`

func TestAPasteSavesOnlyWhatIsNewOrNothing(t *testing.T) {
	p := start(t).party("typed", 4, "").next()
	table := p.table(1)
	equal(t, "the first turn", table.Turn, table.Seats[0])
	names := map[string]string{"p1": "Ann", "p2": "Bea", "p3": "Cy", "p4": "Di"}
	first, second := names[table.Seats[0]], names[table.Seats[1]]
	page := first + ": 1 4 2 (1), 1 1 5 (2), 1 6 3 (1)\n"

	detail := p.refuse(422, "in-doubt", p.Host, pasteText, page+first+": 2 3 5 6")
	equal(t, "the line is named in "+detail, strings.Contains(detail, "Line 2"), true)
	p.refuse(409, "not-your-turn", p.Host, pasteText, page+second+": 2 3 5")
	p.refuse(422, "malformed", p.Host, pasteText, "Good luck, all!")
	p.refuse(413, "too-large", p.Host, pasteText, page+strings.Repeat(" ", 1<<20))

	saved := 0
	for _, a := range together(4, func(int) answer { return p.do(p.Host, pasteText, page) }) {
		saved += len(a.entries())
	}
	equal(t, "rolls from four copies at once", saved, 3)
	equal(t, "with two more", p.do(p.Host, pasteText, page+first+": 2 3 5\n"+second+": 4 4 6").added(), "roll roll")
	equal(t, "points", p.table(1).Points, [2]int{4, 0})
}

func TestAHandleIsRememberedAcrossARestart(t *testing.T) {
	p := start(t).party("typed", 4, "").next()
	p.refuse(422, "in-doubt", p.Host, pasteText, "xX_Roller_Xx: 2 3 5")
	p.do(p.Host, `{"type":"set-handle","handle":"xX_Roller_Xx","player":%q}`, p.table(1).Turn)
	p.restart()
	equal(t, "entries", p.do(p.Host, pasteText, "xx_roller_xx: 2 3 5").added(), "roll")
}
