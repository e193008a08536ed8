package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"bunco/internal/club"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/store"
)

var durationBuckets = []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 10}

// meters are one server's metrics. No label holds anything that a visitor chose.
type meters struct {
	set                        *metrics.Set
	saves, failedSaves         *metrics.Counter
	clubSaves, failedClubSaves *metrics.Counter
	writeStored                func(context.Context, io.Writer)
	saveTime                   *metrics.PrometheusHistogram
	requests                   sync.Map // from requestLabels to requestMeters, so that a request formats no name
}

type requestLabels struct {
	route  string
	status int
}

type requestMeters struct {
	count *metrics.Counter
	time  *metrics.PrometheusHistogram
}

func newMeters(s *Server) *meters {
	set := metrics.NewSet()
	set.NewGauge("bunco_open_streams", func() float64 { return float64(s.limits.Streams.Open()) })
	set.NewGauge("bunco_events_in_memory", func() float64 { return float64(s.events.InMemory()) })
	sent, unsent := set.NewCounter("bunco_mail_sent_total"), set.NewCounter("bunco_mail_failed_total")
	if s.mailSender != nil {
		s.mailSender.OnAttempt = func(err error) { countResult(err, sent, unsent) }
	}
	posted, unposted := set.NewCounter("bunco_discord_sent_total"), set.NewCounter("bunco_discord_failed_total")
	if s.newsSender != nil {
		s.newsSender.OnAttempt = func(err error) { countResult(err, posted, unposted) }
	}
	return &meters{
		set: set, saves: set.NewCounter("bunco_saves_total"), failedSaves: set.NewCounter("bunco_saves_failed_total"),
		clubSaves: set.NewCounter("bunco_club_saves_total"), failedClubSaves: set.NewCounter("bunco_club_saves_failed_total"), writeStored: s.writeStoreMetrics,
		saveTime: set.NewPrometheusHistogramExt("bunco_save_duration_seconds", durationBuckets),
	}
}

func countResult(err error, succeeded, failed *metrics.Counter) {
	if err == nil {
		succeeded.Inc()
	} else {
		failed.Inc()
	}
}

func (m *meters) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		m.set.WritePrometheus(w)
		m.writeStored(r.Context(), w)
		metrics.WriteGoMetrics(w)
		metrics.WriteProcMetrics(w)
		metrics.WriteFDMetrics(w)
	})
	return mux
}

// measure counts requests by the pattern that a ServeMux leaves in them, so
// no handler between it and the mux may copy the request.
func (m *meters) measure(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start, recorder := time.Now(), &statusWriter{ResponseWriter: w}
		status := http.StatusInternalServerError // if it panics, as a download does to abort
		defer func() {
			of := m.of(requestLabels{r.Pattern, status})
			of.count.Inc()
			if w.Header().Get("Content-Type") != "text/event-stream" {
				of.time.UpdateDuration(start)
			}
		}()
		next.ServeHTTP(recorder, r)
		status = cmp.Or(recorder.status, http.StatusOK)
	})
}

func (m *meters) of(o requestLabels) requestMeters {
	known, _ := m.requests.Load(o)
	of, ok := known.(requestMeters)
	if !ok {
		route := cmp.Or(o.route, "none")
		of = requestMeters{
			m.set.GetOrCreateCounter(fmt.Sprintf(`bunco_requests_total{route=%q,status="%d"}`, route, o.status)),
			m.set.GetOrCreatePrometheusHistogramExt(fmt.Sprintf(`bunco_request_duration_seconds{route=%q}`, route), durationBuckets),
		}
		m.requests.Store(o, of)
	}
	return of
}

type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = cmp.Or(w.status, status)
	w.ResponseWriter.WriteHeader(status)
}

// Unwrap lets a stream flush, or hijack its connection.
func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

type meteredStore struct {
	live.Store
	meters *meters
}

func (s meteredStore) Lock(id access.EventID) (store.EventLock, error) {
	lock, err := s.Store.Lock(id)
	if err != nil {
		s.meters.failedSaves.Inc()
		return nil, err
	}
	return meteredLock{lock, s.meters}, nil
}

func (s meteredStore) SaveClub(ctx context.Context, d *club.Details, version int64) error {
	err := s.Store.SaveClub(ctx, d, version)
	if !errors.Is(err, store.ErrChanged) { // it is decided again
		countResult(err, s.meters.clubSaves, s.meters.failedClubSaves)
	}
	return err
}

type meteredLock struct {
	store.EventLock
	meters *meters
}

func (l meteredLock) Save(c *store.Change) error {
	defer l.meters.saveTime.UpdateDuration(time.Now())
	err := l.EventLock.Save(c)
	countResult(err, l.meters.saves, l.meters.failedSaves)
	return err
}
