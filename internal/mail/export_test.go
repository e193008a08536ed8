package mail

import "context"

// WithDailyConfirms stands in for a limit that would take minutes to reach.
func (p *Postman) WithDailyConfirms(n int) *Postman {
	p.dailyConfirms = n
	return p
}

// SendOnLoopback sends one mail to this computer, as carefully as to the server that s names.
func (s *SMTP) SendOnLoopback(ctx context.Context, text string) error {
	s.host = "127.0.0.1"
	return s.send(ctx, envelope{To: "ann@example.org"}, func() (string, error) { return text, nil })
}

// ErrUndeliverable is the error after which a mail is dropped.
var ErrUndeliverable = errUndeliverable
