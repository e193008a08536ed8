package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bunco/internal/bunco/dice"
	"bunco/internal/refusal"
)

// A Question asks for one setting in plain words.
type Question struct {
	Key, Label string
	Common     bool
	Kind       Answer
	Choices    []Choice // for OneOf
	Unit       string   // for a Number
}

// An Answer is what kind of thing a question takes.
type Answer int

// The kinds of answer.
const (
	OneOf Answer = iota
	Number
	Text
	Faces
)

// A Choice is one answer. Its value is JSON, without a string's quotes.
type Choice struct{ Value, Label string }

func choose(key, label string, common bool, valuesAndLabels ...string) Question {
	q := Question{Key: key, Label: label, Common: common}
	for pair := range slices.Chunk(valuesAndLabels, 2) {
		q.Choices = append(q.Choices, Choice{pair[0], pair[1]})
	}
	return q
}

// times offers the usual lengths, and whatever other one the rules have now.
func times(key, label, none string, now Duration, usual ...time.Duration) Question {
	q := Question{Key: key, Label: label, Choices: []Choice{{"0s", none}}}
	for _, d := range slices.Compact(slices.Sorted(slices.Values(append(usual, now.Std())))) {
		if text, _ := Duration(d).MarshalText(); d > 0 {
			q.Choices = append(q.Choices, Choice{string(text), Duration(d).Words()})
		}
	}
	return q
}

// Questions has one for every setting but the prizes, the common ones first.
func (r *Rules) Questions() []Question {
	const s, m, h = time.Second, time.Minute, time.Hour
	return []Question{
		{Key: "games", Label: "How many games?", Common: true, Kind: Number, Unit: "games"},
		{Key: "rounds", Label: "Rounds in each game", Common: true, Kind: Number, Unit: "rounds"},
		choose("target", "The number to roll for", true, "in-order", "Goes in order", "drawn-each-round", "Is drawn for each round", "drawn-each-game", "Is drawn for each game"),
		{Key: "triple_points", Label: "Points for three of another number", Common: true, Kind: Number, Unit: "points"},
		choose("movement", "After a round", true, "ladder", "Winners up, losers down", "ring-up", "Winners: 1 to 2, 2 to 3…",
			"ring-down", "Winners: 3 to 2, 2 to 1…", "drop", "Winners up, top losers last", "stay", "Everyone stays"),
		choose("bear", "Who takes the Bear?", true, "bunco", "Whoever rolls a "+r.Called, "triple", "Whoever rolls a triple", "wipeout", "Whoever wipes out", "off", "We play without it"),
		choose("partners", "Partners", true, "assigned", "Are given to you", "chosen", "Are picked by the players"),

		{Key: "target_order", Label: "The order of the numbers, if they go in order", Kind: Faces},
		{Key: "goal", Label: "Points that win the race", Kind: Number, Unit: "points"},
		{Key: "bunco_points", Label: "Points for a " + r.Called, Kind: Number, Unit: "points"},
		choose("triple_keeps_turn", "After three of another number", false, "true", "You roll again", "false", "The dice pass"),
		choose("wipeout", "Three 1s, when not rolling for 1s", false, "false", "Are an ordinary triple", "true", "Wipe out your team’s points"),
		choose("round_ends", "A round ends", false, "head-table", "When the head table wins its race", "any-table", "When any table wins its race",
			"each-table", "At each table, when it wins its race", "timer", "Only by the timer"),
		times("round_time", "The timer rings the bell after", "There is no timer", r.RoundTime, 2*m, 3*m, 4*m, 5*m, 10*m, 24*h, 72*h),
		choose("cap_at_goal", "A team that wins the race scores", false, "false", "All its points", "true", "Exactly the goal"),
		choose("after_bell", "At the bell", false, "finish-turn", "You finish your turn", "stop", "Everyone stops at once"),
		choose("tie", "A level table", false, "lap", "Plays one more turn each", "sudden-death", "Plays on to the next score", "high-die", "Throws one die for each team"),
		choose("seating", "First seats", false, "random", "Are drawn at random", "signup", "Go in sign-up order"),
		choose("ghost_credit", "A ghost’s "+r.Called+"s go to", false, "partner", "Its partner", "nobody", "Nobody"),
		choose("one_prize_each", "One person can win", false, "false", "Any number of prizes", "true", "One prize only"),
		choose("must_be_present", "Someone who leaves early", false, "false", "Can still win", "true", "Cannot win"),
		{Key: "called", Label: "How we spell the game", Kind: Text},
		{Key: "currency", Label: "Our money’s sign or name", Kind: Text},
		choose("decimals", "Amounts go down to", false, "2", "Cents (0.01)", "1", "Tenths (0.1)", "0", "Whole numbers"),
		times("turn_time", "Time for each roll, online or over days", "No limit", r.TurnTime, 10*s, 20*s, 30*s, m, h, 12*h, 24*h, 48*h),
		{Key: "missed_turns", Label: "Missed turns in a row that lose your seat (0 for never)", Kind: Number, Unit: "turns"},
		times("roll_gap", "Least time between rolls online", "None", r.RollGap, s, 2*s),
	}
}

