package rules_test

import (
	"reflect"
	"regexp"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// wantRoundTrip checks that rules read back the same from a file, and from a record.
func wantRoundTrip(t *testing.T, r rules.Rules) {
	t.Helper()
	if again, err := rules.ReadFile([]byte(r.TOML())); err != nil || !reflect.DeepEqual(again, r) {
		t.Fatalf("%+v reads back as %+v (%v) from\n%s", r, again, err, r.TOML())
	}
	var again rules.Rules
	text, err := json.Marshal(r)
	if err == nil {
		err = json.Unmarshal(text, &again)
	}
	if err != nil || !reflect.DeepEqual(again, r) {
		t.Fatalf("%+v reads back as %+v (%v) from %s", r, again, err, text)
	}
}

func wantNamed(t *testing.T, err error, naming *regexp.Regexp) {
	t.Helper()
	if refusal.From(err).Reason == refusal.Internal || !utf8.ValidString(err.Error()) || refusal.BadRules.Is(err) && !naming.MatchString(err.Error()) {
		t.Fatalf("%q does not say what is wrong", err)
	}
}

const namesAKey = `^rules must be |^\w+(: .*)? is |(?s)^.* is not a known key`

func FuzzReadFile(f *testing.F) {
	for _, r := range []rules.Rules{rules.Hall(), rules.Forum(), rules.Classic()} {
		f.Add([]byte(r.TOML()))
	}
	f.Add([]byte("preset = 'hall'\ngoal = 0x15\nprizes = [{for = 'wins', amounts = [2.5, 1e3], name = \"\\u00e9\"}]"))
	f.Add([]byte("[[prizes]]\nfor = 'bear'\n[prizes.amounts]\na.b = 1979-05-27"))
	f.Add([]byte(`{"preset":"forum","goal":5}`))
	naming := regexp.MustCompile(`^line \d+: |` + namesAKey)
	f.Fuzz(func(t *testing.T, file []byte) {
		if r, err := rules.ReadFile(file); err != nil {
			wantNamed(t, err, naming)
		} else {
			wantRoundTrip(t, r)
		}
	})
}

func FuzzWith(f *testing.F) {
	for _, r := range []rules.Rules{rules.Hall(), rules.Forum()} {
		text, err := json.Marshal(r)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Add([]byte(`{"round_ends":"timer","round_time":"1.5us","prizes":[{"for":"wins","amounts":[123456789012.345678,1e-7]}]}`))
	f.Add([]byte(`{"called":"\u2028 \"\\","currency":"\ud83c\udfb2"}`))
	naming := regexp.MustCompile(namesAKey)
	f.Fuzz(func(t *testing.T, changes []byte) {
		base := rules.Classic()
		if r, err := base.With(changes); err != nil {
			wantNamed(t, err, naming)
		} else {
			wantRoundTrip(t, r)
		}
		if !reflect.DeepEqual(base, rules.Classic()) {
			t.Fatalf("the preset became %+v", base)
		}
	})
}
