package rules_test

import (
	"iter"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bunco/internal/bunco/rules"
)

func classicWith(t *testing.T, changes string) rules.Rules {
	t.Helper()
	r, err := rules.Classic().With([]byte(changes))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func sheetOf(r rules.Rules, kind rules.Dice) string {
	var lines []string
	for _, s := range r.Explain(kind) {
		lines = append(lines, s.Lines...)
	}
	return strings.Join(lines, "\n")
}

// answersTo returns answers to try, with the numbers that make sentences go wrong.
func answersTo(q rules.Question) (answers []string) {
	for _, c := range q.Choices {
		answers = append(answers, c.Value)
	}
	switch q.Kind {
	case rules.Number:
		return []string{"0", "1", "2", "6", "21"}
	case rules.NumberOrNone:
		return []string{"", "0", "1", "6"}
	case rules.Faces:
		return []string{"1", "2", "6", "6 6", "1 2", "5 6 5 6", "1 2 3 4 5 6", "1 2 3 4 5 6 5 4 3 2 1"}
	default:
		return answers
	}
}

// randomRules answers every question at random, keeping the old answer where the new one is refused.
func randomRules(t *testing.T, n int) iter.Seq[rules.Rules] {
	t.Helper()
	return func(yield func(rules.Rules) bool) {
		random := rand.New(rand.NewPCG(1, 2))
		for range n {
			r := rules.Classic()
			for _, q := range r.Questions(rules.Rolled) {
				if answers := answersTo(q); len(answers) > 0 {
					if changed, err := answer(r, map[string]string{q.Key: answers[random.IntN(len(answers))]}); err == nil {
						r = changed
					}
				}
			}
			if !yield(r) {
				return
			}
		}
	}
}

func TestTheSheetSaysWhatIsPlayedAndNoMore(t *testing.T) {
	for _, c := range []struct{ changes, says, omits string }{
		{`{"target_order":[6]}`, "is always 6.", "6, 6"},
		{`{"target_order":[5,6,5,6]}`, "are 5 and 6, and then they start again.", "5, 6"},
		{`{"rounds":12}`, "5 and 6, and then they start again.", "6, 1"},
		{`{"rounds":3}`, "are 1, 2 and 3.", "start again"},
		{`{"triple_points":0,"triple_keeps_turn":false}`, "A ghost’s Buncos go", "riple"},
		{`{"triple_points":0}`, "It scores nothing, but you roll again.", "0 points"},
		{`{"triple_points":0,"triple_keeps_turn":false,"bear":"triple"}`, "It goes on your card", "0 points"},
		{`{"low_triple_points":0}`, "5 points if it is higher than the number we are rolling for, and nothing if it is lower", "0 points"},
		{`{"low_triple_points":3,"target_order":[6]}`, "It scores 3 points,", "5 points"},
		{`{"low_triple_points":3,"target_order":[1,2],"wipeout":true}`, "It scores 5 points,", "3 points"},
		{`{"pair_points":5}`, "If two do, it scores 5 points.", "Each die"},
		{`{"wipeout":true,"target_order":[6]}`, "Three 1s is a wipe-out.", "rolling for 1s"},
		{`{"bear":"wipeout"}`, "Any other roll", "take the Bear"},
		{`{"games":1,"rounds":1}`, "a single round", "every round"},
		{`{"round_ends":"each-table"}`, "its own race", "bell"},
		{`{"everyone_rolls":true}`, "can still be caught", "it wins"},
		{`{"bunco_rings_bell":true,"after_bell":"stop"}`, "It scores 21 points.", "21 points, and you roll again"},
		{`{"bunco_rings_bell":true,"round_ends":"timer"}`, "when anyone scores a Bunco.", "reaches"},
		{`{"movement":"losers-down"}`, "Winners stay.", "group"},
		{`{"group_tables":3}`, "1 to 3, then 4 to 6", "towards the head table"},
		{`{"group_tables":3,"movement":"stay"}`, "Everyone stays", "group"},
		{`{"group_tables":2,"head_keeps_partners":true}`, "at the first table of each group, partners stay together", "1 to 2"},
		{`{"missed_turns":1,"turn_time":"1m"}`, "Miss a turn", "another 1"},
	} {
		if sheet := sheetOf(classicWith(t, c.changes), rules.Rolled); !strings.Contains(sheet, c.says) || strings.Contains(sheet, c.omits) {
			t.Errorf("%s should say %q and not %q:\n%s", c.changes, c.says, c.omits, sheet)
		}
	}
}

func TestTheHostsNotesEndTheSheetAsTyped(t *testing.T) {
	r := classicWith(t, `{"house_notes":"1. 100%s <b>fun</b>\r\n\r\n  - No phones \n"}`)
	sections := r.Explain(rules.Cards)
	if got := sections[len(sections)-1].Lines; !slices.Equal(got, []string{"1. 100%s <b>fun</b>", "- No phones"}) {
		t.Errorf("got %q", got)
	}
}

func TestRandomSheetsReadWell(t *testing.T) {
	clumsy := regexp.MustCompile(`%!|\b0 (point|turn|second|table)|\b1 (point|round|game|turn|table|second|minute|hour)s|1 turn in a row|  |[^.]\n|\.\.| [,.]`)
	for r := range randomRules(t, 300) {
		if sheet := sheetOf(r, rules.Rolled); clumsy.MatchString(sheet) {
			t.Fatalf("%q in\n%s", clumsy.FindString(sheet), sheet)
		}
	}
}

func TestNoAnswerToAMootQuestionShowsOnTheSheet(t *testing.T) {
	for r := range randomRules(t, 100) {
		for _, kind := range []rules.Dice{rules.Rolled, rules.Typed, rules.Cards} {
			for _, q := range r.Questions(kind) {
				// With only low triples, their points are asked once, under either key.
				if !q.Moot || q.Key == "low_triple_points" && r.LowTriplePoints == nil {
					continue
				}
				for _, text := range answersTo(q) {
					changed, err := answer(r, map[string]string{q.Key: text})
					if before, after := sheetOf(r, kind), sheetOf(changed, kind); err == nil && before != after {
						t.Fatalf("%s is moot with %s dice, but %q turns\n%s\n\ninto\n%s", q.Key, kind, text, before, after)
					}
				}
			}
		}
	}
}
