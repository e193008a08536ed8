package compat

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/verify"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/store"
)

// expected is NAME.json. Beside it are NAME.jsonl once play has begun, and NAME.bunco if it could move.
type expected struct {
	Keys     keys   `json:"keys"`
	Event    fields `json:"event"`
	Contacts []any  `json:"contacts"`
}

// A kept is one event, as an earlier release left it.
type kept struct {
	expected
	name, folder string
	file, played []byte
}

// each runs a test on every kept event that has a file of some kind.
func each(t *testing.T, extension string, test func(*testing.T, kept)) {
	paths, err := filepath.Glob(filepath.Join("testdata", "*", "*"+extension))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no %s files are kept (%v)", extension, err)
	}
	for _, path := range paths {
		stem := strings.TrimSuffix(path, extension)
		k := kept{name: filepath.Base(stem), folder: filepath.Dir(stem)}
		// A file that is wrongly missing shows as a difference.
		k.file, _ = os.ReadFile(stem + ".bunco")
		k.played, _ = os.ReadFile(stem + ".jsonl")
		text, _ := os.ReadFile(stem + ".json")
		if err := json.Unmarshal(text, &k.expected); err != nil || len(k.Event) == 0 {
			t.Fatalf("%s.json cannot be read: %v", stem, err)
		}
		t.Run(stem, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				time.Sleep(time.Until(openedAt))
				test(t, k)
			})
		})
	}
}

func TestEveryKeptRecordGivesTheSameResults(t *testing.T) {
	each(t, ".jsonl", func(t *testing.T, k kept) {
		state, err := game.Replay(bytes.NewReader(k.played))
		if err != nil {
			t.Fatal(err)
		}
		wantAll(t, "the results", state.Results(), k.Event["results"])
	})
}

func TestEveryKeptDatabaseOpensAndPlaysOn(t *testing.T) {
	each(t, ".json", func(t *testing.T, k kept) {
		dir := t.TempDir()
		if _, err := store.Restore(t.Context(), dir, filepath.Join(k.folder, store.FileName)); err != nil {
			t.Fatal(err)
		}
		c := openClub(t, dir)
		defer c.close()
		event, err := c.service.ByJoinCode(t.Context(), k.Keys.JoinCode)
		c.must(err)
		n := &night{c, k.Keys, event}
		n.wantAsKept(k)
		wantAll(t, "the contacts", n.describeContacts(), k.Contacts)
		n.wantEveryKeyToFit()
		if k.name == "hall" {
			answer, err := event.Do(n.as(host), repeatKey, repeated)
			c.must(err)
			if p := answer.Player; p.Token != n.Tokens[access.AsPlayer(p.ID).Key()] {
				t.Errorf("a repeated request is answered afresh, with %+v", p)
			}
		}
		n.playOn(k)
	})
}

func TestEveryKeptEventFileOpensAndPlaysOn(t *testing.T) {
	each(t, ".bunco", func(t *testing.T, k kept) {
		c := openClub(t, t.TempDir())
		defer c.close()
		made, err := c.service.Unpack(t.Context(), k.file)
		c.must(err)
		n := &night{c, keys{Tokens: map[string]access.Token{host: made.Host.Token}}, made.Event}
		n.wantAsKept(k)
		n.playOn(k)
	})
}

func (n *night) wantAsKept(k kept) {
	n.Helper()
	added := k.doorPrizeBecomesDraw()
	wantAll(n.T, "the event", n.describe(), k.Event)
	lines := func(text []byte) (all []any) {
		for line := range bytes.Lines(text) {
			var entry any
			n.must(json.Unmarshal(line, &entry))
			all = append(all, entry)
		}
		return all
	}
	wantAll(n.T, "the record", lines(n.record()), append(lines(k.played), added...))
}

func (n *night) wantEveryKeyToFit() {
	n.Helper()
	if n.event.ID != n.ID {
		n.Errorf("the join code leads to %s, not %s", n.event.ID, n.ID)
	}
	for who := range n.Tokens {
		if got := n.as(who).Key(); got != who {
			n.Errorf("the link for %s is now for %s", who, got)
		}
	}
	if callers, err := n.event.Identify(access.Token(n.Recovery)); err != nil || callers[0].Role != access.Host {
		n.Errorf("the host’s way back in leads to %v (%v)", callers, err)
	}
	n.read(func(v live.View) {
		if table, ok := v.SharedKey.PadFor(n.PadCode); !ok || table != 1 {
			n.Error("the code on table 1’s card no longer works")
		}
		for id, proof := range n.Proofs {
			if _, err := v.Proven(id, proof); err != nil {
				n.Errorf("%s cannot unsubscribe: %v", id, err)
			}
		}
	})
}

// playOn takes an event to its prizes, and checks the server's dice from first to last.
func (n *night) playOn(k kept) {
	n.Helper()
	if k.name == "by-post" {
		// Nobody rolls, so only the stored clock can bring the house to.
		time.Sleep(2 * time.Hour)
		synctest.Wait()
		if since := n.record()[len(k.played):]; !bytes.Contains(since, []byte(`"by":"house"`)) {
			n.Errorf("the house has not rolled: %s", since)
		}
		n.do("player:p2", event.Say{Table: 1, Text: "I’m back."})
		n.do(host, game.End{})
	}
	n.playToTheEnd()
	played := n.record()
	state, err := game.Replay(bytes.NewReader(played))
	n.must(err)
	if results := state.Results(); !results.Finished || results.Rounds > 0 && len(results.Awards) == 0 {
		n.Errorf("there are no prizes: %+v", results)
	}
	if state.SeedHash != "" {
		_, err := verify.Record(func(visit func(record.Entry) error) error { return record.Read(bytes.NewReader(played), visit) })
		n.must(err)
	}
}
