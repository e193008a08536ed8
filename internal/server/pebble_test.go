package server_test

import (
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync/atomic"
	"testing"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"

	"bunco/internal/server"
)

// An authority is Pebble, on loopback. It really calls the site to check a challenge.
type authority struct {
	https *httptest.Server
	roots *x509.CertPool
	// orders leaves out other calls, since autocert tidies up in the background once it has a certificate.
	orders atomic.Int32
	// The site's ports are known only once it has this authority's address.
	ready   chan struct{}
	handler http.Handler
}

func newAuthority(t *testing.T) *authority {
	t.Setenv("PEBBLE_VA_NOSLEEP", "1")
	t.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	a := &authority{roots: x509.NewCertPool(), ready: make(chan struct{})}
	a.https = httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/order-plz" {
			a.orders.Add(1)
		}
		select {
		case <-a.ready:
			a.handler.ServeHTTP(w, r)
		case <-t.Context().Done():
		}
	}))
	t.Cleanup(a.https.Close)
	return a
}

func (a *authority) settings() server.HTTPS {
	return server.HTTPS{
		Domain: publicHost, RedirectAddr: "127.0.0.1:0",
		Directory: a.https.URL + wfe.DirectoryPath, Client: a.https.Client(), Email: "operator@example.org",
	}
}

// open says where the authority finds what would be ports 80 and 443.
func (a *authority) open(t *testing.T, plain, secure string) {
	quiet, memory := log.New(io.Discard, "", 0), db.NewMemoryStore()
	port := func(addr string) int { return int(netip.MustParseAddrPort(addr).Port()) }
	issuer := ca.New(quiet, memory, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {}})
	checker := va.New(quiet, port(plain), port(secure), false, loopbackDNS(t), memory)
	front := wfe.New(quiet, memory, checker, issuer, []string{"authority.test"}, false, false, 0, 0)
	a.handler = front.Handler()
	a.roots.AddCert(issuer.GetRootCert(0).Cert)
	close(a.ready)
}

// loopbackDNS says that every name is 127.0.0.1.
func loopbackDNS(t *testing.T) (addr string) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		_ = dns.ActivateAndServe(listener, nil, dns.HandlerFunc(func(w dns.ResponseWriter, asked *dns.Msg) {
			answer := new(dns.Msg).SetReply(asked)
			if q := asked.Question[0]; q.Qtype == dns.TypeA {
				answer.Answer = []dns.RR{&dns.A{Hdr: dns.RR_Header{Name: q.Name, Rrtype: q.Qtype, Class: q.Qclass}, A: net.IPv4(127, 0, 0, 1)}}
			}
			_ = w.WriteMsg(answer) // the challenge would fail
		}))
	}()
	return listener.Addr().String()
}
