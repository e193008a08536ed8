package rules_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"bunco/internal/bunco/rules"
)

func TestNumbersKeepToTheirRanges(t *testing.T) {
	for key, limits := range map[string][2]int{
		"games": {1, 12}, "rounds": {1, 24}, "goal": {1, 100},
		"bunco_points": {1, 100}, "triple_points": {0, 100}, "decimals": {0, 2},
	} {
		for n, allowed := range map[int]bool{limits[0] - 1: false, limits[0]: true, limits[1]: true, limits[1] + 1: false} {
			r, err := rules.Hall().With(fmt.Appendf(nil, `{%q: %d}`, key, n))
			if !allowed {
				wantRefusal(t, err, key, fmt.Sprintf("%d to %d", limits[0], limits[1]))
			} else if err != nil || settingsOf(t, r)[key] != float64(n) {
				t.Errorf("%s = %d: %v", key, n, err)
			}
		}
	}
}

func TestARecordMayLeaveOutOnlyWhatNeverChangesAScore(t *testing.T) {
	optional := []string{"called", "round_time", "turn_time", "missed_turns", "roll_gap"}
	for key := range settingsOf(t, rules.Hall()) {
		without, spoilt := settingsOf(t, rules.Hall()), settingsOf(t, rules.Hall())
		delete(without, key)
		spoilt[key] = map[string]any{}
		for _, settings := range []map[string]any{without, spoilt} {
			err := new(rules.Rules).UnmarshalJSON([]byte(asJSON(t, settings)))
			if !slices.Contains(optional, key) {
				wantRefusal(t, err, key)
			} else if err != nil {
				t.Errorf("%s: %v", key, err)
			}
		}
	}
}

func TestARecordsRulesHaveNoPresetAndNoUnknownKey(t *testing.T) {
	for _, key := range []string{"preset", "jokers"} {
		settings := settingsOf(t, rules.Hall())
		settings[key] = "hall"
		wantRefusal(t, new(rules.Rules).UnmarshalJSON([]byte(asJSON(t, settings))), key)
	}
}

func TestChangingRulesLeavesTheOriginalAlone(t *testing.T) {
	r := rules.Forum()
	if _, err := r.With([]byte(`{"target_order": [6], "prizes": [{"for": "wins", "amounts": [1]}]}`)); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(r, rules.Forum()) {
		t.Errorf("got %+v", r)
	}
	_, err := r.With([]byte(`[1]`))
	wantRefusal(t, err, "JSON object")
}

func TestPrizesOnTheirOwnAreCheckedAsInRules(t *testing.T) {
	wantRefusal(t, new(rules.Prizes).UnmarshalJSON([]byte(`[{"for": "everyone", "amounts": [1, 2]}]`)), "prize 1", "one amount")
}
