package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bunco/internal/bunco/dice"
	"bunco/internal/refusal"
)

// A Question asks for one setting in plain words.
type Question struct {
	Key, Label string
	Topic      Topic
	Moot       bool // no answer would have any effect, as the other settings stand
	Kind       Answer
	Choices    []Choice // for OneOf
	Unit       string   // for a number
	Hint       string
	Example    Example
}

// A Topic heads some questions.
type Topic string

// The topics. Clubs differ most on First and Moving.
const (
	First    Topic = ""
	Moving   Topic = "Moving"
	Scoring  Topic = "Rolling and scoring"
	TheBell  Topic = "The bell and ties"
	Seats    Topic = "Seats and partners"
	Winning  Topic = "Prizes and money"
	Clock    Topic = "Slow players"
	OwnWords Topic = "Notes and spelling"
)

// An Example is a roll that a question is about. The zero value is none.
type Example struct {
	Dice   [3]dice.Face
	Target dice.Face
}

// An Answer is what kind of thing a question takes.
type Answer int

// The kinds of answer.
const (
	OneOf Answer = iota
	Number
	NumberOrNone
	Text
	Lines
	Faces
)

// A Choice is one answer. Its value is JSON, without a string's quotes.
type Choice struct{ Value, Label string }

func choose(key, label string, valuesAndLabels ...string) Question {
	q := Question{Key: key, Label: label}
	for pair := range slices.Chunk(valuesAndLabels, 2) {
		q.Choices = append(q.Choices, Choice{pair[0], pair[1]})
	}
	return q
}

func count(key, label, unit string) Question {
	return Question{Key: key, Label: label, Kind: Number, Unit: unit}
}

func (q Question) when(matters bool) Question {
	q.Moot = !matters
	return q
}

func (q Question) like(e Example) Question {
	q.Example = e
	return q
}

func about(topic Topic, questions []Question) []Question {
	for i := range questions {
		questions[i].Topic = topic
	}
	return questions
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
		if v.Kind() == '"' || v.Kind() == 'n' { // null reads as ""
			_ = json.Unmarshal(v, &text)
		}
		answers[key] = text
	}
	return answers
}

// usualRoundTime is where the timer starts for someone who has just asked for one.
const usualRoundTime = Duration(5 * time.Minute)

// Answered returns the rules with a form's answers. A setting that the form
// leaves out, or sends as it was shown, stays exactly as it is. A refusal names the question.
func (r Rules) Answered(answer func(key string) (string, bool)) (Rules, error) {
	values, labels, shown := map[string]value{}, map[string]string{}, r.Answers()
	for _, q := range r.Questions(Rolled) {
		if text, given := answer(q.Key); given && strings.ReplaceAll(text, "\r\n", "\n") != shown[q.Key] {
			values[q.Key], labels[q.Key] = q.read(strings.TrimSpace(text)), q.Label
		}
	}
	// The time is asked for once there is a timer, so choosing one cannot wait for it.
	if values["round_ends"] == string(Timer) && r.RoundTime == 0 && !r.BuncoRingsBell && values["bunco_rings_bell"] == nil {
		r.RoundTime = usualRoundTime
	}
	switch f := r.change(values); {
	case f == nil:
		return r, nil
	case f.path[0] == "round_ends" && r.RoundEnds == Timer:
		return r, refusal.BadRules.Say("Nothing would end a round. Please choose a time for the timer, or another way for a round to end.")
	case f.path[0] == "house_notes" && utf8.RuneCountInString(fmt.Sprint(values["house_notes"])) > MaxHouseNotes:
		return r, refusal.BadRules.Say("The notes for the rule sheet can have at most %d characters. Please shorten them.", MaxHouseNotes)
	default:
		return r, refusal.BadRules.Say("“%s” %s.", labels[f.path[0]], f.problem)
	}
}

// read leaves what it cannot read as text, for the setting to refuse.
func (q Question) read(text string) value {
	switch {
	case q.Kind == Text, q.Kind == Lines:
		return text
	case q.Kind == NumberOrNone && text == "":
		return nil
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
	for _, q := range r.Questions(Rolled) {
		if values[q.Key].Kind() != 'n' { // TOML has no null
			fmt.Fprintf(&b, "# %s\n%s = %s\n\n", q.Label, q.Key, values[q.Key])
		}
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
		if then, _ := json.Marshal(p.Then); len(p.Then) > 0 {
			fmt.Fprintf(&b, "then = %s\n", then)
		}
		if shares, _ := json.Marshal(p.Shares); len(p.Shares) > 0 {
			fmt.Fprintf(&b, "shares = %s\n", shares)
		}
		b.WriteString("\n")
	}
	return b.String()
}
