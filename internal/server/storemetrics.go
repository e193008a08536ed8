package server

import (
	"context"
	"io"

	"github.com/VictoriaMetrics/metrics"

	"bunco/internal/store"
)

// writeStoreMetrics asks the database at each scrape, and leaves out what it does not answer.
func (s *Server) writeStoreMetrics(ctx context.Context, w io.Writer) {
	gauge := func(name string, n int) { metrics.WriteGaugeFloat64(w, name, float64(n)) }
	if c, err := s.store.Census(ctx); err == nil {
		gauge("bunco_events", c.Events)
		gauge("bunco_clubs", c.Clubs)
		queues := []struct {
			label string
			store.Backlog
		}{{`{queue="mail"}`, c.Mail}, {`{queue="discord"}`, c.Discord}, {`{queue="club_mail"}`, c.ClubMail}}
		for _, q := range queues {
			gauge("bunco_outbox_waiting"+q.label, q.Waiting)
		}
		for _, q := range queues[:2] {
			gauge("bunco_outbox_retrying"+q.label, q.Retrying)
		}
		for _, q := range queues {
			gauge("bunco_outbox_overdue_seconds"+q.label, int(q.Overdue.Seconds()))
		}
	}
	if space, err := s.store.Space(ctx); err == nil {
		metrics.WriteGaugeUint64(w, "bunco_database_bytes", space.Used)
		if space.Total > 0 {
			metrics.WriteGaugeUint64(w, "bunco_disk_free_bytes", space.Free)
		}
		gauge("bunco_disk_low", map[bool]int{true: 1}[space.Low(s.upkeep.MaxSize)])
	}
	metrics.WriteCounterUint64(w, "bunco_expired_total", s.expired.Load())
	if b := s.backups; b != nil {
		metrics.WriteCounterUint64(w, "bunco_backups_total", b.succeeded.Load())
		metrics.WriteCounterUint64(w, "bunco_backups_failed_total", b.failed.Load())
		metrics.WriteGaugeUint64(w, "bunco_backup_timestamp_seconds", uint64(max(0, b.latest().Unix())))
	}
}
