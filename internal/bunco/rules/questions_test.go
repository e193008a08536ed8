package rules_test

import (
	"reflect"
	"slices"
	"strings"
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
	odd.HouseNotes, odd.LowTriplePoints, odd.GroupTables = "Say \"hi\".\n\n\t# 2 \\ 3", new(0), 41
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
	for key, want := range map[string]string{"games": "How many games?", "target_order": "The order of the numbers", "tie": "scores are level"} {
		_, err := answer(rules.Hall(), map[string]string{key: "99"})
		wantRefusal(t, err, want)
	}
}

func TestAnAnswerSentAsShownChangesNothing(t *testing.T) {
	want := club()
	want.Currency, want.HouseNotes = "€ ", "\n  One\nTwo\n"
	answers := want.Answers()
	answers["house_notes"] = strings.ReplaceAll(answers["house_notes"], "\n", "\r\n")
	if got, err := answer(want, answers); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v, %v\nwant %+v", got, err, want)
	}
}

func TestAnEmptyLowTripleFollowsTheOthers(t *testing.T) {
	r := rules.Classic()
	r.LowTriplePoints = new(3)
	if got, err := answer(r, map[string]string{"low_triple_points": " "}); err != nil || got.LowTriplePoints != nil {
		t.Errorf("got %v, %v", got.LowTriplePoints, err)
	}
}

func TestChoosingTheTimerSetsATimeAndAsksAboutIt(t *testing.T) {
	r, err := answer(rules.Classic(), map[string]string{"round_ends": "timer", "round_time": "0s"})
	if err != nil || r.RoundTime.Words() != "5 minutes" {
		t.Fatalf("got %v, %v", r.RoundTime, err)
	}
	for _, q := range r.Questions(rules.Cards) {
		if q.Key == "round_time" && (q.Topic != rules.First || q.Moot) {
			t.Errorf("the time is not in sight: %+v", q)
		}
	}
	_, err = answer(r, map[string]string{"round_ends": "timer", "round_time": "0s"})
	wantRefusal(t, err, "Nothing would end a round")
}

func TestWhatHasNoEffectIsMoot(t *testing.T) {
	for _, c := range []struct {
		kind          rules.Dice
		changes, want string
	}{
		{rules.Rolled, `{}`, ""},
		{rules.Typed, `{}`, "missed_turns roll_gap"},
		{rules.Tallied, `{}`, "turn_time missed_turns roll_gap"},
		{rules.Cards, `{}`, "turn_time missed_turns roll_gap"},
		{rules.Rolled, `{"turn_time":"0s"}`, "missed_turns"},
		{rules.Rolled, `{"target":"drawn-each-game"}`, "target_order"},
		{rules.Rolled, `{"target_order":[1]}`, "low_triple_points wipeout"},
		{rules.Rolled, `{"target_order":[6]}`, "low_triple_points"},
		{rules.Rolled, `{"target_order":[6],"low_triple_points":2}`, "triple_points"},
		{rules.Rolled, `{"round_ends":"timer","round_time":"3m"}`, "goal cap_at_goal"},
		{rules.Rolled, `{"round_ends":"each-table"}`, "after_bell tie"},
		{rules.Rolled, `{"round_ends":"each-table","everyone_rolls":true}`, "after_bell"},
		{rules.Rolled, `{"round_ends":"any-table"}`, "bunco_rings_bell"},
		{rules.Rolled, `{"movement":"stay"}`, "group_tables"},
		{rules.Rolled, `{"movement":"stay","head_keeps_partners":true}`, ""},
		{rules.Rolled, `{"games":1,"rounds":1,"target":"drawn-each-round"}`, "movement head_keeps_partners group_tables target_order"},
		{rules.Rolled, `{"prizes":[]}`, "one_prize_each must_be_present"},
	} {
		var moot []string
		r := classicWith(t, c.changes)
		for _, q := range r.Questions(c.kind) {
			if q.Moot {
				moot = append(moot, q.Key)
			}
		}
		if got := strings.Join(moot, " "); got != c.want {
			t.Errorf("%s, %s: %q are moot, want %q", c.kind, c.changes, got, c.want)
		}
	}
}

func TestAnExampleScoresWhatItsQuestionAsks(t *testing.T) {
	for r := range randomRules(t, 300) {
		for _, q := range r.Questions(rules.Rolled) {
			if q.Moot || q.Example.Target == 0 || q.Kind == rules.OneOf {
				continue
			}
			changed, err := answer(r, map[string]string{q.Key: "77"})
			if got := changed.Score(q.Example.Target, q.Example.Dice).Points; err != nil || got != 77 {
				t.Fatalf("%s: %v scores %d, %v, under\n%s", q.Key, q.Example, got, err, changed.TOML())
			}
		}
	}
}

func TestAPrizeKeepsItsTiebreaksAndSharesInAFile(t *testing.T) {
	want := classicWith(t, `{"prizes":[{"for":"wins","shares":[50,12.5],"then":["buncos","points"]},{"for":"draw","name":"Door prize","amounts":[0,0]}]}`)
	wantRules(t, want.TOML(), want)
}

func TestAClubWithoutTriplesIsAskedAtOnceWhetherOneKeepsTheDice(t *testing.T) {
	for changes, want := range map[string]rules.Topic{`{}`: rules.Scoring, `{"triple_points":0}`: rules.First} {
		r := classicWith(t, changes)
		questions := r.Questions(rules.Cards)
		if q := questions[slices.IndexFunc(questions, func(q rules.Question) bool { return q.Key == "triple_keeps_turn" })]; q.Topic != want {
			t.Errorf("%s: it is asked under %q, want %q", changes, q.Topic, want)
		}
	}
}

func TestAHiddenAnswerNeverStopsAChoiceFromBeingSaved(t *testing.T) {
	for r := range randomRules(t, 30) {
		for _, q := range r.Questions(rules.Cards) {
			for _, c := range q.Choices {
				// The one refusal is for leaving nothing to end a round, and both ways out are then on the page.
				endless := r.RoundEnds == rules.Timer && (q.Key == "round_time" || q.Key == "bunco_rings_bell")
				if _, err := answer(r, map[string]string{q.Key: c.Value}); err != nil && (!endless || q.Moot) {
					t.Fatalf("%s = %s: %v, under\n%s", q.Key, c.Value, err, r.TOML())
				}
			}
		}
	}
}
