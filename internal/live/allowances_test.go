package live_test

import (
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
)

func TestAPlayerCannotChangeTheirNameWithoutEnd(t *testing.T) {
	inRoom(t, `"turn_time":"0s"`, func(r *room) {
		r.start()
		ann, rename := caller(r.Players[0]), game.Rename{Player: r.Players[0].ID, Name: "Annie"}
		for range 500 {
			r.do(ann, rename)
		}
		r.restart(0)
		for _, a := range []event.Command{rename, game.Away{}, game.Back{}, event.Reply{}} {
			r.refused(refusal.Full, r.try(ann, a))
		}
		r.do(r.Host, rename)
		r.do(caller(r.Players[1]), game.Away{})
	})
}

func TestOnePlayerCannotUseUpTheMessages(t *testing.T) {
	inRoom(t, `"turn_time":"0s"`, func(r *room) {
		r.start()
		ann, hello, said := caller(r.Players[0]), event.Say{Table: 1, Text: "Hello"}, make(chan error)
		for range 2000 {
			go func() {
				_, err := r.Event.Do(ann, "", hello)
				said <- err
			}()
		}
		for range 2000 {
			r.must(<-said)
		}
		r.refused(refusal.Full, r.try(ann, hello))
		r.do(caller(r.Players[1]), hello)
	})
}

func TestTheRulesCannotDropTheBuyInsCents(t *testing.T) {
	inRoom(t, `"decimals":2`, func(r *room) {
		house := rules.Classic()
		r.do(r.Host, event.SetPot{Plan: pot.Plan{BuyIn: 5 * rules.One / 2}})
		house.Decimals = 0
		r.refused(refusal.BadRules, r.try(r.Host, event.SetRules{Rules: house}))
		house.Decimals = 1
		r.do(r.Host, event.SetRules{Rules: house})
	})
}
