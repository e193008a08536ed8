package report

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
)

// A Table is one sheet of a spreadsheet. Its first row is the heading.
type Table struct {
	Name string
	Rows iter.Seq[[]Cell] // which may be read twice, and without the event's lock
}

// A Cell is a number or text. Text stays text, whatever it looks like.
type Cell struct {
	text     string
	number   float64
	isNumber bool
}

func texts(all ...string) []Cell {
	cells := make([]Cell, len(all))
	for i, text := range all {
		cells[i].text = text
	}
	return cells
}

func numbers(all ...int) []Cell {
	cells := make([]Cell, len(all))
	for i, n := range all {
		cells[i] = Cell{number: float64(n), isNumber: true}
	}
	return cells
}

func money(a rules.Amount) Cell { return Cell{number: float64(a) / float64(rules.One), isNumber: true} }

func totalsHeading(r *rules.Rules) []Cell {
	return texts("Points", "Wins", "Losses", r.Called+"s", "Triples", "Wipe-outs")
}

// totalsIn returns a function that makes cells of totals. It leaves a count empty if nobody
// was asked for it, since 0 would say that there were none.
func totalsIn(s *game.State) func(record.Totals) []Cell {
	var all record.Totals
	for _, p := range s.Standings() {
		all.Add(p.Totals)
	}
	var asked []bool
	for _, feat := range rules.Counts() {
		asked = append(asked, s.Counts(feat) || *all.Of(feat) > 0)
	}
	return func(t record.Totals) []Cell {
		cells := make([]Cell, len(rules.Counts()))
		for i, feat := range rules.Counts() {
			if asked[i] {
				cells[i] = numbers(*t.Of(feat))[0]
			}
		}
		return cells
	}
}

func label(s *game.State, id record.ID) string {
	if p := s.Player(id); p != nil {
		return cmp.Or(p.Label, p.Name)
	}
	return ""
}

// ResultsTable has a row for each person: their totals, and what they won.
func ResultsTable(s *game.State) Table {
	res, totals := s.Results(), totalsIn(s)
	won, sum := map[record.ID][]string{}, map[record.ID]rules.Amount{}
	for _, w := range s.Winnings(res) {
		for _, prize := range w.For {
			won[w.Player] = append(won[w.Player], prize.Name)
		}
		sum[w.Player] = w.Total
	}
	slices.SortStableFunc(res.Players, func(a, b game.Standing) int { return b.Points - a.Points })
	rows := [][]Cell{slices.Concat(texts("Player"), totalsHeading(&s.Rules), texts("Prizes", "Prize money"))}
	for _, p := range res.Players {
		rows = append(rows, slices.Concat(texts(label(s, p.ID)), totals(p.Totals), texts(rules.List(won[p.ID], "and")), []Cell{money(sum[p.ID])}))
	}
	return Table{"Results", slices.Values(rows)}
}

// ScorecardsTable has a row for each person's every round or, with cards, every game.
func ScorecardsTable(s *game.State) Table {
	totals := totalsIn(s)
	if s.Dice == rules.Cards {
		rows := [][]Cell{slices.Concat(texts("Player", "Game"), totalsHeading(&s.Rules))}
		for _, p := range s.Standings() {
			for number := 1; number <= s.Rules.Games; number++ {
				if card, typed := s.Card(p.ID, number); typed {
					rows = append(rows, slices.Concat(texts(label(s, p.ID)), numbers(number), totals(card)))
				}
			}
		}
		return Table{"Scorecards", slices.Values(rows)}
	}
	// A large event has a great many lines, so each becomes cells only as it is written.
	type line struct {
		player, partner string
		where           [4]int
		record.Totals
	}
	var lines [][]line
	cards := s.Scorecards()
	for _, p := range s.Players {
		card := make([]line, len(cards[p.ID]))
		for i, l := range cards[p.ID] {
			number, round := s.Rules.GameOf(l.Round.Number)
			card[i] = line{label(s, p.ID), label(s, l.Partner), [4]int{number, round, int(l.Round.Target), l.Table.Number}, l.Totals}
		}
		delete(cards, p.ID)
		lines = append(lines, card)
	}
	heading := slices.Concat(texts("Player", "Game", "Round", "Number", "Table", "Partner"), totalsHeading(&s.Rules))
	return Table{"Scorecards", func(yield func([]Cell) bool) {
		more := yield(heading)
		for _, card := range lines {
			for _, l := range card {
				more = more && yield(slices.Concat(texts(l.player), numbers(l.where[:]...), texts(l.partner), totals(l.Totals)))
			}
		}
	}}
}

// GuestsTable has a row for each guest, with their address: it is for the host alone.
func GuestsTable(list *guests.List) Table {
	yes := map[bool]string{true: "yes"}
	rows := [][]Cell{texts("Name", "Email", "Dish", "Reply", "Party of", "Relation", "Only eating", "Waiting", "Checked in", "Paid", "Phone", "Note")}
	for _, g := range list.All {
		var dishes []string
		for _, d := range g.Dishes {
			dishes = append(dishes, cmp.Or(d.Name, d.Course))
		}
		party := ""
		if g.BroughtBy != "" {
			party = list.Get(g.BroughtBy).Label
		}
		rows = append(rows, texts(g.Name, string(g.Email), strings.Join(dishes, ", "), cmp.Or(string(g.Reply), "yes"),
			party, string(g.Relation), yes[g.OnlyEating], yes[g.Waiting], yes[g.Present], yes[g.HasPaid()], g.Listing.Phone, g.HostsNote()))
	}
	return Table{"Guests", slices.Values(rows)}
}
