package api_test

import (
	"bufio"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"
)

type stream struct {
	*party
	header http.Header
	lines  *bufio.Reader
}

func (p *party) follow(token, query string) stream {
	p.Helper()
	res, err := p.client.Do(p.request("GET", p.path("/stream"+query), token, ""))
	if err != nil {
		p.Fatal(err)
	}
	p.Cleanup(func() { res.Body.Close() })
	equal(p.T, "the stream's status", res.StatusCode, http.StatusOK)
	return stream{p, res.Header, bufio.NewReader(res.Body)}
}

func (s stream) next() state {
	s.Helper()
	for name := ""; ; {
		line, err := s.lines.ReadString('\n')
		if err != nil {
			s.Fatalf("waiting for a state: %v", err)
		}
		switch field, value, _ := strings.Cut(strings.TrimSpace(line), ": "); field {
		case "event":
			name = value
		case "data":
			equal(s.T, "the event's name", name, "state")
			if err := s.validate(schemaOf("GET", s.path("/stream"), "responses/200", "text/event-stream"), value); err != nil {
				s.Error(err)
			}
			return decode[state](s.T, value)
		}
	}
}

func (s stream) until(reached func(state) bool) {
	s.Helper()
	for !reached(s.next()) {
		continue
	}
}

func (s stream) wantEnd() {
	s.Helper()
	if rest, err := io.ReadAll(s.lines); err != nil || strings.Contains(string(rest), "data:") {
		s.Errorf("the stream should have ended, but gave %q, %v", rest, err)
	}
}

func TestAStreamShowsTheStateAtOnceAndOnEveryChange(t *testing.T) {
	p := start(t).party("tallied", 8, `"partners":"chosen"`)
	streams := map[string]stream{"": p.follow(p.Watcher, ""), "?table=2": p.follow(p.Watcher, "?table=2")}
	for _, s := range streams {
		equal(t, "Content-Type", s.header.Get("Content-Type"), "text/event-stream")
		equal(t, "X-Accel-Buffering", s.header.Get("X-Accel-Buffering"), "no")
		equal(t, "phase", s.next().Phase, "signup")
	}
	for _, step := range [][2]string{
		{p.Host, `{"type":"next-round"}`},
		{p.token("p5"), `{"type":"pick","partner":"p6"}`},
		{p.token("p1"), `{"type":"pick","partner":"p2"}`},
		{p.Host, `{"type":"pause"}`},
		{p.Host, `{"type":"resume"}`},
		{p.Host, `{"type":"swap","round":1,"players":["p1","p5"]}`},
		{p.Host, `{"type":"replace","player":"p7"}`},
		{p.Host, `{"type":"sheet","round":1,"table":2,"points":[3,0],"final":true}`},
		// These two change the phase at table 2 from elsewhere.
		{p.Host, `{"type":"sheet","round":1,"table":1,"points":[21,0],"final":true}`},
		{p.Host, `{"type":"sheet","round":1,"table":1,"points":[20,0]}`},
		{p.Host, `{"type":"end"}`},
	} {
		p.do(step[0], "%s", step[1])
		for query, s := range streams {
			if got, want := s.next(), decode[state](t, p.get(query)); !reflect.DeepEqual(got, want) {
				t.Fatalf("after %s, stream%s gave %+v, want %+v", step[1], query, got, want)
			}
		}
	}
}

func TestATablesStreamLeavesOutTheOthers(t *testing.T) {
	p := start(t).party("typed", 8, "").next()
	s := p.follow(p.token("p1"), "?table=2")
	equal(t, "tables", len(s.next().Tables), 1)
	p.do(p.Host, scoreOne)
	p.do(p.Host, `{"type":"roll","table":2,"dice":[1,1,3]}`)
	equal(t, "the next state", s.next().Tables[0], p.table(2))
}

func TestAStreamEndsOnTheNewestOfManyChanges(t *testing.T) {
	p := start(t).party("typed", 4, "").next()
	s := p.follow(p.Host, "")
	together(20, func(int) answer { return p.post(p.Host, scoreOne) })
	want := p.table(1)
	equal(t, "points", want.Points, [2]int{20, 0})
	s.until(func(got state) bool { return got.Tables[0] == want })
}

func TestAStreamEndsWithItsTokenOrItsServer(t *testing.T) {
	p := start(t).party("typed", 4, "")
	leaver, host := p.follow(p.token("p1"), "?table=1"), p.follow(p.Host, "")
	leaver.next()
	host.next()
	p.do(p.Host, `{"type":"remove-player","player":"p1"}`)
	leaver.wantEnd()
	p.stop()
	host.wantEnd()
}
