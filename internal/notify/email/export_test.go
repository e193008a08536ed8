package email

import (
	"context"

	"bunco/internal/event/guests"
)

// WithDailyConfirms stands in for a limit that would take minutes to reach.
func (s *Sender) WithDailyConfirms(n int) *Sender {
	s.dailyConfirms = n
	return s
}

// SendOnLoopback sends one mail to this computer, as carefully as to the server that s names.
func (s *SMTP) SendOnLoopback(ctx context.Context, text string) error {
	s.host = "127.0.0.1"
	return s.send(ctx, envelope{To: "ann@example.org"}, func() (string, error) { return text, nil })
}

// SendTo sends one mail from a site.
func (s *SMTP) SendTo(ctx context.Context, to guests.Email, site string) error {
	return s.send(ctx, envelope{To: to, Unsubscribe: site + "/stop"}, func() (string, error) { return "Your turn", nil })
}

// CauseOf says whose fault a failed send is.
var CauseOf = causeOf
