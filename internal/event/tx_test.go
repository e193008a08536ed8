package event_test

import (
	"testing"

	"bunco/internal/event"
	"bunco/internal/event/access"
)

func TestATokenCancelledAndGrantedInOneChangeIsKept(t *testing.T) {
	p := newParty(t, "")
	tx := p.Begin(p.env)
	var tokens []access.Token
	for range 2 {
		result, err := tx.Do(p.host, "", event.NewLink{Player: "p1", Cancel: true})
		p.must(err)
		tokens = append(tokens, result.Link.Token)
	}
	p.save(tx)
	p.reload()
	p.wantWorks(false, p.players[0].Token, tokens[0])
	p.wantWorks(true, tokens[1])
}
