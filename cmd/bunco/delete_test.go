package main

import (
	"bufio"
	"database/sql"
	"encoding/json"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"bunco/internal/event/access"
	"bunco/internal/server/api"
	"bunco/internal/store"
	"bunco/test/pgtest"
)

// A site is a running server, with the flags that name its data.
type site struct {
	*laptop
	data []string
}

func onBothDatabases(t *testing.T, test func(site)) {
	t.Parallel()
	for name, data := range map[string]func(*testing.T) []string{
		"SQLite":     func(t *testing.T) []string { return []string{"--data", t.TempDir()} },
		"PostgreSQL": func(t *testing.T) []string { return []string{"--db", pgtest.Start(t).NewDatabase()} },
	} {
		t.Run(name, func(t *testing.T) { test(newSite(t, data(t))) })
	}
}

func newSite(t *testing.T, data []string, flags ...string) site {
	server := run(t, append(flags, data...)...)
	t.Cleanup(server.kill)
	return site{&laptop{T: t, url: server.url, server: server.Cmd, browser: newBrowser()}, data}
}

func (s site) bunco(succeeds bool, args ...string) string {
	s.Helper()
	return bunco(s.T, succeeds, append(args, s.data...)...)
}

func (s site) list(flags ...string) map[access.EventID]listed {
	s.Helper()
	var all []listed
	s.must(json.Unmarshal([]byte(s.bunco(true, append([]string{"events", "--json"}, flags...)...)), &all))
	byID := map[access.EventID]listed{}
	for _, l := range all {
		byID[l.ID] = l
	}
	return byID
}

func TestEventsAreListedAndDeletedWhileTheSiteRuns(t *testing.T) {
	onBothDatabases(t, func(s site) {
		if said := s.bunco(true, "events", "--json"); said != "[]\n" {
			s.Errorf("with no events, it printed %q", said)
		}
		kept, quiet, busy := s.begin("Friday", "0s"), s.begin("Saturday", "0s"), s.begin("Haste", "1ms")
		before := s.list()[kept.ID]
		s.act(kept, rollForAnyone)
		if l := s.list()[kept.ID]; l.Title != "Friday" || l.People != 4 || l.Bytes <= before.Bytes || before.Bytes == 0 {
			s.Errorf("it was listed as %+v, and after a roll as %+v", before, l)
		}
		mustSay(s.T, s.bunco(true, "events"), string(kept.ID), "4 people  Friday\n", "3 events")

		req, err := http.NewRequestWithContext(s.Context(), http.MethodGet, s.url+eventPath(quiet)+"/stream", nil)
		s.must(err)
		stream, err := s.browser.Do(req)
		s.must(err)
		defer stream.Body.Close()
		awaitLine(s.T, bufio.NewScanner(stream.Body), "data:")

		mustSay(s.T, s.bunco(false, "delete", string(quiet.ID), "nosuchevent"), `"nosuchevent"`, "nothing was deleted")
		s.get(eventPath(quiet))
		said := s.bunco(true, "delete", string(quiet.ID), string(busy.ID), string(quiet.ID))
		mustSay(s.T, said, "Deleted "+string(quiet.ID)+": Saturday\n", "Haste")
		mustNotSay(s.T, said, "No server answered")
		_, _ = io.Copy(io.Discard, stream.Body) // it ends, or the server's time does and all below fails
		for _, e := range []api.Created{quiet, busy} {
			for _, path := range []string{eventPath(e), eventPath(e) + "/record", access.LinkPath(e.ID, e.HostToken), "/j/" + string(e.JoinCode)} {
				s.want(http.StatusNotFound, http.MethodGet, path, "")
			}
			s.want(http.StatusNotFound, http.MethodPost, eventPath(e)+"/actions", rollForAnyone)
		}
		s.act(kept, rollForAnyone)
		if left := s.list(); len(left) != 1 {
			s.Errorf("there are still %+v", left)
		}
	})
}

