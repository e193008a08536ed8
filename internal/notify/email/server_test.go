package email_test

import (
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	netmail "net/mail"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"bunco/test/testwait"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

const password = "p@ss/word"

// A mailServer is a real SMTP server on loopback. It must be started outside a
// pretend clock's bubble, where time then stands still until it has answered.
type mailServer struct {
	net.Listener
	inbox      chan received
	open       bool        // it takes mail with no login
	down       atomic.Bool // it hangs up on every caller
	refusal    atomic.Pointer[refusedAt]
	mechanisms []string // that it offers, of which PLAIN and LOGIN work
	calls      atomic.Int64
	logins     atomic.Int64 // tries, right or wrong
}

// A refusedAt is the reply that every mail gets at one stage.
type refusedAt struct{ stage, reply string }

func (m *mailServer) refuse(stage, reply string) { m.refusal.Store(&refusedAt{stage, reply}) }
func (m *mailServer) mend()                      { m.refusal.Store(nil) }

// at fills in the reply's %s with the recipient.
func (m *mailServer) at(stage string, to ...string) error {
	r := m.refusal.Load()
	if r == nil || r.stage != stage {
		return nil
	}
	code, _ := strconv.Atoi(r.reply[:3])
	return &smtp.SMTPError{Code: code, EnhancedCode: smtp.NoEnhancedCode, Message: strings.ReplaceAll(r.reply[4:], "%s", strings.Join(to, ""))}
}

type received struct {
	to            []string
	header        netmail.Header
	subject, body string
	encrypted     bool
	helo          string
	utf8          bool
}

func newMailServer(t *testing.T, options ...func(*mailServer, *smtp.Server)) *mailServer {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	m := &mailServer{Listener: listener, inbox: make(chan received, 1000), mechanisms: []string{sasl.Plain}}
	server := smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) {
		_, encrypted := conn.TLSConnectionState()
		return &session{server: m, encrypted: encrypted, helo: conn.Hostname()}, m.at("HELO")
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
	case <-time.After(testwait.Limit()):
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
	helo      string
	utf8      bool
	to        []string
}

func (s *session) AuthMechanisms() []string { return s.server.mechanisms }
func (s *session) Reset()                   { s.to = nil }
func (s *session) Logout() error            { return nil }

func (s *session) Auth(mechanism string) (sasl.Server, error) {
	s.server.logins.Add(1)
	switch mechanism {
	case sasl.Login:
		return &loginExchange{session: s}, nil
	case sasl.Plain:
		return sasl.NewPlainServer(func(_, user, given string) error { return s.logIn(user, given) }), nil
	}
	return nil, smtp.ErrAuthFailed
}

func (s *session) logIn(user, given string) error {
	s.loggedIn = user == "bunco" && given == password
	return s.server.at("AUTH")
}

// A loginExchange is the server's side of AUTH LOGIN, which go-sasl lacks.
type loginExchange struct {
	session *session
	user    string
}

func (l *loginExchange) Next(response []byte) (challenge []byte, done bool, err error) {
	switch {
	case len(response) == 0:
		return []byte("Username:"), false, nil
	case l.user == "":
		l.user = string(response)
		return []byte("Password:"), false, nil
	}
	return nil, true, l.session.logIn(l.user, string(response))
}

func (s *session) Mail(_ string, options *smtp.MailOptions) error {
	if !s.loggedIn && !s.server.open {
		return smtp.ErrAuthRequired
	}
	s.utf8 = options.UTF8
	return s.server.at("MAIL")
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.to = append(s.to, to)
	return s.server.at("RCPT", to)
}

func (s *session) Data(r io.Reader) error {
	if err := s.server.at("DATA", s.to...); err != nil {
		return err
	}
	m, err := netmail.ReadMessage(r)
	if err != nil {
		return err
	}
	body, err := io.ReadAll(quotedprintable.NewReader(m.Body))
	if err != nil {
		return err
	}
	subject, err := new(mime.WordDecoder).DecodeHeader(m.Header.Get("Subject"))
	s.server.inbox <- received{s.to, m.Header, subject, strings.ReplaceAll(string(body), "\r\n", "\n"), s.encrypted, s.helo, s.utf8}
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
