package rules_test

import (
	"reflect"
	"testing"

	"bunco/internal/bunco/rules"
)

func TestEverySettingButThePrizesHasOneQuestion(t *testing.T) {
	r := club()
	unasked := settingsOf(t, r)
	for _, q := range r.Questions(rules.Rolled) {
		if _, known := unasked[q.Key]; !known {
			t.Errorf("%s is asked twice, or is no setting", q.Key)
		}
		delete(unasked, q.Key)
	}
	if _, prizes := unasked["prizes"]; !prizes || len(unasked) != 1 {
		t.Errorf("no question asks for %v", unasked)
	}
}

func answer(r rules.Rules, answers map[string]string) (rules.Rules, error) {
	return r.Answered(func(key string) (string, bool) {
		text, given := answers[key]
		return text, given
	})
}

func TestRulesSurviveTheFormAndTheFile(t *testing.T) {
	odd := club()
	odd.Called, odd.Currency, odd.Prizes = `B"u\n, [co] #1`, "21", rules.Prizes{}
	for _, want := range []rules.Rules{rules.Hall(), rules.Forum(), rules.Classic(), club(), odd} {
		wantRules(t, want.TOML(), want)
		from := rules.Classic()
		from.Prizes = want.Prizes
		if got, err := answer(from, want.Answers()); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got  %+v, %v\nwant %+v", got, err, want)
		}
	}
}

func TestEveryChoiceIsTakenAndShownAgain(t *testing.T) {
	r := club()
	r.Wipeout = true // which one choice for the Bear needs
	for _, q := range r.Questions(rules.Rolled) {
		for _, c := range q.Choices {
			got, err := answer(r, map[string]string{q.Key: c.Value})
			if err != nil || got.Answers()[q.Key] != c.Value {
				t.Fatalf("%s = %s gave %q, %v", q.Key, c.Value, got.Answers()[q.Key], err)
			}
			wantRules(t, got.TOML(), got)
		}
	}
}

func TestABadAnswerNamesItsQuestion(t *testing.T) {
	for key, want := range map[string]string{"games": "How many games?", "target_order": "The order of the numbers", "tie": "A level table"} {
		_, err := answer(rules.Hall(), map[string]string{key: "99"})
		wantRefusal(t, err, want)
	}
}
