package email_test

import (
	"context"
	"errors"
	"net"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"bunco/internal/event/guests"
	"bunco/internal/notify/email"
	"bunco/test/testwait"
)

func TestAFailedLoginLeavesNoConnectionOpen(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // the collector would close it in time
	url, hungUp := plainServer(t, "220 Hello", "QUIT", "221 Bye")
	err := sender(t, strings.Replace(url, "//", "//bunco:secret@", 1)).SendTo(t.Context(), "ann@example.org", site)
	if err == nil || !email.CauseOf(err).Pending() {
		t.Errorf("got %v, want the mail kept", err)
	}
	select {
	case <-hungUp:
	case <-time.After(testwait.Limit()):
		t.Error("the connection is still open")
	}
}

func TestStoppingDoesNotWaitForASilentMailServer(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	s, sent := sender(t, "smtp://"+listener.Addr().String()), make(chan error)
	go func() { sent <- s.SendTo(ctx, "ann@example.org", site) }()
	conn, err := listener.Accept()
	must(t, err)
	defer conn.Close()
	stop()
	if err := <-sent; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cut short", err)
	}
}

func TestTheLoginIsOneThatTheServerCanCheck(t *testing.T) {
	for _, offered := range []string{"LOGIN", "NTLM CRAM-MD5 PLAIN", "NTLM LOGIN"} {
		server := newMailServer(t, func(m *mailServer, s *smtp.Server) {
			m.mechanisms, s.TLSConfig = strings.Fields(offered), certificates().trusted
		})
		_, port, err := net.SplitHostPort(server.Addr().String())
		must(t, err)
		for _, url := range []string{server.url(), withLogin + ":" + port} {
			if err := sender(t, url).SendOnLoopback(t.Context(), "Your turn"); err != nil {
				t.Errorf("%s, offered %s: %v", url, offered, err)
			}
		}
	}
}

func TestAMailNamesTheSiteAndNotTheComputer(t *testing.T) {
	server := newMailServer(t)
	for from, want := range map[string]string{site: "bunco.example", "http://192.168.1.9:2121": "mail.example"} {
		must(t, sender(t, server.url()).SendTo(t.Context(), "ann@example.org", from))
		m := server.next(t)
		if m.helo != want || !strings.HasSuffix(m.header.Get("Message-ID"), "@"+want+">") {
			t.Errorf("from %s: greeted as %s, with %v", from, m.helo, m.header)
		}
		if oneClick := m.header.Get("List-Unsubscribe-Post") != ""; oneClick != strings.HasPrefix(from, "https:") {
			t.Errorf("from %s: one-click unsubscribing is %t", from, oneClick)
		}
	}
}

func TestOnlyAnAddressThatNeedsItAsksForUTF8(t *testing.T) {
	modern := newMailServer(t, func(_ *mailServer, s *smtp.Server) { s.EnableSMTPUTF8 = true })
	for to, want := range map[guests.Email]string{
		"ann@example.org": "ann@example.org", "ann@bücher.example": "ann@xn--bcher-kva.example", "zoë@example.org": "zoë@example.org",
	} {
		must(t, sender(t, modern.url()).SendTo(t.Context(), to, site))
		if m := modern.next(t); m.to[0] != want || m.utf8 != strings.Contains(want, "ë") {
			t.Errorf("%s went to %s, with SMTPUTF8 %t", to, m.to[0], m.utf8)
		}
	}
	if err := sender(t, newMailServer(t).url()).SendTo(t.Context(), "zoë@example.org", site); email.CauseOf(err) != guests.AddressRefused {
		t.Errorf("a server without SMTPUTF8 gave %v", err)
	}
}
