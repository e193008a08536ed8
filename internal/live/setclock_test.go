package live_test

import (
	"log/slog"
	"sync/atomic"
	"testing"
	"time"

	"bunco/internal/live"
)

func TestTurnsStillRunOutAfterTheClockIsPutBack(t *testing.T) {
	inRoom(t, "", func(r *room) {
		var setBy atomic.Int64
		var err error
		r.service.Close()
		r.service, err = live.Start(r.Context(), r.db, slog.New(slog.DiscardHandler),
			live.WithTimeOfDay(func() time.Time { return time.Now().Add(time.Duration(setBy.Load())) }))
		r.must(err)
		r.start()
		setBy.Store(int64(-time.Hour))
		wait(2 * turn)
		r.wantPlayed("pause resume late") // not excused: the server was up all along
	})
}
