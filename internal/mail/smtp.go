package mail

import (
	"context"
	"errors"
	"fmt"
	netmail "net/mail"
	"net/url"
	"strconv"
	"time"

	gomail "github.com/wneessen/go-mail"

	"bunco/internal/lan"
)

// SMTP sends through the operator's mail server.
type SMTP struct {
	from    *netmail.Address
	host    string
	options []gomail.Option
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
	s := &SMTP{from: sender, host: u.Hostname(), options: []gomail.Option{gomail.WithTimeout(20 * time.Second)}}
	port := 587
	switch {
	case u.Scheme == "smtps":
		port, s.options = 465, append(s.options, gomail.WithSSL())
	case lan.ReachOf(s.host) == lan.ThisComputer:
		s.options = append(s.options, gomail.WithTLSPolicy(gomail.NoTLS))
	case u.User == nil:
		s.options = append(s.options, gomail.WithTLSPolicy(gomail.TLSOpportunistic))
	} // Otherwise TLS is required, since a password would cross the network.
	if u.Port() != "" {
		port, _ = strconv.Atoi(u.Port()) // the client refuses a bad one
	}
	s.options = append(s.options, gomail.WithPort(port))
	if u.User != nil {
		password, _ := u.User.Password()
		auth := gomail.SMTPAuthAutoDiscover
		if lan.ReachOf(s.host) == lan.ThisComputer {
			auth = gomail.SMTPAuthPlainNoEnc
		}
		s.options = append(s.options, gomail.WithSMTPAuth(auth), gomail.WithUsername(u.User.Username()), gomail.WithPassword(password))
	}
	_, err = gomail.NewClient(s.host, s.options...)
	return s, err
}

// Send hands one mail to the server.
func (s *SMTP) Send(ctx context.Context, m Mail) error {
	msg := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	msg.FromMailAddress(s.from)
	if err := msg.To(string(m.To)); err != nil {
		return errors.Join(ErrUndeliverable, err)
	}
	msg.Subject(m.Subject)
	msg.SetGenHeader("Auto-Submitted", "auto-generated")
	msg.SetGenHeaderPreformatted(gomail.HeaderListUnsubscribe, "<"+m.Unsubscribe+">")
	msg.SetGenHeader(gomail.HeaderListUnsubscribePost, "List-Unsubscribe=One-Click")
	msg.SetBodyString(gomail.TypeTextPlain, m.Body)
	client, err := gomail.NewClient(s.host, s.options...)
	if err != nil {
		return err
	}
	err = client.DialAndSendWithContext(ctx, msg)
	if msg.IsDelivered() {
		return nil // even if the server then hung up rudely
	}
	if failed, ok := errors.AsType[*gomail.SendError](err); ok && failed.Reason == gomail.ErrSMTPRcptTo && failed.ErrorCode() >= 550 {
		return ErrUndeliverable // its text would put the address in the log
	}
	return err
}
