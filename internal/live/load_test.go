package live_test

import (
	"reflect"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/event"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

func TestAnEventIsTheSameAfterARestart(t *testing.T) {
	inRoom(t, `"turn_time":"0s"`, func(r *room) {
		for _, c := range []event.Command{
			event.SetTables{Tables: 1}, event.AddPlayer{Name: "Mo"}, event.AddPlayer{Name: "Nell"}, event.RemovePlayer{Player: "p2"},
			event.CancelSharedLinks{}, game.NextRound{}, event.Say{Table: 1, Text: "rude"}, game.Roll{Table: 1},
			event.Say{Table: 1, Text: "Well rolled"}, event.RemoveMessage{Message: 1}, game.End{}, event.Ceremony{Step: 2},
		} {
			r.do(r.Host, c)
		}
		look := func() (parts []any) {
			r.read(func(v live.View) { parts = []any{v.Details, v.Guests.All, v.Threads.Of(1), v.Results()} })
			return parts
		}
		before := look()
		r.restart(0)
		if after := look(); !reflect.DeepEqual(after, before) {
			r.Errorf("it was\n%+v\nand is\n%+v", before, after)
		}
		r.wantCancelled(r.Players[1].Token, r.Watch)
	})
}

func TestAnEventIsFoundByItsJoinCode(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.restart(0)
		e, err := r.service.ByJoinCode(r.Context(), r.JoinCode)
		if r.must(err); e.ID != r.Event.ID {
			r.Errorf("found %s, want %s", e.ID, r.Event.ID)
		}
		_, err = r.service.ByJoinCode(r.Context(), "AEIOU")
		r.refused(refusal.NotFound, err)
	})
}
