package api_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/server/api"
	"bunco/internal/server/limit"
	"bunco/internal/store"
)

// FuzzActions sends a line at a time, as the host or, after a digit, as that player.
// None may be the server's fault, a refusal adds nothing to the record, and the
// record replays to the results that are shown.
func FuzzActions(f *testing.F) {
	const begin = `{"type":"next-round","target":4}` + "\n"
	for kind, script := range []string{
		`{"type":"add-player","name":"Mo"}` + "\n" + `{"type":"next-round"}` + "\n" + `1{"type":"roll","table":1,"version":9}
2{"type":"say","table":1,"text":"Hi"}
{"type":"remove-message","message":1}
3{"type":"away","until":"2999-01-01T00:00:00Z"}
3{"type":"back"}
{"type":"pause"}
{"type":"replace","player":"p2"}
{"type":"resume"}
{"type":"end"}`,
		begin + `{"type":"roll","table":1,"dice":[4,4,4]}
{"type":"undo","table":1}
{"type":"rolls","rolls":[{"player":"p1","dice":[1,2,3]}]}
{"type":"bell"}
{"type":"tiebreak","table":1,"dice":[1,2]}
1{"type":"rename","player":"p1","name":"Annie"}`,
		`{"type":"set-tables","tables":1}
{"type":"next-round","tables":[["p1","p2","p3",""]]}
1{"type":"sheet","round":1,"table":1,"points":[21,3],"buncos":["p1"]}
1{"type":"ring","round":1,"table":1}
{"type":"swap","round":1,"players":["p1","p2"]}
{"type":"sheet","round":1,"table":1,"points":[3,3],"final":true,"winner":1}
{"type":"replace","player":"p3","with":"p5"}
{"type":"remove-player","player":"p4"}`,
		begin + `{"type":"card","player":"p1","game":1,"points":9,"wins":2}
{"type":"bear","player":"p2"}
{"type":"prizes","prizes":[{"for":"wins","amounts":[2.5,1]}]}
{"type":"end"}
{"type":"rolloff","for":"wins","order":["p1","p2"]}
{"type":"ceremony","step":1}`,
	} {
		f.Add(uint8(kind), script)
	}
	log := slog.New(slog.DiscardHandler)
	db, err := store.Open(f.Context(), f.TempDir())
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { db.Close() })
	house, err := rules.Hall().With([]byte(`{"seating":"signup","rounds":2,"games":1,"turn_time":"0s","roll_gap":"0s","bear":"bunco","tie":"high-die"}`))
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, kind uint8, script string) {
		events, err := live.Start(t.Context(), db, log)
		if err != nil {
			t.Fatal(err)
		}
		defer events.Close()
		dice := []rules.Dice{rules.Rolled, rules.Typed, rules.Tallied, rules.Cards}[kind%4]
		c, err := events.Create(event.Plan{Title: "Friday", Dice: dice, Rules: house, Players: guestNames[:5]})
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _, _ = c.Event.Do(c.Host, "", event.Delete{}) }() // or its clocks would run in the next case
		playScript(t, api.New(events, limit.Standard(), log), c, script)
	})
}

func playScript(t *testing.T, handler http.Handler, c live.Created, script string) {
	call := func(method, path string, token access.Token, body string) (int, string) {
		r, w := httptest.NewRequestWithContext(t.Context(), method, "/api/v1/events/"+string(c.Event.ID)+path, strings.NewReader(body)), httptest.NewRecorder()
		r.Header.Set("Authorization", "Bearer "+string(token))
		if handler.ServeHTTP(w, r); w.Code >= http.StatusInternalServerError {
			t.Fatalf("%s %s got %d %s", path, body, w.Code, w.Body)
		}
		return w.Code, w.Body.String()
	}
	added := 0
	for line := range strings.Lines(script) {
		token := c.Host.Token
		if n := int(line[0]) - '1'; n >= 0 && n < len(c.Players) {
			token, line = c.Players[n].Token, line[1:]
		}
		if status, body := call("POST", "/actions", token, line); status == http.StatusOK {
			added += len(decode[struct{ Entries []struct{} }](t, body).Entries)
		} else if p := decode[api.Problem](t, body); p.Code == "" || p.Detail == "" {
			t.Fatalf("%s got %s", line, body)
		}
	}
	_, record := call("GET", "/record", c.Watch, "")
	// With the server's dice, the house plays too.
	if n := strings.Count(record, "\n"); n < added || n > added && !strings.Contains(record, `"dice":"rolled"`) {
		t.Fatalf("the answers had %d entries, but the record is\n%s", added, record)
	}
	_, shown := call("GET", "/results", c.Watch, "")
	if _, later := call("GET", "/record", c.Watch, ""); record == "" || later != record {
		return
	}
	state, err := game.Replay(strings.NewReader(record))
	if err != nil {
		t.Fatalf("%v, in\n%s", err, record)
	}
	if replayed, err := json.Marshal(state.Results()); err != nil || string(replayed)+"\n" != shown {
		t.Fatalf("the record replays to %s (%v), but the results are %s", replayed, err, shown)
	}
}

// FuzzClubActions sends a line at a time, as the organiser. None may be the server's fault, and the club can still be read.
func FuzzClubActions(f *testing.F) {
	f.Add(`{"type":"set-usual","week":2,"weekday":"thursday","time":"19:00","zone":"America/Toronto"}
{"type":"add-entry","kind":"dues","amount":12}
{"type":"new-season","name":"Our first"}`)
	f.Add(`{"type":"type-night","day":"2019-03-14","scores":[{"person":"m4","points":80,"won":2.5},null]}
{"type":"merge","person":"m4","with":"m5"}
{"type":"set-person","person":"m1","name":"Annie","email":"ann@"}`)
	f.Fuzz(func(t *testing.T, script string) {
		c := start(t).club(fiveFriends) // which fails the test if the server logs a fault
		for line := range strings.Lines(script) {
			c.call("POST", c.path("/actions"), c.Organiser, line)
		}
		if !strings.Contains(script, "delete") && !strings.Contains(script, "cancel") {
			for _, part := range []string{"", "/nights", "/standings", "/records", "/kitty", "/file"} {
				c.get(c.Organiser, part)
			}
		}
	})
}
