// The tests' authority takes the place of the system's, so the sender's own TLS settings are what is tested.
//go:debug x509usefallbackroots=1

package email_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"bunco/internal/notify/email"
)

const (
	withLogin = "smtp://bunco:p%40ss%2Fword@mail.example"
	noLogin   = "smtp://mail.example"
	smtps     = "smtps://bunco:p%40ss%2Fword@mail.example"
)

func TestMailIsEncryptedAsTheAddressAsks(t *testing.T) {
	trusted := certificates().trusted
	for name, c := range map[string]struct {
		url       string
		offer     *tls.Config
		encrypted bool
	}{
		"TLS from the start":           {smtps, trusted, true},
		"the same on this computer":    {"smtps://bunco:p%40ss%2Fword@localhost", trusted, true},
		"STARTTLS with a login":        {withLogin, trusted, true},
		"STARTTLS where it is offered": {noLogin, trusted, true},
		"none where it is not":         {noLogin, nil, false},
		"none on this computer":        {"smtp://bunco:p%40ss%2Fword@localhost", certificates().untrusted, false},
	} {
		t.Run(name, func(t *testing.T) {
			server, err := sendOne(t, c.url, c.offer)
			must(t, err)
			if m := <-server.inbox; m.encrypted != c.encrypted || !strings.Contains(m.body, "Your turn") {
				t.Errorf("got %+v, want it with encrypted %v", m, c.encrypted)
			}
		})
	}
}

func TestNothingIsSentToAServerThatCannotBeTrusted(t *testing.T) {
	made := certificates()
	for name, c := range map[string]struct {
		url   string
		offer *tls.Config
		why   string
	}{
		"an unknown authority, from the start": {smtps, made.untrusted, "unknown authority"},
		"an unknown authority, with a login":   {withLogin, made.untrusted, "unknown authority"},
		"an unknown authority, with no login":  {noLogin, made.untrusted, "with --smtp-cert"},
		"another's name, from the start":       {smtps, made.misnamed, "not 127.0.0.1"},
		"another's name, with a login":         {withLogin, made.misnamed, "not 127.0.0.1"},
		"no TLS from the start":                {smtps, nil, "does not look like a TLS handshake"},
		"no STARTTLS for a login":              {withLogin, nil, "does not support STARTTLS"},
	} {
		t.Run(name, func(t *testing.T) {
			server, err := sendOne(t, c.url, c.offer)
			if err == nil || !strings.Contains(err.Error(), c.why) || !email.CauseOf(err).Pending() {
				t.Errorf("got %v, want %q and the mail kept for another try", err, c.why)
			}
			if logins, mails := server.logins.Load(), len(server.inbox); logins > 0 || mails > 0 {
				t.Errorf("the server got %d logins and %d mails", logins, mails)
			}
		})
	}
}

func pemOf(c *tls.Config) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.Certificates[0].Leaf.Raw})
}

func TestANamedCertificateIsTheOnlyOneTrusted(t *testing.T) {
	own := selfSigned("127.0.0.9")
	for name, c := range map[string]struct {
		offer *tls.Config
		sent  bool
	}{
		"the very one, whatever its name": {own, true},
		"one that it signed":              {signed("127.0.0.1", own), true},
		"one that it signed for another":  {signed("127.0.0.2", own), false},
		"another self-signed one":         {certificates().untrusted, false},
		"one that the system trusts":      {certificates().trusted, false},
		"none":                            {nil, false},
	} {
		for _, url := range []string{smtps, withLogin, noLogin, "smtp://bunco:p%40ss%2Fword@localhost"} {
			t.Run(name, func(t *testing.T) {
				server, err := sendOne(t, url, c.offer, own)
				if c.sent {
					must(t, err)
					if !server.next(t).encrypted {
						t.Errorf("%s: it was sent in the clear", url)
					}
				} else if err == nil || !email.CauseOf(err).Pending() || server.logins.Load() > 0 || len(server.inbox) > 0 {
					t.Errorf("%s: got %v, %d logins and %d mails, want the mail kept", url, err, server.logins.Load(), len(server.inbox))
				}
			})
		}
	}
}

// sendOne starts a server of the kind that the URL names, with no TLS if offer is nil.
// It would take a password in the clear, so only the sender can prevent that.
func sendOne(t *testing.T, url string, offer *tls.Config, trust ...*tls.Config) (*mailServer, error) {
	server := newMailServer(t, func(m *mailServer, s *smtp.Server) {
		m.open, s.ErrorLog = url == noLogin, log.New(io.Discard, "", 0)
		if offer != nil && strings.HasPrefix(url, "smtps:") {
			m.Listener = tls.NewListener(m.Listener, offer)
		} else {
			s.TLSConfig = offer
		}
	})
	port := netip.MustParseAddrPort(server.Addr().String()).Port()
	sender, err := email.NewSMTP(fmt.Sprint(url, ":", port), "bunco@bunco.example")
	must(t, err)
	for _, c := range trust {
		must(t, sender.Trust(pemOf(c)))
	}
	return server, sender.SendOnLoopback(t.Context(), "Your turn")
}

// certificates are made once, since a process can set its roots only once.
var certificates = sync.OnceValue(func() (made struct{ trusted, misnamed, untrusted *tls.Config }) {
	made.trusted, made.misnamed, made.untrusted = selfSigned("127.0.0.1"), selfSigned("127.0.0.2"), selfSigned("127.0.0.1")
	roots := x509.NewCertPool()
	roots.AddCert(made.trusted.Certificates[0].Leaf)
	roots.AddCert(made.misnamed.Certificates[0].Leaf)
	x509.SetFallbackRoots(roots)
	return made
})

func selfSigned(ip string) *tls.Config { return signed(ip, nil) }

// signed makes a certificate that can sign others. With no authority it signs itself.
func signed(ip string, authority *tls.Config) *tls.Config {
	public, key, keyErr := ed25519.GenerateKey(rand.Reader)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: rand.Text()}, IPAddresses: []net.IP{net.ParseIP(ip)}, NotAfter: time.Now().AddDate(1, 0, 0),
		IsCA: true, BasicConstraintsValid: true,
	}
	signer := tls.Certificate{Leaf: template, PrivateKey: key}
	if authority != nil {
		signer = authority.Certificates[0]
	}
	der, signErr := x509.CreateCertificate(rand.Reader, template, signer.Leaf, public, signer.PrivateKey)
	leaf, err := x509.ParseCertificate(der)
	if err = errors.Join(keyErr, signErr, err); err != nil {
		panic(err)
	}
	return &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}}}
}
