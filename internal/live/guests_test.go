package live_test

import (
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

func (r *room) wantWorks(token access.Token, want bool) {
	r.Helper()
	if _, err := r.event().Identify(token); (err == nil) != want {
		r.Errorf("the token works: %t (%v), want %t", err == nil, err, want)
	}
}

func TestAJoinFormSentTwiceSignsUpOnce(t *testing.T) {
	inRoom(t, "", func(r *room) {
		nonce := access.NewToken()
		join := func(nonce access.Token) event.Joined {
			e, err := r.service.ByJoinCode(r.Context(), r.JoinCode)
			r.must(err)
			joined, err := e.Join("Ann", nonce, event.SomeoneElse)
			r.must(err)
			return joined
		}
		first := join(nonce)
		r.restart(0)
		if again := join(nonce); again != first {
			r.Errorf("got %+v, then %+v", first, again)
		}
		// A short nonce could be guessed, so it counts as none.
		join("1")
		last := join("1")
		r.read(func(v live.View) {
			if got := v.Label(last.ID); got != "Ann (4)" {
				r.Errorf("the last to join is %q, want the fourth Ann", got)
			}
		})
		_, err := r.service.ByJoinCode(r.Context(), "AEIOU")
		r.refused(refusal.NotFound, err)
	})
}

func TestANewLinkMayCancelTheOldOnes(t *testing.T) {
	inRoom(t, "", func(r *room) {
		ann, bea := r.Players[0], r.Players[1]
		_, err := r.Event.NewLink(caller(bea), access.AsPlayer(ann.ID), true)
		r.refused(refusal.NotYours, err)
		second, err := r.Event.NewLink(caller(ann), access.AsPlayer(ann.ID), false)
		r.must(err)
		if callers, err := r.Event.Identify("made-up", second, ann.Token, bea.Token); err != nil || len(callers) != 2 || callers[0].Player != ann.ID {
			r.Errorf("got %+v, %v; want Ann once, then Bea", callers, err)
		}

		third, err := r.Event.NewLink(r.Host, access.AsPlayer(ann.ID), true)
		r.must(err)
		_, err = r.Event.Do(caller(ann), "", game.Rename{Player: ann.ID, Name: "Annie"})
		r.refused(refusal.NoToken, err)
		r.restart(0)
		r.wantWorks(ann.Token, false)
		r.wantWorks(second, false)
		r.wantWorks(third, true)
	})
}

func TestRepeatingAKeyDoesNotBringBackACancelledLink(t *testing.T) {
	inRoom(t, "", func(r *room) {
		first, err := r.Event.Do(r.Host, "k", event.AddPlayer{Name: "Mo"})
		r.must(err)
		_, err = r.Event.NewLink(r.Host, access.AsPlayer(first.Player.ID), true)
		r.must(err)
		again, err := r.Event.Do(r.Host, "k", event.AddPlayer{Name: "Mo"})
		r.must(err)
		if *again.Player != *first.Player {
			r.Errorf("got %+v, then %+v", first.Player, again.Player)
		}
		r.wantWorks(first.Player.Token, false)
	})
}

func TestARemovedGuestsIDIsNotUsedAgain(t *testing.T) {
	inRoom(t, "", func(r *room) {
		di := r.Players[3]
		r.do(r.Host, event.RemovePlayer{Player: di.ID})
		r.restart(0)
		r.wantWorks(di.Token, false)
		if mo := r.do(r.Host, event.AddPlayer{Name: "Mo"}).Player; mo.ID == di.ID {
			r.Errorf("Mo has Di's id, %s", di.ID)
		}
	})
}

func TestSomeoneListedIsAskedThoughTheyTypeMoreOfTheirName(t *testing.T) {
	inRoom(t, "", func(r *room) {
		gail := r.do(r.Host, event.AddPlayer{Name: "Gail", Unlinked: true}).Player
		_, err := r.event().Join("gail smith", "", "")
		r.refused(refusal.Namesake, err)
		other, err := r.event().Join("Gaily", "", "")
		r.must(err)
		same, err := r.event().Join("gail smith", "", event.ThatsMe)
		r.must(err)
		if same.ID != gail.ID || other.ID == gail.ID {
			r.Errorf("Gail is %s, Gail Smith %s and Gaily %s", gail.ID, same.ID, other.ID)
		}
	})
}
