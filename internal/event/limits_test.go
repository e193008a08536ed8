package event_test

import (
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/event"
	"bunco/internal/refusal"
)

func TestAPlayerCannotChangeTheirNameWithoutEnd(t *testing.T) {
	p := newParty(t, `"turn_time":"0s"`)
	p.start()
	ann, rename := caller(p.players[0]), game.Rename{Player: p.players[0].ID, Name: "Annie"}
	for range 500 {
		p.do(ann, rename)
	}
	p.reload()
	for _, a := range []event.Command{rename, game.Away{}, game.Back{}, event.Reply{}} {
		p.refused(ann, a, refusal.Full)
	}
	p.do(p.host, rename)
	p.do(caller(p.players[1]), game.Away{})
}

func TestOnePlayerCannotUseUpTheMessages(t *testing.T) {
	p := newParty(t, "")
	p.start()
	ann, hello := caller(p.players[0]), event.Say{Table: 1, Text: "Hello"}
	for range 2000 {
		p.do(ann, hello)
	}
	p.refused(ann, hello, refusal.Full)
	p.do(caller(p.players[1]), hello)
}

func TestAFullRecordTakesOnlyTheEndAndThePrizes(t *testing.T) {
	for name, fill := range map[string]func(*party){
		"entries": func(p *party) { p.env.Longest.Entries = p.Game.Length + 1 },
		"bytes":   func(p *party) { p.env.Longest.Bytes = len(p.lines) + 1 },
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t, `"roll_gap":"0s"`)
			p.start()
			fill(p)
			p.do(p.holder(), game.Roll{Table: 1})
			p.refused(p.holder(), game.Roll{Table: 1}, refusal.Full)
			before := p.Game.Length
			if p.after(time.Hour); p.Game.Length != before {
				t.Error("the clocks went on")
			}
			p.do(p.host, game.End{})
			p.do(p.host, game.Prizes{})
		})
	}
}

func TestOnePersonCannotMakeLinksWithoutEnd(t *testing.T) {
	p := newParty(t, "")
	ann, link := caller(p.players[0]), event.NewLink{Player: "p1"}
	first := p.doWithKey(ann, key, link)
	for range 998 {
		p.do(ann, link)
	}
	p.refused(ann, link, refusal.Full)
	// The same key from another of her links would otherwise make one more.
	p.wantWorks(false, p.repeat(p.identify(first.Link.Token), first).Link.Token)
	p.wantWorks(true, p.do(ann, event.NewLink{Player: "p1", Cancel: true}).Link.Token)
}
