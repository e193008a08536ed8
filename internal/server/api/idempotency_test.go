package api_test

import (
	"strings"
	"testing"
)

const (
	key      = "Idempotency-Key"
	scoreOne = `{"type":"roll","table":1,"dice":[1,2,3]}`
)

func TestAKeyGetsItsFirstAnswerAgain(t *testing.T) {
	p := start(t).party("rolled", 4, `"goal":100`)
	actions := []string{
		`{"type":"prizes","prizes":[{"for":"wins","amounts":[2.5]}]}`, `{"type":"next-round"}`,
		`{"type":"roll","table":1}`, `{"type":"add-player","name":"李娜"}`, `{"type":"replace","player":"p1","with":"p5"}`, `{"type":"end"}`,
	}
	first := map[string]string{}
	for i, action := range actions {
		answers := together(8, func(int) answer { return p.post(p.Host, action, key, strings.Repeat("k", i+1)) })
		first[action] = answers[0].body
		for _, a := range answers {
			equal(t, "the answer to "+action, a.is(200).body, first[action])
		}
	}
	record := p.get("/record")
	equal(t, "rolls", strings.Count(record, `"type":"roll"`), 1)

	p.restart()
	for i, action := range actions {
		equal(t, "after a restart, the answer to "+action, p.post(p.Host, action, key, strings.Repeat("k", i+1)).body, first[action])
	}
	equal(t, "record", p.get("/record"), record)
}

func TestAKeyAddsAPlayerOnce(t *testing.T) {
	p := start(t).party("typed", 3, "")
	const add = `{"type":"add-player","name":"Mo"}`
	mo := joined(p.post(p.Host, add, key, "a"))
	p.restart()
	equal(t, "the second answer", joined(p.post(p.Host, add, key, "a")), mo)
	p.call("GET", p.path(""), mo.Token, "").is(200)
	if other := joined(p.post(p.Host, add, key, "b")); other.ID == mo.ID || other.Token == mo.Token {
		t.Errorf("another key gave %+v after %+v", other, mo)
	}
	equal(t, "people", len(p.next().results().Players), 5)
}

func TestKeysArePerEventAndIdentity(t *testing.T) {
	s := start(t)
	for range 2 {
		p := s.party("typed", 4, "").next()
		p.post(p.Host, scoreOne, key, "k").is(200)
		p.post(p.token(p.table(1).Turn), scoreOne, key, "k").is(200)
		p.post(p.token(p.table(1).Seats[1]), scoreOne, key, "k").refused(409, "not-your-turn")
		equal(t, "points", p.table(1).Points, [2]int{2, 0})
	}
}

func TestAKeyBelongsToOneAction(t *testing.T) {
	p := start(t).party("typed", 4, "")
	p.post(p.Host, scoreOne, key, "k").refused(409, "not-started")
	first := p.next().post(p.Host, scoreOne, key, "k").is(200)
	equal(t, "the same action, written otherwise", p.post(p.Host, `{"dice": [1, 2, 3], "table": 1, "type": "roll"}`, key, "k").body, first.body)
	p.post(p.Host, `{"type":"roll","table":1,"dice":[1,1,3]}`, key, "k").refused(422, "key-reused")
	p.post(p.Host, `{"type":"bell"}`, key, "k").refused(422, "key-reused")
	p.post(p.Host, scoreOne, key, strings.Repeat("k", 256)).refused(422, "malformed")
	equal(t, "points", p.table(1).Points, [2]int{1, 0})
}
