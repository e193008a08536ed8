package api_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestANewEventWaitsForItsHost(t *testing.T) {
	s := start(t)
	s.call("GET", "/healthz", "", "").is(200)
	p := s.party("rolled", 3, "")
	tokens := map[string]bool{p.Host: true, p.Watcher: true}
	for i, g := range p.Players {
		equal(t, "name", g.Name, guestNames[i])
		tokens[g.Token] = true
	}
	equal(t, "different tokens", len(tokens), 5)
	equal(t, "state", p.get(""), `{"phase":"signup","round":0,"target":null,"paused":false,"tables":[]}`+"\n")
	equal(t, "results", p.get("/results"), `{"finished":false,"rounds":0,"bear":null,"players":[],"awards":[]}`+"\n")
	equal(t, "record", p.get("/record"), "")

	a := p.do(p.Host, `{"type":"next-round"}`)
	equal(t, "entries", a.added(), "event player player player player round")
	equal(t, "entries are stamped", a.entries()[0].At.IsZero(), false)
	equal(t, "the answer", a.body, `{"entries":[`+strings.ReplaceAll(strings.TrimSpace(p.get("/record")), "\n", ",")+"]}\n")
}

func TestAnEventMayBeginWithNobody(t *testing.T) {
	s := start(t)
	a := s.call("POST", "/api/v1/events", "", "\ufeff"+`{"title":"Friday","dice":"cards"}`).is(201)
	p := decode[*party](t, a.body)
	p.site = s
	equal(t, "Location", a.header.Get("Location"), p.path(""))
	equal(t, "players is a list", strings.Contains(a.body, `"players":[]`), true)
	p.refuse(409, "no-players", p.Host, `{"type":"next-round"}`)
	p.add("Mo")
	equal(t, "tables", len(p.next().state().Tables), 1)
}

func TestRulesOverrideThePreset(t *testing.T) {
	p := start(t).create(map[string]any{
		"title": "Friday", "preset": "hall", "dice": "tallied", "players": []string{"Ann"},
		"rules": map[string]any{"goal": 15, "prizes": []any{map[string]any{"for": "wins", "amounts": []any{2.5}}}},
	}).next()
	first, _, _ := strings.Cut(p.get("/record"), "\n")
	for _, want := range []string{`"goal":15`, `"triple_points":6`, `"amounts":[2.5`, `"title":"Friday"`, `"dice":"tallied"`, `"format":1`} {
		if !strings.Contains(first, want) {
			t.Errorf("no %s in %s", want, first)
		}
	}
}

func TestABadEventIsRefused(t *testing.T) {
	s := start(t)
	const good = `"title":"Friday","dice":"rolled"`
	for _, c := range []struct {
		body       string
		status     int
		code, says string
	}{
		{``, 400, "unreadable", "JSON"},
		{`{` + good, 400, "unreadable", "JSON"},
		{`[]`, 400, "unreadable", "JSON object"},
		{`{"dice":"rolled"}`, 422, "malformed", "title"},
		{`{"title":"Friday"}`, 422, "malformed", "tallied"},
		{`{"title":"Friday","dice":"loaded"}`, 422, "malformed", "loaded"},
		{`{"title":7,"dice":"rolled"}`, 422, "malformed", "title"},
		{`{` + good + `,"colour":"red"}`, 422, "malformed", "colour"},
		{`{` + good + `,"preset":"casino"}`, 422, "bad-rules", "casino"},
		{`{` + good + `,"rules":{"gaol":21}}`, 422, "bad-rules", "gaol"},
		{`{` + good + `,"rules":{"goal":0}}`, 422, "bad-rules", "goal"},
		{`{` + good + `,"rules":{"round_ends":"timer"}}`, 422, "bad-rules", "round_time"},
		{`{` + good + `,"rules":"hall"}`, 422, "bad-rules", "object"},
		{`{` + good + `,"players":"Ann"}`, 422, "malformed", "list"},
		{`{` + good + `,"players":["Ann"," "]}`, 422, "malformed", "Player 2"},
		{`{` + good + `,"players":["A"` + strings.Repeat(`,"A"`, 10_000) + `]}`, 413, "too-large", "10000"},
	} {
		if got := s.call("POST", "/api/v1/events", "", c.body).refused(c.status, c.code); !strings.Contains(got.Detail, c.says) {
			t.Errorf("%.80s: %q does not mention %q", c.body, got.Detail, c.says)
		}
	}
}

func TestNamesInAnyScriptComeBackAsTheyWent(t *testing.T) {
	names := []string{"Zoë", "李娜", "فاطمة", "Ольга", "अंजलि", "👩‍👧 Mo", `<b>"O'Neil"</b> \`, "Zoë"}
	p := start(t).create(map[string]any{"title": "ブンコの夜", "dice": "tallied", "players": names})
	p.restart()
	got := p.next().results().Players
	equal(t, "people", len(got), len(names))
	for i, s := range got {
		equal(t, "name", s.Name, names[i])
		equal(t, "id", s.ID, p.Players[i].ID)
	}
}

func TestNoTokenIsKept(t *testing.T) {
	p := start(t).party("typed", 4, "").next()
	mo := joined(p.post(p.Host, `{"type":"add-player","name":"Maureen"}`, "Idempotency-Key", "k"))
	p.do(p.Host, `{"type":"replace","player":"p1","with":%q}`, mo.ID)
	kept := []byte(p.get("/record"))
	p.stop()
	files, err := os.ReadDir(p.dir)
	if err != nil {
		t.Fatal(err)
	}
	var stored []byte
	for _, f := range files {
		content, err := os.ReadFile(filepath.Join(p.dir, f.Name()))
		if err != nil {
			t.Fatal(err)
		}
		stored = append(stored, content...)
	}
	equal(t, "names can be found in the files", bytes.Contains(stored, []byte("Maureen")), true)
	for _, g := range append(p.Players, mo, guest{Name: "the host", Token: p.Host}, guest{Name: "the watcher", Token: p.Watcher}) {
		equal(t, fmt.Sprintf("%s's token is in the record", g.Name), bytes.Contains(kept, []byte(g.Token)), false)
		equal(t, fmt.Sprintf("%s's token is in the files", g.Name), bytes.Contains(stored, []byte(g.Token)), false)
	}
}
