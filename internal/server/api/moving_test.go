package api_test

import (
	"strings"
	"testing"

	"bunco/internal/format/eventfile"
)

func TestATalliedNightMovedMidRoundEndsTheSame(t *testing.T) {
	here := start(t).party("tallied", 8, `"games":1,"rounds":2`).next()
	sheet := func(p *party, round, table int, points string, final bool) {
		t.Helper()
		p.do(p.Host, `{"type":"sheet","round":%d,"table":%d,"points":%s,"buncos":[%q],"final":%t}`, round, table, points, p.table(table).Seats[0], final)
	}
	sheet(here, 1, 1, "[21,4]", true)
	sheet(here, 1, 2, "[22,9]", false)

	laptop := &site{T: t, dir: t.TempDir()}
	laptop.open()
	file := here.call("GET", here.path("/file"), here.Host, "").is(200)
	there := decode[party](t, laptop.call("POST", "/api/v1/event-files", "", file.body).is(201).body)
	there.site, there.Players = laptop, here.Players
	equal(t, "the state", there.get(""), here.get(""))
	equal(t, "the record", there.get("/record"), here.get("/record"))

	for _, p := range []*party{here, &there} {
		sheet(p, 1, 2, "[22,30]", true)
		p.next()
		sheet(p, 2, 1, "[25,7]", true)
		sheet(p, 2, 2, "[21,8]", true)
	}
	equal(t, "finished with prizes", len(there.finished().Awards) > 0, true)
	equal(t, "the results", there.get("/results"), here.get("/results"))
}

func TestOnlyTheHostHasTheEventsFile(t *testing.T) {
	s := start(t)
	p, other := s.create(map[string]any{"title": `Zoë’s "night"/../2`, "dice": "rolled", "players": []string{"Ann"}}), s.party("typed", 4, "")
	get := func(token string) answer { return s.call("GET", p.path("/file"), token, "") }
	get("").refused(401, "no-token")
	get(other.Host).refused(401, "no-token")
	get(p.Watcher).refused(403, "not-yours")
	get(p.Players[0].Token).refused(403, "not-yours")
	equal(t, "its name", get(p.Host).is(200).header.Get("Content-Disposition"), `attachment; filename*=utf-8''Zo%C3%AB-s-night-2.bunco`)
	p.next()
	get(p.Host).refused(409, "not-finished")
}

func TestABadEventFileIsRefused(t *testing.T) {
	s := start(t)
	open := func(file string) answer { return s.call("POST", "/api/v1/event-files", "", file) }
	open("Ann, Bea").refused(400, "unreadable")
	open(`{"bunco_event":2}`).refused(422, "malformed")
	open(strings.Repeat("x", eventfile.MaxFile+1)).refused(413, "too-large")
}
