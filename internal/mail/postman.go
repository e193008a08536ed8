// Package mail empties the outbox: it writes each mail from the game as it then
// stands, and sends it when the mail server will take it.
package mail

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"bunco/internal/guests"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/store"
)

const (
	// lease outlasts a send, so that a letter is sent again only if its sender died.
	lease      = 2 * time.Minute
	firstRetry = 2 * time.Second
	lastRetry  = 15 * time.Minute
	// idle is how soon a letter is found that this server was not told of.
	idle = time.Minute
)

// A Mail is ready to send, as plain text.
type Mail struct {
	To                         guests.Email
	Subject, Body, Unsubscribe string
}

// ErrUndeliverable is a refusal that trying again will not change.
var ErrUndeliverable = errors.New("the mail server will not deliver to that address")

// A Sender takes mail away.
type Sender interface {
	Send(context.Context, Mail) error
}

// A Postman sends what falls due.
type Postman struct {
	Store  *store.Store
	Events *live.Service
	Sender Sender
	Site   string // the site's public address
	Log    *slog.Logger
}

// Run works until ctx is done. A signal on posted says that there are new letters.
func (p Postman) Run(ctx context.Context, posted <-chan struct{}) {
	for ctx.Err() == nil {
		wait := idle
		to, due, err := p.Store.NextLetter(ctx)
		if err == nil {
			if wait = min(time.Until(due), idle); wait <= 0 {
				err = p.deliver(ctx, to)
			}
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) && ctx.Err() == nil {
			p.Log.Warn("cannot send mail yet", "event", to.Event, "error", err)
			wait = firstRetry
		}
		select {
		case <-ctx.Done():
		case <-posted:
		case <-time.After(wait):
		}
	}
}

func (p Postman) deliver(ctx context.Context, to store.Addressee) error {
	now := time.Now()
	letters, last, err := p.Store.ClaimLetters(ctx, to, now, now.Add(lease))
	if err != nil || len(letters) == 0 {
		return err
	}
	var sent, again time.Time
	d, err := p.draft(to, letters, last)
	switch {
	case err != nil || len(d.notices) == 0:
	case d.notBefore.After(now):
		again = d.notBefore
	default:
		sent, err = now, p.send(ctx, d)
	}
	if errors.Is(err, ErrUndeliverable) || refusal.NotFound.Is(err) {
		p.Log.Warn("dropped a mail", "event", to.Event, "error", err)
		err = nil
	}
	// What was sent must be marked so, even while the server is stopping.
	ctx = context.WithoutCancel(ctx)
	failed := err != nil
	for _, l := range letters {
		if failed {
			again = now.Add(min(firstRetry<<min(l.Tries-1, 10), lastRetry))
		}
		if again.IsZero() {
			err = errors.Join(err, p.Store.CloseLetter(ctx, to, l, sent))
		} else {
			err = errors.Join(err, p.Store.PostponeLetter(ctx, to, l, again))
		}
	}
	return err
}
