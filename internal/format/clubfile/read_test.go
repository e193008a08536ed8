package clubfile_test

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/format/clubfile"
	"bunco/internal/refusal"
	"bunco/test/testmemory"
)

var (
	env     = club.Env{Now: time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC), NewToken: access.NewToken}
	secrets = club.Secrets{ID: access.NewEventID(), Code: access.NewJoinCode(), Key: access.NewToken()}
)

// fileOf zips a list, with a night and a picture for it to name.
func fileOf(t testing.TB, list string) []byte {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range map[string]string{"club.json": list, "nights/n1.bunco": "{}", "pictures/p.jpg": "no picture"} {
		part, err := archive.Create(name)
		if err == nil {
			_, err = io.WriteString(part, content)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestNoListTakesMuchMemory(t *testing.T) {
	for name, nights := range map[string]string{"nulls": strings.Repeat("null,", 1_000_000), "empty nights": strings.Repeat("{},", 400_000)} {
		t.Run(name, func(t *testing.T) {
			file := fileOf(t, `{"bunco_club":1,"club":{"nights":[`+nights+`{}]}}`)
			testmemory.Within(t, 40<<20, func() {
				if _, err := clubfile.Read(t.Context(), file); !refusal.TooLarge.Is(err) {
					t.Errorf("got %v", err)
				}
			})
		})
	}
}

// FuzzRead changes the list. Whatever is taken for a club can be saved, and opened again.
func FuzzRead(f *testing.F) {
	plan := club.Plan{Name: "Divas", Pattern: event.Pattern{Dice: rules.Tallied, Rules: rules.Classic()}, Members: []string{"Ann", "Bea"}}
	state, _, err := club.New(plan, secrets, access.NewToken(), env)
	if err != nil {
		f.Fatal(err)
	}
	details, err := json.Marshal(state.Snapshot())
	if err != nil {
		f.Fatal(err)
	}
	for _, events := range []string{"", `{"night":"n1","people":[{"member":"m1","guest":"p1","name":"Ann"}]}`, `{"night":"n1","picture":"p"}`} {
		f.Add(`{"bunco_club":1,"saved":"2027-03-01T12:00:00Z","club":` + string(details) + `,"events":[` + events + `]}`)
	}
	open := func(t *testing.T, file []byte) (*club.State, error) {
		read, err := clubfile.Read(t.Context(), file)
		if err != nil {
			return nil, err
		}
		return club.Restore(read.Club, secrets, access.NewToken(), env)
	}
	f.Fuzz(func(t *testing.T, list string) {
		opened, err := open(t, fileOf(t, list))
		if err != nil {
			if refusal.From(err).Reason == refusal.Internal {
				t.Fatal(err)
			}
			return
		}
		saved, err := (&clubfile.File{Saved: env.Now, Club: opened.Details}).Bytes()
		if err == nil {
			_, err = open(t, saved)
		}
		if err != nil {
			t.Errorf("it was taken, but saved and opened again it got %v", err)
		}
	})
}
