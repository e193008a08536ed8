package names_test

import (
	"slices"
	"strings"
	"testing"

	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

func TestANameIsTidiedButNotRespelt(t *testing.T) {
	longest := strings.Repeat("é", names.MaxName)
	for typed, want := range map[string]string{
		"  Mary \t Ann\r\n": "Mary Ann",
		"\u00a0Zoë\u00a0":   "Zoë",
		"Ann\u202eeb":       "Anneb",
		"Ann\x1b[2J":        "Ann [2J",
		"o'Neil-SMITH":      "o'Neil-SMITH",
		"山田\u3000花子":        "山田\u3000花子",
		"👩\u200d🦳":          "👩\u200d🦳",
		longest:             longest,
	} {
		if got, err := names.Name(typed); got != want || err != nil {
			t.Errorf("%q: got %q, %v, want %q", typed, got, err, want)
		}
	}
}

func TestANameMustBeVisibleReadableAndShort(t *testing.T) {
	long := strings.Repeat("a", names.MaxName+1)
	for _, typed := range []string{"", " \n", "\u200b\ufeff", "Ren\xe9e", long} {
		if got, err := names.Name(typed); !refusal.Malformed.Is(err) {
			t.Errorf("%q: got %q, %v", typed, got, err)
		}
	}
	if _, err := names.Title(long); err != nil {
		t.Errorf("a title may be longer: %v", err)
	}
}

func TestPeopleWhoseNamesLookAlikeGetDifferentLabels(t *testing.T) {
	var labels names.Labels
	var got []string
	for _, name := range []string{"Ann", "Ann (2)", "ANN", "Ánn", "Ａｎｎ", "Anna", "Ann (2)"} {
		got = append(got, labels.For(name))
	}
	if want := []string{"Ann", "Ann (2)", "ANN (3)", "Ánn (4)", "Ａｎｎ (5)", "Anna", "Ann (2) (2)"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyARightToLeftNameIsIsolated(t *testing.T) {
	for name, want := range map[string]string{"Zoë": "Zoë", "שרה": "\u2068שרה\u2069", "ليلى": "\u2068ليلى\u2069"} {
		if got := names.InSentence(name); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSampleNamesNeverRepeat(t *testing.T) {
	seen := map[string]bool{}
	for i := range 2000 {
		name := names.Sample(i)
		if seen[name] {
			t.Fatalf("%s again", name)
		}
		seen[name] = true
	}
}
