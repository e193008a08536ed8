package live_test

import (
	"bytes"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

func (r *room) wantInMemory(want int) {
	r.Helper()
	if got := r.service.InMemory(); got != want {
		r.Fatalf("%d events in memory, want %d", got, want)
	}
}

func TestAnIdleEventLeavesMemoryAndItsWatchersMissNothing(t *testing.T) {
	inRoom(t, `"turn_time":"0s"`, func(r *room) {
		r.start()
		wait(9 * time.Minute)
		var changed live.Changed
		r.read(func(v live.View) { changed = v.AnyChanged() })
		wait(9 * time.Minute)
		r.wantInMemory(1)
		wait(2 * time.Minute)
		r.wantInMemory(0)
		if fired(changed) {
			r.Error("a watcher was woken, and would have loaded it again")
		}

		r.do(r.Host, game.Roll{Table: 1})
		r.wantPlayed("roll")
		if !fired(changed) {
			r.Error("a watcher from before it left was not told")
		}
	})
}

func TestADeadlineBringsAnEventBackInTime(t *testing.T) {
	inRoom(t, `"turn_time":"6h"`, func(r *room) {
		r.start()
		wait(3 * time.Hour)
		r.wantInMemory(0)
		r.restart(time.Hour)
		r.wantInMemory(0)
		wait(2*time.Hour - time.Second)
		r.wantPlayed("")
		wait(time.Second)
		r.wantPlayed("late")
	})
}

func TestAFullRecordStopsTheClocksAndCanStillEnd(t *testing.T) {
	inRoom(t, `"roll_gap":"0s"`, func(r *room) {
		r.service.LimitRecord(7, 1<<20)
		r.start()
		by, _ := r.holder()
		r.do(by, game.Roll{Table: 1})
		by, _ = r.holder()
		_, err := r.Event.Do(by, "", game.Roll{Table: 1})
		r.refused(refusal.Full, err)
		wait(time.Hour)
		r.wantInMemory(0)
		r.do(r.Host, game.End{})
		r.wantPlayed("roll end reveal")
	})
}

func TestARecordIsFullAtTheSameSizeAfterARestart(t *testing.T) {
	inRoom(t, `"roll_gap":"0s"`, func(r *room) {
		r.start()
		roll := func() error {
			by, _ := r.holder()
			return r.try(by, game.Roll{Table: 1})
		}
		limitTo := func(more int) {
			var text bytes.Buffer
			r.must(r.event().WriteRecord(r.Context(), &text))
			r.service.LimitRecord(1000, text.Len()+more)
		}
		for range 2 {
			limitTo(0)
			r.refused(refusal.Full, roll())
			limitTo(1)
			r.must(roll())
			r.refused(refusal.Full, roll())
			r.restart(0)
		}
		limitTo(0)
		r.do(r.Host, game.End{})
		r.do(r.Host, game.Prizes{})
	})
}
