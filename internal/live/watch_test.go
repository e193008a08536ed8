package live_test

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/event"
	"bunco/internal/live"
)

func TestAWatchLooksOnceAndNotAfterItIsStopped(t *testing.T) {
	inRoom(t, `"turn_time":"0s"`, func(r *room) {
		r.do(r.Host, event.AddPlayer{Name: "Mo"})
		r.start()
		var changed live.Changed
		r.read(func(v live.View) { changed = v.TablesChanged(1, 2).And(live.Anything) })
		changed.After = time.Second
		var kept, stopped atomic.Int32
		changed.Then(func() { kept.Add(1) })
		changed.Then(func() { stopped.Add(1) })()
		r.do(r.Host, game.Roll{Table: 2})
		if synctest.Wait(); kept.Load() != 1 {
			r.Errorf("%d looks straight after a roll", kept.Load())
		}
		r.do(r.Host, game.Pause{})
		if time.Sleep(time.Minute); kept.Load() != 1 || stopped.Load() != 0 {
			r.Errorf("%d looks in all, and %d after stopping", kept.Load(), stopped.Load())
		}
	})
}

func TestACrowdsLooksAtTheBackgroundAreSpread(t *testing.T) {
	inRoom(t, `"turn_time":"0s"`, func(r *room) {
		const crowd = 1000
		r.do(r.Host, event.AddPlayer{Name: "Mo"})
		r.start()
		var changed live.Changed
		r.read(func(v live.View) { changed = v.TablesChanged(2).And(live.HeadTable) })
		var looks atomic.Int32
		for range crowd {
			changed.Then(func() { looks.Add(1) })
		}
		r.do(r.Host, game.Roll{Table: 1})
		if time.Sleep(100 * time.Millisecond); looks.Load() > crowd/2 {
			r.Errorf("%d looked at once", looks.Load())
		}
		if time.Sleep(time.Second); looks.Load() != crowd {
			r.Errorf("%d have looked, of %d", looks.Load(), crowd)
		}
	})
}

func TestAViewGoesOutOfDateOfItsOwnAccord(t *testing.T) {
	inRoom(t, `"turn_time":"0s"`, func(r *room) {
		var changed live.Changed
		r.read(func(v live.View) { changed = v.RoomChanged() })
		if changed.After = time.Minute; fired(changed) {
			r.Error("it looked early")
		}
		if changed.After = time.Millisecond; !fired(changed) {
			r.Error("it did not look")
		}
	})
}
