package live_test

import (
	"testing"
	"time"

	"bunco/internal/event"
	"bunco/internal/live"
)

func TestAKeyIsRememberedHoweverManyTheEventHas(t *testing.T) {
	inRoom(t, `"turn_time":"0s"`, func(r *room) {
		send := func() (guests int) {
			_, err := r.event().Do(r.Host, "the last key", event.AddPlayer{Name: "Mo"})
			r.must(err)
			r.read(func(v live.View) { guests = len(v.Guests.All) })
			return guests
		}
		first := send()
		// These sort before it, and are more than are read into memory.
		r.exec(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 50000)
			INSERT INTO receipts (event_id, identity, request_key, fingerprint, answer, revision)
			SELECT event_id, identity, 'a' || i, '', '', revision FROM n, receipts WHERE request_key = 'the last key'`)
		r.restart(time.Second)
		if again := send(); again != first {
			r.Errorf("%d guests after the repeat, and %d before", again, first)
		}
	})
}
