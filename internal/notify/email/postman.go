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
	"bunco/internal/event/notice"
	"bunco/internal/live"
	"bunco/internal/store"
)

const (
	// lease outlasts a send, so that a letter is sent again only if its sender died.
	lease      = 2 * time.Minute
	firstRetry = 2 * time.Second
	lastRetry  = 15 * time.Minute
	mostTries  = 480 // about five days
	// idle is how soon a letter is found that this server was not told of.
	idle = time.Minute
)

// A Postman sends what falls due.
type Postman struct {
	Store  *store.Store
	Events *live.Service
	Sender *SMTP
	Site   string // the site's public address
	Log    *slog.Logger

	dailyConfirms int // if not 0, in place of confirmsInAll

	// Tried, if not nil, hears how each try at the mail server went.
	Tried func(error)

	requested quota
	secret    access.Token // behind the links in mail. It is never stored
}

// Run works until ctx is done. A signal on posted says that there are new letters.
func (p *Postman) Run(ctx context.Context, posted <-chan struct{}) {
	p.secret = access.NewToken()
	for ctx.Err() == nil {
		wait := idle
		to, due, err := p.Store.NextLetter(ctx)
		if err == nil {
			if wait = min(due.Sub(p.Store.Now()), idle); wait <= 0 {
				err = p.deliver(ctx, to)
			}
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) && ctx.Err() == nil {
			if to.Event != "" { // otherwise the database is away, which the service logs
				p.Log.Warn("cannot send mail yet", "event", to.Event, "error", err)
			}
			wait = firstRetry
		}
		select {
		case <-ctx.Done():
		case <-posted:
		case <-time.After(wait):
		}
	}
}

// deliver sends one guest one mail, or else puts off or drops what is due to them.
func (p *Postman) deliver(ctx context.Context, to store.Addressee) error {
	now := p.Store.Now()
	tomorrow := p.requested.renew(now)
	d, err := p.draft(ctx, to, now)
	switch {
	case err != nil:
		return errors.Join(err, p.retry(ctx, to, d.letters))
	case len(d.letters) == 0:
		return d.noteExpired()
	case d.notices[0].Kind == notice.Confirm && p.requested.confirms >= cmp.Or(p.dailyConfirms, confirmsInAll):
		p.Log.Warn("too many requests to confirm today, so this one waits for tomorrow", "event", to.Event)
		return errors.Join(d.noteUnsent(guests.ServerLimit), p.postpone(ctx, to, d.letters, tomorrow))
	case d.notBefore.After(now):
		return p.postpone(ctx, to, d.letters, d.notBefore)
	}
	// Nothing goes unless the outbox can be written, or a full disk would send it again and again.
	if claimed, err := p.Store.ClaimLetters(ctx, to, d.letters, now.Add(lease)); !claimed {
		return err
	}
	err = p.send(ctx, d)
	stopping := ctx.Err() != nil
	// What was sent must be marked so, even while the server is stopping.
	ctx = context.WithoutCancel(ctx)
	cause := causeOf(err)
	switch {
	case err == nil:
		return errors.Join(p.close(ctx, to, d.letters, now), d.saveUnsent(guests.Unsent{}))
	case cause.Pending() && stopping:
		return p.postpone(ctx, to, d.letters, now)
	case cause.Pending() && tries(d.letters) < mostTries:
		return errors.Join(err, d.noteUnsent(cause), p.retry(ctx, to, d.letters))
	case cause.Pending():
		cause = guests.Expired
	}
	p.Log.Warn("gave up on a mail", "event", to.Event, "guest", to.Guest, "error", err)
	return errors.Join(d.noteUnsent(cause), p.close(ctx, to, d.letters, now))
}

func (p *Postman) close(ctx context.Context, to store.Addressee, letters []event.Letter, now time.Time) (failed error) {
	for _, l := range letters {
		failed = errors.Join(failed, p.Store.CloseLetter(ctx, to, l, now))
	}
	return failed
}

func tries(letters []event.Letter) (most int) {
	for _, l := range letters {
		most = max(most, l.Tries)
	}
	return most
}

func (p *Postman) retry(ctx context.Context, to store.Addressee, letters []event.Letter) error {
	at := p.Store.Now().Add(min(firstRetry<<min(tries(letters), 10), lastRetry))
	for i := range letters {
		letters[i].Tries++
	}
	return p.postpone(ctx, to, letters, at)
}

func (p *Postman) postpone(ctx context.Context, to store.Addressee, letters []event.Letter, until time.Time) (failed error) {
	for _, l := range letters {
		failed = errors.Join(failed, p.Store.PostponeLetter(ctx, to, l, until))
	}
	return failed
}
