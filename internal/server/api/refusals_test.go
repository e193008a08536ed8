package api_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestMalformedActionsChangeNothing(t *testing.T) {
	p := start(t).party("typed", 4, "").next()
	for _, body := range []string{
		``, `roll`, `[]`, `null`, `{"type":"bell"`, `{"type":"bell"}{"type":"bell"}`, `{"type":"bell","type":"end"}`,
		"{\"type\":\"add-player\",\"name\":\"\xff\"}",
	} {
		p.refuse(400, "unreadable", p.Host, "%s", body)
	}
	for _, body := range []string{
		`{}`, `{"type":7}`, `{"type":"round","round":2,"target":2}`, `{"type":"late","table":1,"player":"p1"}`,
		`{"type":"roll","table":1}`, `{"type":"roll","table":"1","dice":[1,2,3]}`, `{"type":"roll","table":1.5,"dice":[1,2,3]}`,
		`{"type":"roll","table":1,"dice":[1,2,7]}`, `{"type":"roll","table":1,"dice":[0,2,3]}`, `{"type":"roll","table":1,"dice":[1,2,null]}`,
		`{"type":"roll","table":1,"dice":[1,2,3,4]}`, `{"type":"roll","table":1,"dice":[1,2,3],"version":"new"}`,
		`{"type":"add-player"}`, `{"type":"add-player","name":" "}`, `{"type":"add-player","name":"` + strings.Repeat("x", 101) + `"}`,
		`{"type":"away","player":"p1","until":"soon"}`,
	} {
		p.refuse(422, "malformed", p.Host, "%s", body)
	}
	p.refuse(422, "bad-rules", p.Host, `{"type":"prizes","prizes":[{"for":"hats","amounts":[1]}]}`)
	p.refuse(413, "too-large", p.Host, `{"type":"add-player","name":"%s"}`, strings.Repeat("x", 2<<20))
	p.refuse(409, "no-such-table", p.Host, `{"type":"roll","table":2,"dice":[1,2,3]}`)
	p.refuse(409, "no-such-player", p.Host, `{"type":"replace","player":"p1","with":"nobody"}`)
}

func TestEachKindOfDiceRefusesTheOthersActions(t *testing.T) {
	s := start(t)
	for _, dice := range []string{"rolled", "typed", "tallied", "cards"} {
		p := s.party(dice, 4, "").next()
		for action, kinds := range map[string][]string{
			`{"type":"roll","table":1}`:                           {"rolled", "typed"},
			`{"type":"undo","table":1}`:                           {"typed"},
			`{"type":"tiebreak","table":1,"dice":[1,2]}`:          {"typed"},
			`{"type":"sheet","round":1,"table":1,"points":[1,0]}`: {"tallied"},
			`{"type":"swap","round":1,"players":["p1","p2"]}`:     {"tallied"},
			`{"type":"card","player":"p1","game":1}`:              {"cards"},
			`{"type":"bear","player":"p1"}`:                       {"tallied", "cards"},
		} {
			if !slices.Contains(kinds, dice) {
				p.refuse(409, "wrong-dice", p.Host, "%s", action)
			}
		}
	}
}

func TestActionsOutOfTheirTime(t *testing.T) {
	p := start(t).party("typed", 4, "")
	const roll = `{"type":"roll","table":1,"dice":[2,3,4]}`
	for _, action := range []string{roll, `{"type":"bell"}`, `{"type":"end"}`, `{"type":"pause"}`} {
		p.refuse(409, "not-started", p.Host, "%s", action)
	}
	p.next()
	p.refuse(409, "still-playing", p.Host, `{"type":"next-round"}`)
	p.refuse(409, "stale", p.Host, `{"type":"next-round","round":1}`)
	p.refuse(409, "not-picking", p.token("p1"), `{"type":"pick","partner":"p2"}`)
	p.refuse(409, "not-finished", p.Host, `{"type":"rolloff","for":"wins","order":["p1","p2"]}`)
	p.refuse(409, "cannot-undo", p.Host, `{"type":"undo","table":1}`)
	p.refuse(409, "no-tie", p.Host, `{"type":"tiebreak","table":1,"dice":[1,2]}`)
	p.refuse(409, "not-paused", p.Host, `{"type":"resume"}`)
	p.do(p.Host, `{"type":"bell"}`)
	p.refuse(409, "bell-rung", p.Host, `{"type":"bell"}`)
	p.do(p.Host, `{"type":"end"}`)
	for _, action := range []string{roll, `{"type":"end"}`, `{"type":"next-round"}`, `{"type":"add-player","name":"Mo"}`} {
		p.refuse(409, "finished", p.Host, "%s", action)
	}
}

func TestAStaleVersionIsRefusedAtItsTableAlone(t *testing.T) {
	p := start(t).party("tallied", 8, "").next()
	const sheet = `{"type":"sheet","round":1,"table":%d,"points":[%d,0],"version":%d}`
	seen := p.state().Tables
	p.do(p.token("p1"), sheet, 1, 1, seen[0].Version)
	p.refuse(409, "stale", p.token("p2"), sheet, 1, 2, seen[0].Version)
	p.refuse(409, "stale", p.token("p2"), `{"type":"swap","round":1,"players":["p1","p2"],"version":%d}`, seen[0].Version)
	p.do(p.token("p5"), sheet, 2, 1, seen[1].Version)

	now := p.table(1).Version
	p.restart()
	p.do(p.token("p2"), sheet, 1, 2, now)
	equal(t, "points", p.table(1).Points, [2]int{2, 0})
}

func TestRollingTooFastSaysHowLongToWait(t *testing.T) {
	p := start(t).party("rolled", 4, `"roll_gap":"1h","goal":100`).next()
	const roll = `{"type":"roll","table":1}`
	p.do(p.token(p.table(1).Turn), roll)
	holder := p.token(p.table(1).Turn)
	p.refuse(429, "too-soon", holder, roll)
	wait, err := strconv.Atoi(p.post(holder, roll).header.Get("Retry-After"))
	if err != nil || wait < 3000 || wait > 3600 {
		t.Errorf("Retry-After is %d (%v), want nearly an hour of seconds", wait, err)
	}
}
