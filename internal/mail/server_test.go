package mail_test

import (
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	netmail "net/mail"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"bunco/internal/patience"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

const password = "p@ss/word"

// A mailServer is a real SMTP server on loopback. It must be started outside a
// pretend clock's bubble, where time then stands still until it has answered.
type mailServer struct {
	net.Listener
	inbox   chan received
	open    bool         // it takes mail with no login
	down    atomic.Bool  // it hangs up on every caller
	refusal atomic.Int64 // the code with which it refuses every recipient
	calls   atomic.Int64
	logins  atomic.Int64 // tries, right or wrong
}

type received struct {
	to            []string
	header        netmail.Header
	subject, body string
	encrypted     bool
}

func newMailServer(t *testing.T, options ...func(*mailServer, *smtp.Server)) *mailServer {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	m := &mailServer{Listener: listener, inbox: make(chan received, 1000)}
	server := smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) {
		_, encrypted := conn.TLSConnectionState()
		return &session{server: m, encrypted: encrypted}, nil
	}))
	server.AllowInsecureAuth = true
	for _, option := range options {
		option(m, server)
	}
	go func() { _ = server.Serve(m) }()
	t.Cleanup(func() { _ = listener.Close() })
	return m
}

func (m *mailServer) url() string { return "smtp://bunco:p%40ss%2Fword@" + m.Addr().String() }

// next waits for a mail in real time.
func (m *mailServer) next(t *testing.T) (mail received) {
	t.Helper()
	select {
	case mail = <-m.inbox:
	case <-time.After(patience.Limit()):
		t.Fatal("no mail came")
	}
	return mail
}

func (m *mailServer) Accept() (net.Conn, error) {
	for {
		conn, err := m.Listener.Accept()
		m.calls.Add(1)
		if err != nil || !m.down.Load() {
			return conn, err
		}
		conn.Close()
	}
}

type session struct {
	server    *mailServer
	encrypted bool
	loggedIn  bool
	to        []string
}

func (s *session) AuthMechanisms() []string { return []string{sasl.Plain} }
func (s *session) Reset()                   { s.to = nil }
func (s *session) Logout() error            { return nil }

func (s *session) Auth(string) (sasl.Server, error) {
	s.server.logins.Add(1)
	return sasl.NewPlainServer(func(_, user, given string) error {
		s.loggedIn = user == "bunco" && given == password
		return nil
	}), nil
}

func (s *session) Mail(string, *smtp.MailOptions) error {
	if !s.loggedIn && !s.server.open {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	if code := s.server.refusal.Load(); code != 0 {
		return &smtp.SMTPError{Code: int(code), Message: "<" + to + ">: no"}
	}
	s.to = append(s.to, to)
	return nil
}

func (s *session) Data(r io.Reader) error {
	m, err := netmail.ReadMessage(r)
	if err != nil {
		return err
	}
	body, err := io.ReadAll(quotedprintable.NewReader(m.Body))
	if err != nil {
		return err
	}
	subject, err := new(mime.WordDecoder).DecodeHeader(m.Header.Get("Subject"))
	s.server.inbox <- received{s.to, m.Header, subject, strings.ReplaceAll(string(body), "\r\n", "\n"), s.encrypted}
	return err
}

// link returns the path of the first link in the text that holds a word.
func (r received) link(word string) string {
	return strings.TrimPrefix(regexp.MustCompile(`\S*`+word+`\S*`).FindString(r.body), site)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
