package server_test

import (
	"crypto/tls"
	"net/http"
	"strings"
	"testing"

	"bunco/internal/server"
	"bunco/test/pgtest"
)

const certified = "the certificate is ready"

func (o online) plainAddr() string {
	redirect, _ := o.Listeners()
	return redirect.Addr().String()
}

// hangsUp is a port where a challenge fails.
func hangsUp(t *testing.T) string { return strings.TrimPrefix(closedPostOffice(t), "smtp://") }

func TestADomainGetsACertificateOnceAndPlaysOverHTTP2(t *testing.T) {
	ca := newAuthority(t)
	config := server.Config{HTTPS: ca.settings(), DataDir: t.TempDir(), MetricsAddr: "127.0.0.1:0"}
	s := goOnline(t, config)
	ca.open(t, hangsUp(t), s.Addr.String())
	await(t, s.log.String, certified)

	v := newVisitor(t, publicURL, s.Addr.String(), ca.roots)
	e := v.host()
	opened := v.get(e.link)
	has(t, opened.header.Get("Set-Cookie"), "; Secure")
	has(t, opened.header.Get("Strict-Transport-Security"), "max-age=31536000")
	has(t, v.get(e.pages+"links", e.auth).want(http.StatusOK), publicURL+"/go/")
	stream := v.follows(e)
	has(t, stream.proto, "HTTP/2")

	plain := newVisitor(t, "http://other.test", s.plainAddr(), nil)
	if to := plain.get("/join?code=X").header.Get("Location"); to != publicURL+"/join?code=X" {
		t.Errorf("plain HTTP leads to %q", to)
	}
	has(t, plain.post("/api/v1/events", friday).want(http.StatusBadRequest), publicURL)

	scanner := tls.Dialer{Config: &tls.Config{ServerName: "other.test"}}
	if conn, err := scanner.DialContext(t.Context(), "tcp", s.Addr.String()); err == nil {
		conn.Close()
		t.Error("another name got a certificate")
	}
	await(t, s.log.String, `level=DEBUG msg="a connection failed" error="http: TLS handshake error from …`)

	s.stop()
	stream.want(http.StatusOK) // it has ended, and was not cut
	lacks(t, s.log.String(), "other.test", "level=ERROR", "level=WARN")

	before := ca.orders.Load()
	s = goOnline(t, config)
	await(t, s.log.String, certified)
	newVisitor(t, publicURL, s.Addr.String(), ca.roots).get(e.api, e.auth).want(http.StatusOK)
	if after := ca.orders.Load(); before == 0 || after != before {
		t.Errorf("%d certificates were ordered before a restart, and %d in all", before, after)
	}
}

func TestTheChallengeIsAlsoAnsweredOverPlainHTTP(t *testing.T) {
	ca := newAuthority(t)
	s := goOnline(t, server.Config{HTTPS: ca.settings()})
	ca.open(t, s.plainAddr(), hangsUp(t))
	await(t, s.log.String, certified)
	newVisitor(t, publicURL, s.Addr.String(), ca.roots).get("/healthz").want(http.StatusOK)
}

func TestServersOnOneDatabaseShareACertificate(t *testing.T) {
	database, ca := pgtest.Start(t).NewDatabase(), newAuthority(t)
	config := server.Config{HTTPS: ca.settings(), Database: database}
	first := goOnline(t, config)
	ca.open(t, first.plainAddr(), first.Addr.String())
	await(t, first.log.String, certified)

	before := ca.orders.Load()
	second := goOnline(t, config)
	newVisitor(t, publicURL, second.Addr.String(), ca.roots).get("/healthz").want(http.StatusOK)
	if after := ca.orders.Load(); before == 0 || after != before {
		t.Errorf("the first server ordered %d certificates, and both %d", before, after)
	}
}

func TestADomainThatLeadsElsewhereIsLogged(t *testing.T) {
	ca := newAuthority(t)
	s := goOnline(t, server.Config{HTTPS: ca.settings()})
	ca.open(t, hangsUp(t), hangsUp(t))
	await(t, s.log.String, `level=ERROR msg="cannot get a certificate`)
}
