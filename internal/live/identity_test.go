package live_test

import (
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
)

func (r *room) identify(token access.Token) event.Caller {
	r.Helper()
	callers, err := r.event().Identify(token)
	r.must(err)
	return callers[0]
}

func (r *room) wantCancelled(tokens ...access.Token) {
	r.Helper()
	for range 2 {
		for _, token := range tokens {
			_, err := r.event().Identify(token)
			r.refused(refusal.NoToken, err)
		}
		r.restart(0)
	}
}

func recovery(token access.Token) access.Token { return access.Token(token.RecoveryCode()) }

func TestCancellingHostsReachesLinksThatAnotherProcessMade(t *testing.T) {
	inRoom(t, "", func(r *room) {
		opened, typed, unused := access.NewToken(), access.NewToken(), access.NewToken()
		for _, token := range []access.Token{opened, typed, unused} {
			for _, g := range token.Grants(r.Host.Identity) {
				r.must(r.db.AddGrant(r.Context(), r.Event.ID, g))
			}
		}
		r.do(r.identify(opened), event.AddPlayer{Name: "Mo"})
		r.do(r.identify(recovery(typed)), event.AddPlayer{Name: "Nan"})

		kept := r.do(r.Host, event.NewLink{Cancel: true}).Link.Token
		r.wantCancelled(r.Host.Token, recovery(r.Host.Token), opened, recovery(opened), typed, recovery(typed), unused, recovery(unused))
		r.do(r.identify(kept), game.NextRound{})
		r.do(r.identify(recovery(kept)), game.Pause{})
		r.do(caller(r.Players[0]), game.Away{})
	})
}
