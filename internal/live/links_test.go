package live_test

import (
	"slices"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/live"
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

		kept, err := r.event().NewLink(r.Host, r.Host.Identity, true)
		r.must(err)
		r.wantCancelled(r.Host.Token, recovery(r.Host.Token), opened, recovery(opened), typed, recovery(typed), unused, recovery(unused))
		r.do(r.identify(kept), game.NextRound{})
		r.do(r.identify(recovery(kept)), game.Pause{})
		r.do(caller(r.Players[0]), game.Away{})
	})
}

func TestSharedLinksLastUntilTheHostCancelsThem(t *testing.T) {
	inRoom(t, "", func(r *room) {
		padLink := func() (token access.Token) {
			r.read(func(v live.View) { token = v.SharedKey.Token(access.AsPad(1)) })
			return token
		}
		old := padLink()
		r.restart(0)
		r.refused(refusal.NotYours, r.event().CancelSharedLinks(r.identify(old)))
		r.must(r.event().CancelSharedLinks(r.Host))
		r.wantCancelled(old, r.Watch)
		if got := r.identify(padLink()).Identity; got != access.AsPad(1) {
			r.Errorf("the new card is for %+v", got)
		}
	})
}

func TestTheCeremonyIsTheHostsAndOutlastsARestart(t *testing.T) {
	inRoom(t, "", func(r *room) {
		step := func(by event.Caller, n int) error {
			_, err := r.event().Do(by, "", event.Ceremony{Step: n})
			return err
		}
		r.start()
		r.refused(refusal.NotFinished, step(r.Host, 1))
		r.do(r.Host, game.End{})
		r.refused(refusal.NotYours, step(caller(r.Players[0]), 1))
		r.refused(refusal.Malformed, step(r.Host, -1))
		var screen live.Changed
		r.read(func(v live.View) { screen = v.RoomChanged() })
		r.must(step(r.Host, 2))
		if !fired(screen) {
			r.Error("the screen was not told")
		}
		r.restart(0)
		r.read(func(v live.View) {
			if v.Ceremony != 2 {
				r.Errorf("it is at step %d", v.Ceremony)
			}
		})
		r.wantPlayed("end reveal")
	})
}

func TestSendingAReplyAgainBringsNoCancelledLinkBack(t *testing.T) {
	inRoom(t, "", func(r *room) {
		nonce := access.NewToken()
		send := func() []event.Joined {
			party, err := r.event().Reply(replyOf(guests.Yes, "Mo Nan Olly"), nonce, "")
			r.must(err)
			return party
		}
		first := send()
		_, err := r.event().Join("Nan", "", event.ThatsMe) // on her own phone, which cancels the link on Mo's
		r.must(err)
		if got, want := send(), []event.Joined{first[0], first[2]}; !slices.Equal(got, want) {
			r.Errorf("the second answer is %v, want %v", got, want)
		}
		r.wantCancelled(first[1].Token)
	})
}

func TestClaimingANameGivesNoLinkForSomeoneInItsPartyWhoHasTheirOwn(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.do(r.Host, replyOf(guests.Yes, "Mo Nan Olly"))
		_, err := r.event().Join("Nan", "", event.ThatsMe)
		r.must(err)
		party, err := r.event().Reply(replyOf(guests.Yes, "Mo"), "", event.ThatsMe)
		r.must(err)
		if len(party) != 2 || party[0].Name != "Mo" || party[1].Name != "Olly" {
			r.Errorf("whoever says that they are Mo gets %v", party)
		}
	})
}
