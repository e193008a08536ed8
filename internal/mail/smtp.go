package mail

import (
	"context"
	"errors"
	"fmt"
	netmail "net/mail"
	"net/url"
	"regexp"
	"strconv"
	"time"

	gomail "github.com/wneessen/go-mail"

	"bunco/internal/guests"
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

// An envelope is all of a mail but its text.
type envelope struct {
	To                   guests.Email
	Subject, Unsubscribe string
}

// errUndeliverable is a refusal that trying again will not change.
var errUndeliverable = errors.New("undeliverable")

// send hands one mail to the server. It asks for the text only once the server
// has answered, since each text holds a new link that the event must keep.
func (s *SMTP) send(ctx context.Context, m envelope, text func() (string, error)) error {
	msg := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	msg.FromMailAddress(s.from)
	if msg.To(string(m.To)) != nil {
		return errUndeliverable
	}
	msg.Subject(m.Subject)
	msg.SetGenHeader("Auto-Submitted", "auto-generated")
	msg.SetGenHeaderPreformatted(gomail.HeaderListUnsubscribe, "<"+m.Unsubscribe+">")
	msg.SetGenHeader(gomail.HeaderListUnsubscribePost, "List-Unsubscribe=One-Click")
	client, err := gomail.NewClient(s.host, s.options...)
	if err != nil {
		return err
	}
	if err := client.DialWithContext(ctx); err != nil {
		return err
	}
	defer client.Close()
	body, err := text()
	if err != nil {
		return err
	}
	msg.SetBodyString(gomail.TypeTextPlain, body)
	if err := client.Send(msg); err != nil && !msg.IsDelivered() {
		return explain(err, m.To)
	}
	return nil
}

// explain keeps the address out of an error, which is bound for the log.
func explain(err error, to guests.Email) error {
	said := regexp.MustCompile("(?i)"+regexp.QuoteMeta(string(to))).ReplaceAllString(err.Error(), "the address")
	// A refusal of the sender, or a demand to log in, is the operator's to mend.
	if failed, ok := errors.AsType[*gomail.SendError](err); ok && failed.Reason != gomail.ErrSMTPMailFrom && failed.ErrorCode() >= 550 {
		return fmt.Errorf("%w: %s", errUndeliverable, said)
	}
	return errors.New(said)
}
