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
		"pair_points": {1, 100}, "low_triple_points": {0, 100}, "group_tables": {2, 100},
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

func TestARecordMayLeaveOutOnlyWhatIsOptionalOrNeverChangesAScore(t *testing.T) {
	ignored := []string{"called", "house_notes", "round_time", "turn_time", "missed_turns", "roll_gap"}
	optional := []string{"pair_points", "low_triple_points", "everyone_rolls", "bunco_rings_bell", "head_keeps_partners", "group_tables"}
	for key := range settingsOf(t, rules.Hall()) {
		without, spoilt := settingsOf(t, rules.Hall()), settingsOf(t, rules.Hall())
		delete(without, key)
		spoilt[key] = map[string]any{}
		var r rules.Rules
		if err := r.UnmarshalJSON([]byte(asJSON(t, spoilt))); !slices.Contains(ignored, key) {
			wantRefusal(t, err, key)
		} else if err != nil {
			t.Errorf("a bad %s: %v", key, err)
		}
		switch err := r.UnmarshalJSON([]byte(asJSON(t, without))); {
		case !slices.Contains(ignored, key) && !slices.Contains(optional, key):
			wantRefusal(t, err, key)
		case err != nil:
			t.Errorf("no %s: %v", key, err)
		case slices.Contains(optional, key) && !reflect.DeepEqual(r, rules.Hall()):
			t.Errorf("no %s does not play by the default: %+v", key, r)
		}
	}
}

func TestATimerNeedsATimeOrABuncoToRingIt(t *testing.T) {
	r, err := rules.Hall().With([]byte(`{"round_ends": "timer", "bunco_rings_bell": true}`))
	if err != nil {
		t.Fatal(err)
	}
	_, err = r.With([]byte(`{"bunco_rings_bell": false}`))
	wantRefusal(t, err, "round_time", "bunco_rings_bell")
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
