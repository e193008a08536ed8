package rules_test

import (
	"reflect"
	"testing"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func parsed(t *testing.T, text string) (v any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		t.Fatal(err)
	}
	return v
}

func asJSON(t *testing.T, v any) string {
	t.Helper()
	text, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func settingsOf(t *testing.T, r rules.Rules) map[string]any {
	t.Helper()
	settings, _ := parsed(t, asJSON(t, r)).(map[string]any)
	return settings
}

func TestThePresetsAreAsPublished(t *testing.T) {
	table := map[string][3]string{ // hall, forum, classic
		"games":               {`2`, `1`, `4`},
		"rounds":              {`10`, `6`, `6`},
		"target":              {`"drawn-each-round"`, `"in-order"`, `"in-order"`},
		"target_order":        {`[1,2,3,4,5,6]`, `[1,2,3,4,5,6]`, `[1,2,3,4,5,6]`},
		"goal":                {`21`, `21`, `21`},
		"bunco_points":        {`21`, `21`, `21`},
		"triple_points":       {`6`, `15`, `5`},
		"triple_keeps_turn":   {`true`, `false`, `true`},
		"wipeout":             {`false`, `false`, `false`},
		"round_ends":          {`"head-table"`, `"head-table"`, `"head-table"`},
		"cap_at_goal":         {`false`, `true`, `false`},
		"after_bell":          {`"stop"`, `"stop"`, `"finish-turn"`},
		"tie":                 {`"lap"`, `"high-die"`, `"lap"`},
		"seating":             {`"random"`, `"signup"`, `"random"`},
		"movement":            {`"ring-up"`, `"drop"`, `"ladder"`},
		"partners":            {`"assigned"`, `"chosen"`, `"assigned"`},
		"ghost_credit":        {`"partner"`, `"nobody"`, `"partner"`},
		"bear":                {`"off"`, `"bunco"`, `"bunco"`},
		"currency":            {`"$"`, `"B"`, `"$"`},
		"decimals":            {`2`, `0`, `2`},
		"one_prize_each":      {`false`, `false`, `false`},
		"must_be_present":     {`false`, `false`, `false`},
		"pair_points":         {`2`, `2`, `2`},
		"low_triple_points":   {`null`, `null`, `null`},
		"everyone_rolls":      {`false`, `false`, `false`},
		"bunco_rings_bell":    {`false`, `false`, `false`},
		"head_keeps_partners": {`false`, `false`, `false`},
		"group_tables":        {`0`, `0`, `0`},
		"house_notes":         {`""`, `""`, `""`},
		"called":              {`"Bunko"`, `"Bunco"`, `"Bunco"`},
		"round_time":          {`"0s"`, `"0s"`, `"0s"`},
		"turn_time":           {`"20s"`, `"24h"`, `"20s"`},
		"missed_turns":        {`0`, `2`, `0`},
		"roll_gap":            {`"1s"`, `"0s"`, `"1s"`},
		"prizes": {
			`[{"for":"points","amounts":[0]}]`,
			`[{"for":"buncos","amounts":[1500,1200]}, {"for":"wins","amounts":[1000,800]}, {"for":"losses","amounts":[500,300]},
			  {"for":"bear","amounts":[200]}, {"for":"everyone","amounts":[500]}]`,
			`[{"for":"buncos","amounts":[0]}, {"for":"wins","amounts":[0]}, {"for":"losses","amounts":[0]}, {"for":"bear","amounts":[0]}]`,
		},
	}
	for column, preset := range []rules.Preset{"hall", "forum", "classic"} {
		r, err := preset.Rules()
		if err != nil {
			t.Fatal(err)
		}
		want := map[string]any{}
		for key, row := range table {
			want[key] = parsed(t, row[column])
		}
		if got := settingsOf(t, r); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\ngot  %v\nwant %v", preset, got, want)
		}
	}
	if _, err := rules.Preset("casino").Rules(); !refusal.BadRules.Is(err) {
		t.Errorf("an unknown preset: got %v", err)
	}
}
