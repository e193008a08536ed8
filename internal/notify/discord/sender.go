// Package discord empties the outbox's letters for channels: it writes each post
// from the game as it then stands, and sends it to the event's webhook.
package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/news"
	"bunco/internal/live"
	"bunco/internal/notify/retry"
	"bunco/internal/store"
	"bunco/internal/worker/panics"
)

const (
	// leaseTime is longer than a post can take, so that one is sent again only if its sender died.
	leaseTime = postTimeout + 5*time.Second
	// gap is the least time after a post that told all there was. What happens meanwhile goes in one.
	gap = time.Second
	// rest is the least time between two looks at the outbox, however fast a hall rolls.
	rest = 50 * time.Millisecond
	// maxPosts is how many events can be posting at once, one post each.
	maxPosts = 256
	// quietTries is how many tries may fail before the host is told.
	quietTries = 2
)

// A Sender posts events' news as it falls due.
type Sender struct {
	Store  *store.Store
	Events *live.Service
	Client *Client
	Log    *slog.Logger

	// OnAttempt, if not nil, is called with the result of each attempt to post.
	OnAttempt func(error)

	heldUntil atomic.Int64 // by a global rate limit, in Unix milliseconds
}

// Run works until ctx is done. A signal on flagged says that there may be news.
func (s *Sender) Run(ctx context.Context, flagged <-chan struct{}) {
	posting, done := map[access.EventID]bool{}, make(chan access.EventID, maxPosts)
	var workers sync.WaitGroup
	defer workers.Wait()
	for ctx.Err() == nil {
		due, wait := s.due(ctx)
		for _, l := range due {
			if !posting[l.Event] && len(posting) < maxPosts {
				posting[l.Event] = true
				workers.Go(func() {
					s.work(ctx, l)
					done <- l.Event
				})
			}
		}
		select {
		case <-ctx.Done():
		case <-flagged:
		case id := <-done:
			delete(posting, id)
		case <-time.After(wait):
		}
		sleep(ctx, rest)
		for len(done) > 0 {
			delete(posting, <-done)
		}
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

// due returns the letters that are due, and how long it is until another will be.
func (s *Sender) due(ctx context.Context) ([]store.NewsLetter, time.Duration) {
	now := s.Store.Now()
	if wait := time.UnixMilli(s.heldUntil.Load()).Sub(now); wait > 0 {
		return nil, wait
	}
	letters, err := s.Store.NextNews(ctx, maxPosts)
	if err != nil { // the database is unreachable, which the service logs
		return nil, retry.MinDelay
	}
	for i, l := range letters {
		if l.Due.After(now) {
			return letters[:i], min(l.Due.Sub(now), s.pollInterval())
		}
	}
	return letters, s.pollInterval()
}

// pollInterval is how often to look for letters with no signal: another server's, or those that fell due while a laptop slept.
func (s *Sender) pollInterval() time.Duration {
	if s.Store.Shared() {
		return 5 * time.Second
	}
	return time.Minute
}

func (s *Sender) work(ctx context.Context, l store.NewsLetter) {
	if err := s.deliver(ctx, l); err != nil && ctx.Err() == nil {
		s.Log.Warn("cannot work on an event’s news", "event", l.Event, "error", err)
		sleep(ctx, retry.MinDelay) // the letter may still be due
	}
}

// A draft is one post, made of the first of what a channel has not been told.
type draft struct {
	event   *live.Event
	channel news.Channel
	content string
	told    news.Told // once it has arrived
	more    bool      // some news did not fit
}

func (s *Sender) draft(l store.NewsLetter) (d draft, err error) {
	defer panics.Contain(&err)
	if d.event, err = s.Events.Event(l.Event); err != nil {
		return d, err
	}
	var lines []news.Line
	err = d.event.Read(func(v live.View) {
		if d.channel = v.Discord; d.channel.On() {
			lines = news.Untold(v.Game, v.Results, d.channel, l.Told)
		}
	})
	content, taken := compose(lines)
	d.content, d.told, d.more = content, l.Told.After(lines[:taken]), taken < len(lines)
	return d, err
}

// deliver sends one post, or else closes the letter.
func (s *Sender) deliver(ctx context.Context, l store.NewsLetter) error {
	d, err := s.draft(l)
	switch now := s.Store.Now(); {
	case err != nil: // an event that cannot be read must not stay first in line
		l.Tries++
		return errors.Join(err, s.hold(ctx, l, retry.Delay(l.Tries-1)))
	case d.content == "":
		return errors.Join(s.Store.CloseNews(ctx, l, now.Add(gap/2)), d.noteIdle(l.Told))
	}
	// Nothing goes unless the outbox can be written, or a full disk would send it again and again.
	if claimed, err := s.Store.HoldNews(ctx, &l, s.Store.Now().Add(leaseTime)); !claimed {
		return err
	}
	a, err := s.Client.post(ctx, d.channel.Webhook, d.content)
	stopping := ctx.Err() != nil
	// What was sent must be marked so, even while the server is stopping.
	ctx = context.WithoutCancel(ctx)
	if err != nil && stopping {
		return s.hold(ctx, l, 0)
	}
	return s.settle(ctx, l, d, a, err)
}

// settle acts on Discord's answer, or on the failure to get one.
func (s *Sender) settle(ctx context.Context, l store.NewsLetter, d draft, a answer, failure error) error {
	trouble := a.trouble()
	if trouble != "" {
		failure = cmp.Or(failure, fmt.Errorf("status %d, code %d", a.status, a.code))
		s.Log.Warn("a post to Discord did not arrive", "event", l.Event, "error", failure)
	}
	if s.OnAttempt != nil {
		s.OnAttempt(failure)
	}
	if a.global {
		s.heldUntil.Store(s.Store.Now().Add(a.wait).UnixMilli() + 1)
	}
	switch {
	case trouble.Stops():
		return d.note(0, trouble)
	case a.status == http.StatusTooManyRequests && a.wait > 0:
		return s.hold(ctx, l, a.wait)
	case trouble == news.Unreachable && l.Tries >= retry.MaxTries:
		return d.note(0, news.Expired)
	case trouble == news.Unreachable:
		l.Tries++
		err := s.hold(ctx, l, max(a.wait, retry.Delay(l.Tries-1)))
		if l.Tries > quietTries {
			err = errors.Join(err, d.note(d.channel.Tested, trouble))
		}
		return err
	case !d.more:
		a.wait = max(a.wait, gap)
	}
	// A refused message is passed over, since it would only be refused again.
	l.Told, l.Tries = d.told, 0
	return errors.Join(s.hold(ctx, l, a.wait), d.note(d.told.Tests, trouble))
}

// hold rounds up to the outbox's milliseconds, so that no wait is cut short.
func (s *Sender) hold(ctx context.Context, l store.NewsLetter, wait time.Duration) error {
	_, err := s.Store.HoldNews(ctx, &l, s.Store.Now().Add(wait+time.Millisecond))
	return err
}

// note tells the host how posting is going, if that has changed.
func (d draft) note(tested int, trouble news.Trouble) error {
	if d.channel.Tested == tested && d.channel.Trouble == trouble {
		return nil
	}
	_, err := d.event.Do(event.Server, "", event.NoteDiscord{Webhook: d.channel.Webhook, Tested: tested, Trouble: trouble})
	return err
}

// noteIdle takes back the word that something is waiting to go: it was undone, or a crash lost the note that it went.
func (d draft) noteIdle(told news.Told) error {
	if d.channel.Trouble != news.Unreachable && !d.channel.Testing() {
		return nil
	}
	return d.note(told.Tests, "")
}
