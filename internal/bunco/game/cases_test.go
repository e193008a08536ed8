package game_test

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
)

// eachCase runs a test on every record in a folder, in each form it may be saved in.
func eachCase(t *testing.T, folder string, test func(t *testing.T, path, text string)) {
	paths, err := filepath.Glob(filepath.Join("..", "..", "..", "testdata", "cases", folder, "*.jsonl"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no %s cases: %v", folder, err)
	}
	for _, path := range paths {
		text := strings.ReplaceAll(readFile(t, path), "\r\n", "\n")
		for form, saved := range map[string]string{
			"plain":       text,
			"BOM":         "\ufeff" + text,
			"CRLF":        strings.ReplaceAll(text, "\n", "\r\n"),
			"blank lines": "\n" + strings.ReplaceAll(text, "\n", "\n \n"),
		} {
			t.Run(filepath.Base(path)+"/"+form, func(t *testing.T) { test(t, path, saved) })
		}
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// promised is the part of the results that other programs rely on.
type promised struct {
	Finished bool            `json:"finished"`
	Rounds   int             `json:"rounds"`
	Bear     *string         `json:"bear"`
	Players  []game.Standing `json:"players"`
	Awards   []promisedAward `json:"awards"`
}

type promisedAward struct {
	For    string  `json:"for"`
	Player string  `json:"player"`
	Amount float64 `json:"amount"`
}

func readResults(t *testing.T, text []byte) (p promised) {
	t.Helper()
	if err := json.Unmarshal(text, &p); err != nil {
		t.Fatal(err)
	}
	slices.SortFunc(p.Players, func(a, b game.Standing) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(p.Awards, func(a, b promisedAward) int {
		return cmp.Or(cmp.Compare(a.For, b.For), cmp.Compare(a.Player, b.Player))
	})
	return p
}

func TestLegalCasesGiveTheirResults(t *testing.T) {
	eachCase(t, "legal", func(t *testing.T, path, text string) {
		state, err := game.Replay(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		got, err := json.Marshal(state.Results())
		if err != nil {
			t.Fatal(err)
		}
		want := readFile(t, strings.TrimSuffix(path, ".jsonl")+".results.json")
		if !reflect.DeepEqual(readResults(t, got), readResults(t, []byte(want))) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	})
}

func TestIllegalCasesAreRefusedAtTheirLastLine(t *testing.T) {
	eachCase(t, "illegal", func(t *testing.T, _, text string) {
		last := strings.Count(strings.TrimRight(text, " \r\n"), "\n") + 1
		_, err := game.Replay(strings.NewReader(text))
		if at, ok := errors.AsType[*record.LineError](err); !ok || at.Line != last {
			t.Errorf("got %v, want a refusal of line %d", err, last)
		}
	})
}
