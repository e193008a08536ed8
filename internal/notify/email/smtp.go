package email

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/url"
	"strconv"
	"time"

	gomail "github.com/wneessen/go-mail"

	"bunco/internal/event/guests"
	"bunco/internal/lan"
)

const (
	loginTimeout = 30 * time.Second
	// A server may scan a mail before it answers, and giving up then would send it twice.
	sendTimeout = time.Minute
)

// SMTP sends through the operator's mail server.
type SMTP struct {
	from        *netmail.Address
	host        string
	port        int
	user        *url.Userinfo
	implicitTLS bool
	policy      gomail.TLSPolicy // for STARTTLS
	trusted     trusted          // if empty, the system's authorities
}

// NewSMTP reads a server's address, as smtp://user:password@host:587 or, for
// TLS from the start, smtps://. Its errors never repeat the password.
func NewSMTP(server, from string) (*SMTP, error) {
	u, err := url.Parse(server)
	if err != nil || u.Scheme != "smtp" && u.Scheme != "smtps" || u.Hostname() == "" {
		return nil, errors.New("the mail server must be given as smtp://USER:PASSWORD@HOST:PORT or smtps://…, with any @, / or # in the password percent-encoded")
	}
	sender, err := netmail.ParseAddress(from)
	if err != nil {
		return nil, fmt.Errorf("mail needs an address to come from, such as \"Bunco <bunco@example.org>\", not %q", from)
	}
	s := &SMTP{from: sender, host: u.Hostname(), port: 587, user: u.User, policy: gomail.TLSMandatory}
	switch {
	case u.Scheme == "smtps":
		s.port, s.implicitTLS, s.policy = 465, true, gomail.NoTLS
	case lan.ReachOf(s.host) == lan.ThisComputer:
		s.policy = gomail.NoTLS
	case u.User == nil:
		s.policy = gomail.TLSOpportunistic
	} // Otherwise TLS is required, since a password would cross the network.
	if u.Port() != "" {
		s.port, _ = strconv.Atoi(u.Port()) // the client refuses a bad one
	}
	_, err = s.client()
	return s, err
}

func (s *SMTP) client(options ...gomail.Option) (*gomail.Client, error) {
	options = append(options, gomail.WithPort(s.port), gomail.WithTimeout(sendTimeout), gomail.WithoutRset(),
		gomail.WithTLSPolicy(s.policy), gomail.WithTLSConfig(s.trusted.config(s.host)))
	if s.user != nil {
		// Left to itself, go-mail picks NTLM or CRAM-MD5, which many servers offer and cannot check.
		// The policy has already made sure of TLS, or of this computer.
		password, _ := s.user.Password()
		options = append(options, gomail.WithUsername(s.user.Username()), gomail.WithPassword(password),
			gomail.WithOpportunisticSMTPAuth(gomail.SMTPAuthPlainNoEnc, gomail.SMTPAuthLoginNoEnc))
	}
	return gomail.NewClient(s.host, options...)
}

func (s *SMTP) dial(ctx context.Context, network, address string) (net.Conn, error) {
	if s.implicitTLS {
		return (&tls.Dialer{Config: s.trusted.config(s.host)}).DialContext(ctx, network, address)
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}

// send hands one mail to the server. It asks for the text only once the server
// has answered, since each text holds a new link that the event must keep.
func (s *SMTP) send(ctx context.Context, m envelope, text func() (string, error)) error {
	msg, err := m.message(s.from)
	if err != nil {
		return err
	}
	// go-mail uses the context only while dialling, and leaves the connection open after a failure.
	login, cancel := context.WithTimeout(ctx, loginTimeout)
	defer cancel()
	loggedIn, closeConn := func() bool { return true }, func() {}
	defer func() { closeConn() }()
	client, err := s.client(gomail.WithHELO(m.origin(s.from)), gomail.WithDialContextFunc(func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := s.dial(ctx, network, address)
		if err == nil {
			closeConn = func() { _ = conn.Close() } // QUIT may have closed it already
			loggedIn = context.AfterFunc(login, closeConn)
		}
		return conn, err
	}))
	if err != nil {
		return err
	}
	session, err := client.DialToSMTPClientWithContext(login)
	if !loggedIn() {
		return fmt.Errorf("the mail server did not answer: %w", login.Err())
	}
	if err != nil {
		return explainTLS(err)
	}
	defer session.Quit() //nolint:errcheck // The result of the send is known by then.

	// go-mail asks for SMTPUTF8 whenever it is offered, and a relay may then bounce what the next server cannot take.
	session.SkipSMTPUTF8(isASCII(m.recipient() + s.from.Address))
	if offered, _ := session.Extension("SMTPUTF8"); !offered && !isASCII(m.recipient()) {
		return permanentError{guests.AddressRefused, "the mail server takes only ASCII addresses"}
	}
	body, err := text()
	if err != nil {
		return err
	}
	msg.SetBodyString(gomail.TypeTextPlain, body)
	if err := client.SendWithSMTPClient(session, msg); err != nil {
		return explain(err, m.recipient())
	}
	return nil
}
