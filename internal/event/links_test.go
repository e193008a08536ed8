package event_test

import (
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
)

func TestANewLinkMayCancelTheOldOnes(t *testing.T) {
	p := newParty(t, "")
	ann, bea := p.players[0], p.players[1]
	p.refused(caller(bea), event.NewLink{Player: ann.ID, Cancel: true}, refusal.NotYours)
	p.refused(caller(bea), event.NewLink{}, refusal.NotYours)
	second := p.do(caller(ann), event.NewLink{Player: ann.ID}).Link.Token
	callers := p.Identify("made-up", second, ann.Token, bea.Token)
	if len(callers) != 2 || callers[0].Player != ann.ID {
		t.Fatalf("got %+v, want Ann once, then Bea", callers)
	}

	third := p.do(p.host, event.NewLink{Player: ann.ID, Cancel: true}).Link.Token
	for _, by := range []event.Caller{caller(ann), callers[0]} {
		p.refused(by, game.Rename{Player: ann.ID, Name: "Annie"}, refusal.NoToken)
	}
	p.wantWorks(false, ann.Token, second)
	p.wantWorks(true, third)
}

func TestCancellingHostsTakesTheirRecoveryCodesToo(t *testing.T) {
	p := newParty(t, "")
	cohost := p.do(p.host, event.NewLink{}).Link.Token
	kept := p.do(p.identify(recovery(cohost)), event.NewLink{Cancel: true}).Link.Token
	p.wantWorks(false, p.host.Token, recovery(p.host.Token), cohost, recovery(cohost))
	p.wantWorks(true, kept, recovery(kept), p.players[0].Token)
}

func TestSharedLinksLastUntilTheHostCancelsThem(t *testing.T) {
	p := newParty(t, "")
	pad, watch := p.shared(access.AsPad(1)), p.Tokens(p.host.Token).Watch
	p.reload()
	p.wantWorks(true, pad.Token, watch)
	p.refused(pad, event.CancelSharedLinks{}, refusal.NotYours)
	p.do(p.host, event.CancelSharedLinks{})
	p.wantWorks(false, pad.Token, watch)
	p.refused(pad, game.Ring{}, refusal.NoToken)
	if got := p.shared(access.AsPad(1)).Identity; got != access.AsPad(1) {
		t.Errorf("the new card is for %+v", got)
	}
}
