// Package email empties the outbox: it writes each mail from the game as it then
// stands, and sends it when the mail server will take it.
package email

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/live"
	"bunco/internal/notify/retry"
	"bunco/internal/store"
)

const (
	// leaseTime is longer than a send can take, so that a letter is sent again only if its sender died.
	leaseTime = 2 * time.Minute
	// pollInterval is how often to look for letters that this server was not told of.
	pollInterval = time.Minute
)

// A Sender sends the outbox's letters as they fall due.
type Sender struct {
	Store  *store.Store
	Events *live.Service
	SMTP   *SMTP
	Site   string // the site's public address
	Log    *slog.Logger

	dailyConfirms int // if not 0, in place of maxConfirms

	// OnAttempt, if not nil, is called with the result of each attempt to send.
	OnAttempt func(error)

	quota  quota
	secret access.Token // derives the tokens of links in mail, and is never stored
}

// Run works until ctx is done. A signal on posted says that there are new letters.
func (s *Sender) Run(ctx context.Context, posted <-chan struct{}) {
	s.secret = access.NewToken()
	for ctx.Err() == nil {
		// Events and clubs take turns, so that neither holds up the other's mail.
		wait := min(s.sendNext(ctx), s.sendNextInClub(ctx))
		select {
		case <-ctx.Done():
		case <-posted:
		case <-time.After(wait):
		}
	}
}

// sendNext deals with the events' next letter if it is due, and returns how long to wait.
func (s *Sender) sendNext(ctx context.Context) time.Duration {
	to, due, err := s.Store.NextLetter(ctx)
	return s.whenDue(ctx, due, err, func() error { return s.deliver(ctx, to) }, "event", to.Event)
}

// sendNextInClub is sendNext for clubs.
func (s *Sender) sendNextInClub(ctx context.Context) time.Duration {
	id, due, err := s.Store.NextClubLetter(ctx)
	return s.whenDue(ctx, due, err, func() error { return s.deliverInClub(ctx, id) }, "club", id)
}

// whenDue takes what the store said of the next letter.
func (s *Sender) whenDue(ctx context.Context, due time.Time, err error, deliver func() error, kind string, id access.EventID) time.Duration {
	switch wait := due.Sub(s.Store.Now()); {
	case errors.Is(err, store.ErrNotFound):
		return pollInterval
	case err != nil: // the database is unreachable, which the service logs
		return retry.MinDelay
	case wait > 0:
		return min(wait, pollInterval)
	}
	if err := deliver(); err != nil && ctx.Err() == nil {
		s.Log.Warn("cannot send mail yet", kind, id, "error", err)
		return retry.MinDelay
	}
	return 0
}

// deliver sends one guest one mail, or else postpones or drops what is due to them.
func (s *Sender) deliver(ctx context.Context, to store.Addressee) error {
	now := s.Store.Now()
	tomorrow := s.quota.rollOver(now)
	d, err := s.draft(ctx, to, now)
	switch {
	case err != nil:
		return errors.Join(err, s.retry(ctx, to, d.letters))
	case len(d.letters) == 0:
		return d.noteExpired()
	case d.onlyRequested() && d.notices[0].Kind.Unproven() && s.outOfConfirms():
		s.Log.Warn("too many requests to confirm today, so this one waits for tomorrow", "event", to.Event)
		return errors.Join(d.noteUnsent(guests.ServerLimit), s.postpone(ctx, to, d.letters, tomorrow))
	case d.notBefore.After(now):
		return s.postpone(ctx, to, d.letters, d.notBefore)
	}
	// Nothing goes unless the outbox can be written, or a full disk would send it again and again.
	if claimed, err := s.Store.ClaimLetters(ctx, to, d.letters, now.Add(leaseTime)); !claimed {
		return err
	}
	err = s.send(ctx, d)
	stopping := ctx.Err() != nil
	// What was sent must be marked so, even while the server is stopping.
	ctx = context.WithoutCancel(ctx)
	cause := causeOf(err)
	switch {
	case err == nil:
		return errors.Join(s.markSent(ctx, to, d.letters, now), d.saveUnsent(guests.Unsent{}))
	case cause.Pending() && stopping:
		return s.postpone(ctx, to, d.letters, now)
	case cause.Pending() && tries(d.letters) < retry.MaxTries:
		return errors.Join(err, d.noteUnsent(cause), s.retry(ctx, to, d.letters))
	case cause.Pending():
		cause = guests.Expired
	}
	s.Log.Warn("gave up on a mail", "event", to.Event, "guest", to.Guest, "error", err)
	return errors.Join(d.noteUnsent(cause), s.markSent(ctx, to, d.letters, now))
}

func (s *Sender) outOfConfirms() bool {
	return s.quota.confirms >= cmp.Or(s.dailyConfirms, maxConfirms)
}

// attempt hands one mail to the mail server.
func (s *Sender) attempt(ctx context.Context, m envelope, text func() (string, error)) error {
	err := s.SMTP.send(ctx, m, text)
	if s.OnAttempt != nil {
		s.OnAttempt(err)
	}
	return err
}

func (s *Sender) markSent(ctx context.Context, to store.Addressee, letters []event.Letter, now time.Time) (err error) {
	for _, l := range letters {
		err = errors.Join(err, s.Store.CloseLetter(ctx, to, l, now))
	}
	return err
}

func tries(letters []event.Letter) (most int) {
	for _, l := range letters {
		most = max(most, l.Tries)
	}
	return most
}

func (s *Sender) retry(ctx context.Context, to store.Addressee, letters []event.Letter) error {
	at := s.Store.Now().Add(retry.Delay(tries(letters)))
	for i := range letters {
		letters[i].Tries++
	}
	return s.postpone(ctx, to, letters, at)
}

func (s *Sender) postpone(ctx context.Context, to store.Addressee, letters []event.Letter, until time.Time) (err error) {
	for _, l := range letters {
		err = errors.Join(err, s.Store.PostponeLetter(ctx, to, l, until))
	}
	return err
}
