package server_test

import (
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/emersion/go-smtp"

	"bunco/internal/server"
	"bunco/test/pgtest"
)

func (o online) prometheus(t *testing.T) visitor {
	_, listener := o.Listeners()
	return newVisitor(t, "http://metrics.test", listener.Addr().String(), nil)
}

func (o online) metrics(t *testing.T) string {
	t.Helper()
	v := o.prometheus(t)
	defer v.client.CloseIdleConnections()
	return v.get("/metrics").want(http.StatusOK)
}

func (o online) awaitMetrics(t *testing.T, lines ...string) {
	t.Helper()
	for _, line := range lines {
		await(t, func() string { return "\n" + o.metrics(t) }, "\n"+line+"\n")
	}
}

func TestMetricsCountPlayAndNameNobody(t *testing.T) {
	s := goOnline(t, server.Config{MetricsAddr: "127.0.0.1:0"})
	v := s.visitor(t)
	e := v.host()
	stream := v.follows(e)
	v.get(e.link).want(http.StatusSeeOther)
	v.get("/metrics").want(http.StatusNotFound)
	v.send("SURPRISE", "/api/surprise", "").want(http.StatusNotFound)
	v.get("//surprise")
	v.post("/new", "", headers{"Origin": "http://other.test"}).want(http.StatusForbidden)
	s.prometheus(t).get("/").want(http.StatusNotFound)
	s.awaitMetrics(t,
		`bunco_requests_total{route="POST /api/v1/events",status="201"} 1`,
		`bunco_requests_total{route="GET /go/{event}/{token}",status="303"} 1`,
		`bunco_requests_total{route="/",status="404"} 2`,
		`bunco_requests_total{route="none",status="403"} 1`,
		// Only a stream that has left its handler is counted while it is open.
		`bunco_requests_total{route="GET /api/v1/events/{id}/stream",status="200"} 1`,
		`bunco_request_duration_seconds_count{route="POST /api/v1/events/{id}/actions"} 1`,
		`bunco_request_duration_seconds_count{route="GET /api/v1/events/{id}/stream"} 0`,
		"bunco_open_streams 1", "bunco_events_in_memory 1", "bunco_saves_total 2", "bunco_saves_failed_total 0", "bunco_save_duration_seconds_count 2",
	)
	must(t, stream.close())
	s.awaitMetrics(t, "bunco_open_streams 0")

	text := s.metrics(t)
	has(t, text, "\ngo_goroutines ", "\ngo_memstats_alloc_bytes ")
	lacks(t, text, string(e.ID), string(e.HostToken), "Friday", "surprise", "SURPRISE")
	sample := regexp.MustCompile(`^\w+(\{\w+="[^"]*"(, ?\w+="[^"]*")*\})? \S+\n$`)
	for line := range strings.Lines(text) {
		if !sample.MatchString(line) {
			t.Errorf("Prometheus could not read %q", line)
		}
	}
}

func TestMetricsCountAFailedSave(t *testing.T) {
	postgres := pgtest.Start(t)
	s := goOnline(t, server.Config{MetricsAddr: "127.0.0.1:0", Database: postgres.NewDatabase()})
	postgres.Crash()
	s.visitor(t).post("/api/v1/events", friday).want(http.StatusServiceUnavailable)
	s.awaitMetrics(t, "bunco_saves_failed_total 1", "bunco_saves_total 0")
}

// A postOffice takes mail for Ann, and refuses all other.
type postOffice struct{}

func (postOffice) NewSession(*smtp.Conn) (smtp.Session, error) { return postOffice{}, nil }
func (postOffice) Reset()                                      {}
func (postOffice) Logout() error                               { return nil }
func (postOffice) Mail(string, *smtp.MailOptions) error        { return nil }
func (postOffice) Data(io.Reader) error                        { return nil }

func (postOffice) Rcpt(to string, _ *smtp.RcptOptions) error {
	if to != "ann@example.org" {
		return &smtp.SMTPError{Code: 550, Message: "unknown"}
	}
	return nil
}

func TestMetricsCountMail(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	office := smtp.NewServer(postOffice{})
	t.Cleanup(func() { office.Close() })
	go func() { _ = office.Serve(listener) }()
	s := goOnline(t, server.Config{MetricsAddr: "127.0.0.1:0", PublicURL: publicURL, SMTP: "smtp://" + listener.Addr().String(), MailFrom: "bunco@example.org"})
	v := s.visitor(t)
	e := v.host()
	for i, name := range []string{"ann", "bea", "cy"} {
		v.post(e.api+"/actions", `{"type":"subscribe","email":"`+name+`@example.org"}`, headers{"Authorization": "Bearer " + string(e.Players[i].Token)}).want(http.StatusOK)
	}
	s.awaitMetrics(t, "bunco_mail_sent_total 1", "bunco_mail_failed_total 2")
}