func TestDeletingANightCorrectsItsClubAndAClubGoesWhole(t *testing.T) {
	onBothDatabases(t, func(s site) {
		var made api.CreatedClub
		s.must(json.Unmarshal([]byte(s.want(http.StatusCreated, http.MethodPost, api.Prefix+"/clubs", `{"name":"Divas","dice":"cards","members":["Ann"]}`)), &made))
		path, token := api.Prefix+"/clubs/"+string(made.ID), string(made.OrganiserToken)
		var nights [2]api.Created
		for i, points := range []string{"100", "23"} {
			n := &nights[i]
			s.must(json.Unmarshal([]byte(askClub(s.T, http.MethodPost, s.url+path+"/events", token, `{"coming":["`+string(made.Members[0].ID)+`"]}`)), n))
			s.get(access.LinkPath(n.ID, n.HostToken))
			for _, action := range []string{`"next-round"`, `"card","game":1,"player":"` + string(n.Players[0].ID) + `","points":` + points, `"end"`} {
				s.act(*n, `{"type":`+action+`}`)
			}
		}
		standings := func() string { return askClub(s.T, http.MethodGet, s.url+path+"/standings", token, "") }
		mustSay(s.T, standings(), `"points":123`)
		events, c := s.list(), s.list("--clubs")[made.ID]
		if night := events[nights[0].ID]; len(events) != 2 || night.Club != made.ID || c.Title != "Divas" || c.Nights != 2 || c.Bytes <= night.Bytes {
			s.Errorf("listed %+v, and %+v", events, c)
		}

		s.bunco(true, "delete", string(nights[0].ID))
		mustSay(s.T, standings(), `"points":23`)
		mustSay(s.T, s.bunco(true, "delete", string(made.ID)), "a club with 1 night: Divas")
		s.want(http.StatusNotFound, http.MethodGet, path, "")
		s.want(http.StatusNotFound, http.MethodGet, eventPath(nights[1]), "")
		if len(s.list())+len(s.list("--clubs")) > 0 {
			s.Error("something is left")
		}
	})
}

func TestDamagedEventsAreListedAndDeletedAndTitlesStayText(t *testing.T) {
	dir := t.TempDir()
	s := newSite(t, []string{"--data", dir})
	db, err := sql.Open("sqlite", filepath.Join(dir, store.FileName)+"?_pragma=busy_timeout(5000)")
	s.must(err)
	defer db.Close()
	ids := []string{"delete"}
	spoil := func(statement string) {
		e := s.begin("Friday", "0s")
		for range 3 {
			s.act(e, rollForAnyone)
		}
		_, err := db.ExecContext(t.Context(), statement, string(e.ID))
		s.must(err)
		ids = append(ids, string(e.ID))
	}
	for _, statement := range damage {
		spoil(statement)
	}
	spoil(`UPDATE events SET details = json_set(details, '$.plan.title', 'A' || char(27) || '[2J' || char(10, 9, 155, 8238) || 'Z') WHERE id = $1`)
	said := s.bunco(true, "events")
	mustSay(t, said, append(ids[1:], "(cannot be read)", "A [2J Z\n")...)
	said += s.bunco(true, "host-link") + s.bunco(true, ids...)
	if strings.ContainsAny(said, "\x1b\u009b\u202e") {
		t.Errorf("a title could rearrange the terminal: %q", said)
	}
	for _, id := range ids[1:] {
		s.want(http.StatusNotFound, http.MethodGet, api.Prefix+"/events/"+id, "")
	}
	mustSay(t, s.bunco(true, "events"), "There are no events.")
}

func TestListingAndDeletingMakeNoDatabase(t *testing.T) {
	dir := t.TempDir()
	mustSay(t, bunco(t, false, "events", "--data", dir), "no events in "+dir, "--data")
	mustSay(t, bunco(t, false, "delete", "--data", dir, "abc"), "no events in "+dir)
	wantFiles(t, dir)
}
