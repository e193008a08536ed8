package simulation

import (
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
)

// plans returns an event for each kind of dice, and a second with the server's,
// which has the most to go wrong.
func (w *world) plans() (plans []event.Plan) {
	for i, kind := range []rules.Dice{rules.Rolled, rules.Rolled, rules.Typed, rules.Tallied, rules.Cards} {
		plan := event.Plan{Title: fmt.Sprint("Party ", i+1), Dice: kind, Rules: w.anyRules(kind), Tables: oneOf(w, 0, 0, 2), FirstRoll: kind == rules.Typed && w.oneIn(2)}
		for range 1 + w.IntN(oneOf(w, 5, 12, 18)) {
			plan.Players = append(plan.Players, oneOf(w, "Ann", "Bea", "Cy", "Di", "Émile", "Flo", "Gus", "小梅"))
		}
		if kind == rules.Rolled && w.oneIn(4) {
			plan.Computers = []string{"Hal", "Marvin"}
		}
		w.seen["events: "+string(kind)]++
		plans = append(plans, plan)
	}
	return plans
}

func (w *world) anyRules(kind rules.Dice) rules.Rules {
	name := oneOf(w, "hall", "forum", "classic", "house", "house")
	w.seen["rules: "+name]++
	r, err := rules.Preset(name).Rules()
	if name == "house" {
		r, err = w.houseRules()
	}
	w.must(err)
	// A whole night of single rolls costs as much as ten short ones.
	if kind.ByRoll() && r.TotalRounds() > 3 && !w.oneIn(20) {
		r.Games, r.Rounds = min(r.Games, 2), oneOf(w, 1, 2)
	}
	if w.oneIn(4) {
		r.Pace = oneOf(w, rules.Hall().Pace, rules.Forum().Pace)
	}
	w.seen[map[bool]string{true: "pace: by post", false: "pace: live"}[r.TurnTime.Std() >= time.Hour]]++
	return r
}

const housePrizes = `[
	{"for": "wins", "amounts": [20, 10], "then": ["buncos", "points"]}, {"for": "bear", "amounts": [0]},
	{"for": "named", "name": "Costume", "amounts": [5]}, {"for": "draw", "name": "Door", "amounts": [3, 0]}]`

func (w *world) houseRules() (rules.Rules, error) {
	settings := map[string]any{
		"games":               oneOf(w, 1, 2),
		"rounds":              oneOf(w, 1, 2, 3),
		"target":              oneOf(w, "in-order", "drawn-each-round", "drawn-each-game"),
		"target_order":        oneOf(w, []int{1, 2, 3}, []int{6}, []int{5, 1}),
		"goal":                oneOf(w, 1, 5, 12, 21),
		"bunco_points":        oneOf(w, 1, 21),
		"triple_points":       oneOf(w, 0, 5, 15),
		"triple_keeps_turn":   w.oneIn(2),
		"wipeout":             w.oneIn(2),
		"round_ends":          oneOf(w, "head-table", "any-table", "each-table", "timer"),
		"cap_at_goal":         w.oneIn(2),
		"after_bell":          oneOf(w, "stop", "finish-turn"),
		"tie":                 oneOf(w, "lap", "sudden-death", "high-die"),
		"seating":             oneOf(w, "random", "signup"),
		"movement":            oneOf(w, "ring-up", "ring-down", "drop", "ladder", "losers-down", "stay"),
		"group_tables":        oneOf(w, 0, 2, 3),
		"head_keeps_partners": w.oneIn(2),
		"everyone_rolls":      w.oneIn(2),
		"bunco_rings_bell":    w.oneIn(2),
		"pair_points":         oneOf(w, 2, 5),
		"low_triple_points":   oneOf[any](w, nil, 0, 3),
		"house_notes":         oneOf(w, "", "Bring a dish.\nNo “lucky” dice."),
		"partners":            oneOf(w, "assigned", "chosen"),
		"ghost_credit":        oneOf(w, "partner", "nobody"),
		"bear":                oneOf(w, "bunco", "triple", "wipeout", "off"),
		"one_prize_each":      w.oneIn(2),
		"must_be_present":     w.oneIn(2),
		"prizes":              jsontext.Value(housePrizes),
		"round_time":          oneOf(w, "0s", "0s", "3m"),
		"turn_time":           oneOf(w, "0s", "5s", "20s", "1h"),
		"missed_turns":        oneOf(w, 0, 1, 2),
		"roll_gap":            oneOf(w, "0s", "1s"),
	}
	if settings["round_ends"] == "timer" && (settings["bunco_rings_bell"] == false || w.oneIn(2)) {
		settings["round_time"] = oneOf(w, "30s", "3m")
	}
	for _, key := range []string{"movement", "group_tables", "head_keeps_partners", "everyone_rolls", "bunco_rings_bell", "pair_points", "low_triple_points"} {
		w.seen[fmt.Sprint("house: ", key, " ", settings[key])]++
	}
	text, err := json.Marshal(settings)
	w.must(err)
	return rules.Classic().With(text)
}
