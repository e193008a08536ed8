package shared

import (
	"slices"
	"strings"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/ui"
)

// OpenTie reports whether people who are tied for a prize have not rolled off.
func OpenTie(c *ui.Context) bool {
	return slices.ContainsFunc(ties(c), func(t tie) bool { return !t.rolled })
}

// OpenTieIn is OpenTie for one prize.
func OpenTieIn(c *ui.Context, prize rules.Prize) bool {
	return slices.ContainsFunc(ties(c), func(t tie) bool { return !t.rolled && t.prize.Same(prize) })
}

// RollOffs is a fold with a form for each tie among the prizes.
func RollOffs(c *ui.Context) templ.Component {
	all := ties(c)
	if len(all) == 0 {
		return templ.NopComponent
	}
	return rollOffs(ui.Map(all, func(t tie) *rollOffView { return &rollOffView{t, c.Rules.PrizeName(t.prize), c.People(t.tied...)} }))
}

// A tie is people on the same count, with something to roll off for.
type tie struct {
	prize  rules.Prize
	tied   []record.ID
	first  int // the best place that they cover
	places int
	rolled bool
}

func ties(c *ui.Context) []tie {
	var ties []tie
	for _, p := range Prizes(c) {
		for _, place := range p.Places {
			a := place[0]
			if n := len(ties); len(a.Tied) > 1 && (n == 0 || ties[n-1].prize.For != a.For || ties[n-1].tied[0] != a.Tied[0]) {
				ties = append(ties, tie{p.Prize, a.Tied, a.Place, min(len(a.Tied)-1, len(p.Amounts)-a.Place+1), len(place) == 1})
			}
		}
	}
	return ties
}

// field lists the tied in one field, since a form takes fewer fields than an event takes people.
func (t tie) field() string {
	ids := make([]string, len(t.tied))
	for i, id := range t.tied {
		ids[i] = string(id)
	}
	return strings.Join(ids, ",")
}

// byHand reports whether the tie is small enough to offer a list of its people for each place.
func (t tie) byHand() bool { return t.places*len(t.tied) <= 30_000 }

type rollOffView struct {
	tie
	prizeName string
	people    []ui.Person
}
