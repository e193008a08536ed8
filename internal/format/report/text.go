// Package report writes results and rules for people to read outside the site.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/text/names"
)

// Results lays out the standings and prizes for a terminal.
func Results(s *game.State) string {
	res, totals := s.Results(), totalsIn(s)
	var labels names.Labels
	label := map[record.ID]string{}
	for _, p := range res.Players {
		label[p.ID] = labels.For(names.OneLine(p.Name))
	}

	var b strings.Builder
	progress := "In progress"
	if res.Finished {
		progress = "Finished"
	}
	fmt.Fprintf(&b, "%s\n%s: %d of %s done.\n\n", names.OneLine(s.Title), progress, res.Rounds, rules.Count(s.Rules.TotalRounds(), "round"))

	// Names go last: their width on screen is not their length.
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', tabwriter.AlignRight)
	_, _ = fmt.Fprintf(table, "Points\tWins\tLosses\t%ss\tTriples\tWipe-outs\t  Player\n", s.Rules.Called)
	slices.SortStableFunc(res.Players, func(a, b game.Standing) int { return cmp.Compare(b.Points, a.Points) })
	for _, p := range res.Players {
		for _, c := range totals(p.Totals) {
			count := "-"
			if c.isNumber {
				count = strconv.Itoa(int(c.number))
			}
			_, _ = fmt.Fprint(table, count, "\t")
		}
		_, _ = fmt.Fprintf(table, "  %s\n", label[p.ID])
	}
	_ = table.Flush() // a strings.Builder cannot fail

	if res.Bear != nil {
		fmt.Fprintf(&b, "\n%s has the Bear.\n", label[*res.Bear])
	}
	for _, prize := range s.Rules.Prizes {
		heading := "\n" + s.Rules.PrizeName(prize) + "\n"
		for _, a := range res.Awards {
			if !a.Of(prize) {
				continue
			}
			b.WriteString(heading + "  ")
			heading = ""
			if a.Place > 0 {
				b.WriteString(rules.Ordinal(a.Place) + "  ")
			}
			b.WriteString(label[a.Player])
			if a.Amount > 0 {
				b.WriteString(": " + s.Rules.Money(a.Amount))
			}
			b.WriteString("\n")
		}
	}
	return b.String()
}

// Rules lays out "How we play" for a terminal.
func Rules(r rules.Rules) string {
	var sections []string
	for _, s := range r.Explain(rules.Rolled) {
		sections = append(sections, s.Heading+"\n  - "+strings.Join(s.Lines, "\n  - ")+"\n")
	}
	return strings.Join(sections, "\n")
}
