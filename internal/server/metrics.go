package server

import (
	"cmp"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/store"
)

var seconds = []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 10}

// meters are one server's metrics. No label holds anything that a visitor chose.
type meters struct {
	set                *metrics.Set
	saves, failedSaves *metrics.Counter
	saveTime           *metrics.PrometheusHistogram
	outcomes           sync.Map // of outcome to outcomeMeters, so that a request formats no name
}

type outcome struct {
	route  string
	status int
}

type outcomeMeters struct {
	count *metrics.Counter
	time  *metrics.PrometheusHistogram
}

func newMeters(s *Server) *meters {
	set := metrics.NewSet()
	set.NewGauge("bunco_open_streams", func() float64 { return float64(s.limits.Streams.Open()) })
	set.NewGauge("bunco_events_in_memory", func() float64 { return float64(s.events.InMemory()) })
	sent, unsent := set.NewCounter("bunco_mail_sent_total"), set.NewCounter("bunco_mail_failed_total")
	if s.postman != nil {
		s.postman.Tried = func(err error) { countOne(err, sent, unsent) }
	}
	return &meters{
		set: set, saves: set.NewCounter("bunco_saves_total"), failedSaves: set.NewCounter("bunco_saves_failed_total"),
		saveTime: set.NewPrometheusHistogramExt("bunco_save_duration_seconds", seconds),
	}
}

func countOne(err error, worked, failed *metrics.Counter) {
	if err == nil {
		worked.Inc()
	} else {
		failed.Inc()
	}
}

func (m *meters) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		m.set.WritePrometheus(w)
		metrics.WriteGoMetrics(w)
		metrics.WriteProcMetrics(w)
		metrics.WriteFDMetrics(w)
	})
	return mux
}

// measure counts requests by the pattern that a ServeMux leaves in them, so
// nothing under it may pass on a copy.
func (m *meters) measure(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, answer := time.Now(), &statusWriter{ResponseWriter: w}
		status := http.StatusInternalServerError // if it panics, as a download does to break off
		defer func() {
			of := m.of(outcome{r.Pattern, status})
			of.count.Inc()
			if w.Header().Get("Content-Type") != "text/event-stream" {
				of.time.UpdateDuration(began)
			}
		}()
		next.ServeHTTP(answer, r)
		status = cmp.Or(answer.status, http.StatusOK)
	})
}

func (m *meters) of(o outcome) outcomeMeters {
	known, _ := m.outcomes.Load(o)
	of, ok := known.(outcomeMeters)
	if !ok {
		route := cmp.Or(o.route, "none")
		of = outcomeMeters{
			m.set.GetOrCreateCounter(fmt.Sprintf(`bunco_requests_total{route=%q,status="%d"}`, route, o.status)),
			m.set.GetOrCreatePrometheusHistogramExt(fmt.Sprintf(`bunco_request_duration_seconds{route=%q}`, route), seconds),
		}
		m.outcomes.Store(o, of)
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

// Unwrap lets a stream flush, or take its connection.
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

type meteredLock struct {
	store.EventLock
	meters *meters
}

func (t meteredLock) Save(c *store.Change) error {
	defer t.meters.saveTime.UpdateDuration(time.Now())
	err := t.EventLock.Save(c)
	countOne(err, t.meters.saves, t.meters.failedSaves)
	return err
}
