package e2e

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"bunco/internal/text/names"
)

// crowd returns n names, of which the first 26 are a word each.
func crowd(n int) []string {
	people := make([]string, n)
	for i := range people {
		people[i] = names.Sample(i)
	}
	return people
}

// tallied makes a hall night that seats people in order: Ann and Cy play Bea and Di at the head table.
func (s *site) tallied(people []string, house fields) *event {
	s.t.Helper()
	house["seating"] = "signup"
	return s.create(fields{"title": "Hall night", "preset": "hall", "dice": "tallied", "players": people, "rules": house})
}

func (e *event) nextRound() {
	e.site.t.Helper()
	e.act(fields{"type": "next-round"})
}

// final enters a table's last word on a round, without a page.
func (e *event) final(round, table, a, b int) {
	e.site.t.Helper()
	e.act(fields{"type": "sheet", "round": round, "table": table, "points": []int{a, b}, "final": true})
}

// wantPoints waits until the server has a score for a table in the current round.
func (e *event) wantPoints(table, a, b int) {
	e.site.t.Helper()
	if !eventually(func() bool { return e.state().Tables[table-1].Points == [2]int{a, b} }) {
		e.site.t.Fatalf("table %d has %v, want %d to %d", table, e.state().Tables[table-1].Points, a, b)
	}
}

// tableCodes reads the code off each table's printed card.
func (e *event) tableCodes(host *phone) []string {
	e.site.t.Helper()
	back := host.address()
	defer host.open(back)
	return host.open(e.page("print/tables")).texts(".typed-code")
}

// typeCode types any printed code on the home page.
func (p *phone) typeCode(code string) *phone {
	p.t.Helper()
	p.open("/").fill("Type the code", strings.ToLower(code))
	p.press(kb.Enter)
	p.seeNo("Joining a game?")
	return p
}

// pad hands a table a phone, opened with the code on its card.
func (e *event) pad(host *phone, table int) *phone {
	e.site.t.Helper()
	return e.site.phone(fmt.Sprint("table ", table)).typeCode(e.tableCodes(host)[table-1])
}

func sideOf(team int) string { return fmt.Sprintf(".side:nth-child(%d)", team+1) }

// score presses keys on one team's side of a pad.
func (p *phone) score(team int, keys ...string) {
	p.t.Helper()
	for _, key := range keys {
		p.tapIn(sideOf(team), key)
	}
}

func (p *phone) seeTally(a, b int) {
	p.t.Helper()
	p.seeIn(".tally", strconv.Itoa(a), strconv.Itoa(b))
}

func (p *phone) pressFinal() {
	p.t.Helper()
	p.tap("Final")
	p.tap("Yes,")
	p.see("Won", "Lost")
}

func gridRow(round, table int) string { return fmt.Sprintf("#row-%d-%d", round, table) }

// typeRow types over a row of a grid, with Enter after each box.
func (p *phone) typeRow(row string, values ...any) {
	p.t.Helper()
	p.tapIn(row, "")
	evaluate[chromedp.Void](p, "document.activeElement.select()")
	for _, v := range values {
		p.press(fmt.Sprint(v), kb.Enter)
	}
}

// boxes returns what is in a grid's boxes for points.
func (p *phone) boxes(row string) []string {
	p.t.Helper()
	return evaluate[[]string](p, `[...document.querySelectorAll("`+row+` [data-cell]")].map((box) => box.value)`)
}

// pairs reads a list of tables as it is drawn: each pair in turn, from the head table down.
func (p *phone) pairs() [][]string {
	var pairs [][]string
	for _, text := range p.texts(".glance .team > span:first-child") {
		pairs = append(pairs, strings.Split(text, " & "))
	}
	return pairs
}

// wantStandings checks every row of the standings, given as the words after the place.
func (p *phone) wantStandings(e *event, want ...string) {
	p.t.Helper()
	var got []string
	for _, row := range p.open(e.page("standings")).texts("tbody tr") {
		_, rest, _ := strings.Cut(row, " ")
		got = append(got, rest)
	}
	slices.Sort(got)
	if want = slices.Sorted(slices.Values(want)); !slices.Equal(got, want) {
		p.t.Errorf("the standings are\n%q, want\n%q", got, want)
	}
}
