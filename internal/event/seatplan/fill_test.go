package seatplan_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bunco/internal/bunco/record"
	"bunco/internal/event/seatplan"
)

// A party is those whose ids start with the same letter.
func byLetter(id record.ID) record.ID { return id[:1] }

func chartOf(text string) (chart seatplan.Chart) {
	for table := range strings.SplitSeq(text, "|") {
		chart = append(chart, peopleIn(table))
	}
	return chart
}

func peopleIn(text string) (ids []record.ID) {
	for id := range strings.FieldsSeq(text) {
		ids = append(ids, record.ID(id))
	}
	return ids
}

func TestFilling(t *testing.T) {
	for name, c := range map[string]struct{ plan, rest, want string }{
		"gaps, in order":                 {"a b | c", "d e f g h", "a b d e | c f g h"},
		"ghosts are spread":              {"a b | c d", "e f", "a b e | c d f"},
		"gaps before a new table":        {"a b", "c d e f g h i", "a b c d | e f g | h i"},
		"an empty table first":           {"a b | | c d", "e f", "a b | e f | c d"},
		"an empty table stays":           {" | a", "", " | a"},
		"spare tables are not opened":    {"a b | | ", "c d", "a b c d"},
		"beside her party":               {"a | b1 c d", "b2", "a | b1 c d b2"},
		"a party before those alone":     {"a | b c d", "e f1 f2 f3", "a f1 f2 f3 | b c d e"},
		"a couple leaves no table empty": {"a b | | c", "d1 d2", "a b | d1 d2 | c"},
		"five are three and two":         {"|", "a1 a2 a3 a4 a5", "a1 a2 a3 | a4 a5"},
		"a spare table for a party":      {"a b c | d e f | ", "g1 g2", "a b c | d e f | g1 g2"},
		"parted where there is no room":  {"a b | c d e", "f1 f2 f3", "a b f1 f2 | c d e f3"},
	} {
		if got := chartOf(c.plan).Filled(peopleIn(c.rest), byLetter).Trimmed(); fmt.Sprint(got) != fmt.Sprint(chartOf(c.want)) {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}

func TestFillingSeatsEveryoneOnceAndMovesNobody(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count := 0
		some := func(most int) (ids []record.ID) {
			for range rapid.IntRange(0, most).Draw(t, "people") {
				count++
				ids = append(ids, record.ID(fmt.Sprintf("%c%d", rapid.IntRange('a', 'p').Draw(t, "party"), count)))
			}
			return ids
		}
		var plan seatplan.Chart
		for range rapid.IntRange(0, 8).Draw(t, "tables") {
			plan = append(plan, some(4))
		}
		full := plan.Filled(some(30), byLetter)
		if err := full.Check(nameOf); err != nil || full.People() != count || len(full) != max(len(plan), seatplan.TablesFor(count)) {
			t.Fatalf("%d people and %v became %v: %v", count, plan, full, err)
		}
		for i, table := range plan {
			if !slices.Equal(full[i][:len(table)], table) {
				t.Fatalf("%v became %v", plan, full)
			}
		}
	})
}

func nameOf(id record.ID) string { return string(id) }
