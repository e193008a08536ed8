package rules_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/rules"
)

func TestEverySettingChangesThePlainWords(t *testing.T) {
	// Every value here differs from the base's.
	others := map[string]string{
		"games": `2`, "rounds": `5`, "target": `"drawn-each-round" "drawn-each-game"`, "target_order": `[6,5]`,
		"goal": `23`, "bunco_points": `25`, "triple_points": `0`, "triple_keeps_turn": `true`, "wipeout": `false`,
		"round_ends": `"any-table" "each-table" "timer"`, "cap_at_goal": `false`, "after_bell": `"finish-turn"`,
		"tie": `"lap" "sudden-death"`, "seating": `"random"`, "movement": `"ring-up" "ring-down" "ladder" "losers-down" "stay"`,
		"partners": `"assigned"`, "ghost_credit": `"partner"`, "bear": `"triple" "wipeout" "off"`,
		"currency": `"£"`, "decimals": `1 2`, "one_prize_each": `true`, "must_be_present": `true`,
		"prizes":      `[] [{"for":"fewest-points","amounts":[0]}] [{"for":"wipeouts","amounts":[5,0]}]`,
		"pair_points": `1 5`, "low_triple_points": `0 3`, "everyone_rolls": `true`, "bunco_rings_bell": `true`,
		"head_keeps_partners": `true`, "group_tables": `2 3`, "house_notes": `"50%"`,
		"called": `"Bonko"`, "round_time": `"4m" "0s"`, "turn_time": `"1h" "0s"`, "missed_turns": `0 3`, "roll_gap": `"2s"`,
	}
	base := rules.Forum()
	base.RoundTime, base.Wipeout = rules.Duration(time.Hour), true
	seen := map[string]string{fmt.Sprint(base.Explain(rules.Rolled)): "no change"}
	for key := range settingsOf(t, base) {
		if others[key] == "" {
			t.Errorf("%s is not tried", key)
		}
		for value := range strings.FieldsSeq(others[key]) {
			change := fmt.Sprintf(`{%q: %s}`, key, value)
			r, err := base.With([]byte(change))
			if err != nil {
				t.Fatal(err)
			}
			words := fmt.Sprint(r.Explain(rules.Rolled))
			if same, found := seen[words]; found || strings.Contains(words, "%!") {
				t.Errorf("%s reads badly, or the same as %q: %s", change, same, words)
			}
			seen[words] = change
		}
	}
}

func TestOnlyServerDiceSpeakOfTheHouse(t *testing.T) {
	r := rules.Hall()
	for _, kind := range []rules.Dice{rules.Rolled, rules.Typed, rules.Tallied, rules.Cards} {
		if words := fmt.Sprint(r.Explain(kind)); strings.Contains(words, "house") != (kind == rules.Rolled) {
			t.Errorf("%s: %s", kind, words)
		}
	}
}

func TestNumbersInWords(t *testing.T) {
	dollars, forum := rules.Hall(), rules.Forum()
	for _, c := range [][2]string{
		{dollars.Money(25 * rules.One / 2), "$12.50"},
		{dollars.Money(rules.One / 20), "$0.05"},
		{dollars.Money(1234567 * rules.One), "$1,234,567"},
		{forum.Money(1500 * rules.One), "1,500\u00a0B"},
		{rules.Count(1, "person"), "1 person"},
		{rules.Count(2, "person"), "2 people"},
		{rules.Count(0, "loss"), "0 losses"},
		{rules.List([]string{"a", "b", "c"}, "or"), "a, b or c"},
		{rules.Ordinal(2), "2nd"},
		{rules.Ordinal(113), "113th"},
		{rules.Ordinal(21), "21st"},
		{rules.Duration(24 * time.Hour).Words(), "24 hours"},
		{rules.Duration(90 * time.Second).Words(), "90 seconds"},
		{rules.Duration(1500 * time.Millisecond).Words(), "1.5 seconds"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
