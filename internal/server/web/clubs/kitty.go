package clubs

import (
	"slices"
	"strings"

	"bunco/internal/club"
	"bunco/internal/event/ledger"
	"bunco/internal/server/web/ui"
)

// linesShown is how much of the ledger a page has, until the reader asks for it all.
const linesShown = 40

func kittyPage(v *visit) (ui.Page, error) {
	body := v.membersKitty()
	if v.organises {
		body = v.kitty()
	}
	return ui.Page{Title: "The kitty", Tab: kittyTab, Frame: ui.Wide, Script: polls, Body: body}, nil
}

// latestLines returns the ledger, the newest first, and whether there are more.
func (v *visit) latestLines() (lines []club.Line, more bool) {
	lines = v.Kitty().Lines
	if more = len(lines) > linesShown && !v.r.HTTP.URL.Query().Has("all"); more {
		lines = lines[len(lines)-linesShown:]
	}
	lines = slices.Clone(lines)
	slices.Reverse(lines)
	return lines, more
}

// unsettled lists those who owe the kitty, or have paid ahead. Whoever has paid today
// keeps her row, or the next person's button would slide under the finger.
func (v *visit) unsettled() []*club.Person {
	paidToday := map[club.PersonID]bool{}
	for _, e := range v.Entries {
		if e.Kind == club.Payment && e.Day == v.Today {
			paidToday[v.Resolve(e.People[0])] = true
		}
	}
	return slices.DeleteFunc(v.everyone(), func(p *club.Person) bool { return v.Kitty().Owes[p.ID] == 0 && !paidToday[p.ID] })
}

// debts is a message that says who owes what, or nothing.
func (v *visit) debts() string {
	var lines []string
	var total ledger.Balance
	for _, p := range v.everyone() {
		if owes := v.Kitty().Owes[p.ID]; owes > 0 {
			lines, total = append(lines, v.name(p.ID)+": "+v.Money(owes)), total+owes
		}
	}
	if total == 0 {
		return ""
	}
	return "Still owed to the kitty of " + v.Name + ", " + v.Money(total) + " in all:\n" + strings.Join(lines, "\n")
}

func (v *visit) owing(id club.PersonID) string {
	switch owes := v.Kitty().Owes[id]; {
	case owes > 0:
		return "Owes " + v.Money(owes)
	case owes < 0:
		return "Has paid " + v.Money(-owes) + " ahead"
	}
	return "Owes nothing"
}

// signed shows which way money went.
func (v *visit) signed(amount ledger.Balance) string {
	switch {
	case amount > 0:
		return "+" + v.Money(amount)
	case amount < 0:
		return v.Money(amount)
	}
	return ""
}
