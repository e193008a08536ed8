package api_test

import (
	"fmt"
	"testing"
)

type (
	message struct {
		ID, Table    int
		Author, Text string
		Removed      bool
	}
	messages struct {
		Messages []message
		More     bool
	}
)

func (p *party) messages(query string) messages {
	p.Helper()
	return decode[messages](p.T, p.call("GET", p.path("/messages"+query), p.Watcher, "").is(200).body)
}

func TestAMessageIsReadAndThenRemovedByItsID(t *testing.T) {
	p := start(t).party("typed", 8, "").next()
	p.do(p.Host, `{"type":"say","table":1,"text":"Welcome"}`)
	p.do(p.token("p5"), `{"type":"say","table":2,"text":"Rude"}`)
	equal(t, "all", fmt.Sprint(p.messages("")), "{[{1 1 host Welcome false} {2 2 p5 Rude false}] false}")

	p.do(p.Host, `{"type":"remove-message","message":%d}`, p.messages("?table=2").Messages[0].ID)
	p.restart()
	equal(t, "table 1", fmt.Sprint(p.messages("?table=1").Messages), "[{1 1 host Welcome false}]")
	equal(t, "table 2", fmt.Sprint(p.messages("?table=2").Messages), fmt.Sprint([]message{{ID: 2, Table: 2, Removed: true}}))
}

func TestMessagesComeTwoHundredAtATime(t *testing.T) {
	p := start(t).party("typed", 4, "").next()
	for _, a := range together(201, func(int) answer { return p.post(p.Host, `{"type":"say","table":1,"text":"Hello"}`) }) {
		a.is(200)
	}
	for after, want := range map[int]string{0: "200 true", 1: "200 false", 200: "1 false", 201: "0 false", 9999: "0 false"} {
		got := p.messages(fmt.Sprint("?after=", after))
		equal(t, fmt.Sprint("after ", after), fmt.Sprint(len(got.Messages), got.More), want)
		if len(got.Messages) > 0 {
			equal(t, "the first id", got.Messages[0].ID, after+1)
		}
	}
	for _, query := range []string{"?after=-1", "?after=one", "?table=0"} {
		p.call("GET", p.path("/messages"+query), p.Host, "").refused(422, "malformed")
	}
}

func TestATableWithNoThread(t *testing.T) {
	s := start(t)
	for _, p := range []*party{s.party("typed", 8, ""), s.party("tallied", 8, "").next(), s.party("typed", 4, "").next()} {
		equal(t, "messages", p.get("/messages"), `{"messages":[],"more":false}`+"\n")
		p.call("GET", p.path("/messages?table=2"), p.Host, "").refused(404, "not-found")
	}
}
