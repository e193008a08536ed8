package game_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/format/report"
	"bunco/internal/refusal"
)

// FuzzReplay holds that a refusal names its line and changes nothing, and that
// whatever was taken can be written out and replayed to the same state.
func FuzzReplay(f *testing.F) {
	paths, err := filepath.Glob(filepath.Join("..", "..", "..", "testdata", "cases", "*", "*.jsonl"))
	if err != nil || len(paths) == 0 {
		f.Fatalf("no cases: %v", err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		// One state is offered every entry, and its twin only those that were taken.
		offered, twin := game.New(record.Event{}), game.New(record.Event{})
		var taken []record.Entry
		err := record.Read(bytes.NewReader(text), func(e record.Entry) error {
			refused := offered.Apply(e)
			if refused == nil {
				taken = append(taken, e)
				return twin.Apply(e)
			}
			if refusal.From(refused).Reason == refusal.Internal || !game.Same(offered, twin) {
				t.Fatalf("%+v was not cleanly refused: %v", e, refused)
			}
			return nil
		})
		if _, named := errors.AsType[*record.LineError](err); err != nil && (!named || refusal.From(err).Reason == refusal.Internal) {
			t.Fatalf("%v is not a refusal of a line", err)
		}
		if len(taken) > 0 {
			wantRoundTrip(t, offered, taken)
		}
	})
}

func wantRoundTrip(t *testing.T, state *game.State, entries []record.Entry) {
	t.Helper()
	var written bytes.Buffer
	if err := record.Write(&written, entries...); err != nil {
		t.Fatal(err)
	}
	again, err := game.Replay(bytes.NewReader(written.Bytes()))
	if err != nil {
		t.Fatalf("%v, in\n%s", err, &written)
	}
	shown := func(s *game.State) string {
		text, err := json.Marshal(s.Results())
		if err != nil {
			t.Fatal(err)
		}
		return string(text) + report.Results(s)
	}
	if got, want := shown(again), shown(state); got != want {
		t.Fatalf("written out, it replays to\n%s\nnot\n%s", got, want)
	}
}
