// The tests' authority takes the place of the system's, so the sender's own TLS settings are what is tested.
//go:debug x509usefallbackroots=1

package mail_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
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

	"bunco/internal/mail"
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
		"an unknown authority, with no login":  {noLogin, made.untrusted, "unknown authority"},
		"another's name, from the start":       {smtps, made.misnamed, "not 127.0.0.1"},
		"another's name, with a login":         {withLogin, made.misnamed, "not 127.0.0.1"},
		"no TLS from the start":                {smtps, nil, "does not look like a TLS handshake"},
		"no STARTTLS for a login":              {withLogin, nil, "does not support STARTTLS"},
	} {
		t.Run(name, func(t *testing.T) {
			server, err := sendOne(t, c.url, c.offer)
			if err == nil || !strings.Contains(err.Error(), c.why) || errors.Is(err, mail.ErrUndeliverable) {
				t.Errorf("got %v, want %q and the mail kept for another try", err, c.why)
			}
			if logins, mails := server.logins.Load(), len(server.inbox); logins > 0 || mails > 0 {
				t.Errorf("the server got %d logins and %d mails", logins, mails)
			}
		})
	}
}

// sendOne starts a server of the kind that the URL names, with no TLS if offer is nil.
// It would take a password in the clear, so only the sender can prevent that.
func sendOne(t *testing.T, url string, offer *tls.Config) (*mailServer, error) {
	server := newMailServer(t, func(m *mailServer, s *smtp.Server) {
		m.open, s.ErrorLog = url == noLogin, log.New(io.Discard, "", 0)
		if offer != nil && strings.HasPrefix(url, "smtps:") {
			m.Listener = tls.NewListener(m.Listener, offer)
		} else {
			s.TLSConfig = offer
		}
	})
	port := netip.MustParseAddrPort(server.Addr().String()).Port()
	sender, err := mail.NewSMTP(fmt.Sprint(url, ":", port), "bunco@bunco.example")
	must(t, err)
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

func selfSigned(ip string) *tls.Config {
	public, key, keyErr := ed25519.GenerateKey(rand.Reader)
	template := &x509.Certificate{IPAddresses: []net.IP{net.ParseIP(ip)}, NotAfter: time.Now().AddDate(1, 0, 0)}
	der, signErr := x509.CreateCertificate(rand.Reader, template, template, public, key)
	leaf, err := x509.ParseCertificate(der)
	if err = errors.Join(keyErr, signErr, err); err != nil {
		panic(err)
	}
	return &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}}}
}