func (r *Rules) values() map[string]jsontext.Value {
	var values map[string]jsontext.Value
	text, _ := json.Marshal(r) // rules that have been checked always marshal
	_ = json.Unmarshal(text, &values)
	return values
}

// Answers returns each setting as a form shows it.
func (r *Rules) Answers() map[string]string {
	answers := map[string]string{}
	for key, v := range r.values() {
		text := strings.NewReplacer("[", "", "]", "", ",", " ").Replace(string(v))
		if v.Kind() == '"' {
			_ = json.Unmarshal(v, &text)
		}
		answers[key] = text
	}
	return answers
}

// Answered returns the rules with a form's answers. A refusal names the question.
func (r Rules) Answered(answer func(key string) (string, bool)) (Rules, error) {
	values, labels := map[string]value{}, map[string]string{}
	for _, q := range r.Questions() {
		if text, given := answer(q.Key); given {
			values[q.Key], labels[q.Key] = q.read(strings.TrimSpace(text)), q.Label
		}
	}
	switch f := r.change(values); {
	case f == nil:
		return r, nil
	case f.path[0] == "round_ends" && r.RoundEnds == Timer:
		return r, refusal.BadRules.Say("A round that ends only by the timer needs a time. Please choose when the timer rings the bell.")
	default:
		return r, refusal.BadRules.Say("“%s” %s.", labels[f.path[0]], f.problem)
	}
}

// read leaves what it cannot read as text, for the setting to refuse.
func (q Question) read(text string) value {
	if q.Kind == Text {
		return text
	}
	if faces, err := dice.ReadFaces(text); q.Kind == Faces && err == nil {
		list := []value{}
		for _, face := range faces {
			list = append(list, int64(face))
		}
		return list
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n
	}
	if text == "true" || text == "false" {
		return text == "true"
	}
	return text
}

// TOML writes a rules file with every setting. JSON's strings, numbers and
// lists of numbers are TOML's too.
func (r *Rules) TOML() string {
	var b strings.Builder
	values := r.values()
	for _, q := range r.Questions() {
		fmt.Fprintf(&b, "# %s\n%s = %s\n\n", q.Label, q.Key, values[q.Key])
	}
	if len(r.Prizes) == 0 {
		b.WriteString("prizes = []\n")
	}
	for _, p := range r.Prizes {
		amounts, _ := json.Marshal(p.Amounts)
		fmt.Fprintf(&b, "[[prizes]]\nfor = %q\namounts = %s\n", p.For, amounts)
		if name, _ := json.Marshal(p.Name); p.Name != "" {
			fmt.Fprintf(&b, "name = %s\n", name)
		}
		b.WriteString("\n")
	}
	return b.String()
}
