package email

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/notice"
	"bunco/internal/live"
	"bunco/internal/store"
	"bunco/internal/text/names"
)

// A draft is one mail, made of those of a guest's letters that are still true.
type draft struct {
	event     *live.Event
	guest     guests.Guest
	title     string
	proof     access.Token
	notices   []notice.Notice
	letters   []event.Letter // those that the notices answer; after an error, all that are due
	dropped   bool           // some were no longer true
	notBefore time.Time
}

// draft gathers all that can go in one mail, and drops the letters that are no longer true.
func (s *Sender) draft(ctx context.Context, to store.Addressee, now time.Time) (d draft, err error) {
	letters, last, err := s.Store.Letters(ctx, to, now)
	if err != nil {
		return d, err
	}
	var dropErr error
	if d.event, err = s.Events.Event(to.Event); err == nil {
		err = d.event.Read(func(v live.View) {
			// Under the event's lock, so that none can come true again before it is dropped.
			for _, l := range d.fill(v, to, letters, last, now) {
				d.dropped = true
				dropErr = errors.Join(dropErr, s.Store.DropLetter(ctx, to, l))
			}
		})
	}
	if err = cmp.Or(err, dropErr); err != nil {
		d.letters = slices.DeleteFunc(letters, func(l event.Letter) bool { return l.Due.After(now) })
	}
	return d, err
}

func (d *draft) fill(v live.View, to store.Addressee, letters []event.Letter, last, now time.Time) (stale []event.Letter) {
	g := v.Guests.Get(to.Guest)
	if g == nil {
		return letters
	}
	d.guest, d.title, d.proof = *g, v.Game.Title, v.MailProof(g)
	stale = slices.Clone(letters)
	for _, n := range slices.Concat(notice.Requested(g), notice.For(v.Game, v.Results, g, now)) {
		i := slices.IndexFunc(stale, func(l event.Letter) bool { return l.Kind == n.Kind && (l.About == n.About || n.Kind.Requested()) })
		if i < 0 {
			continue
		}
		// Letters that are nearly due are included, or notice.Gap would delay them. A reminder is never sent early.
		// A request to confirm holds no link, so it goes alone.
		alone := len(d.notices) > 0 && d.notices[0].Kind == notice.Confirm
		if !alone && (n.Kind != notice.Reminder || !stale[i].Due.After(now)) {
			d.notices, d.letters = append(d.notices, n), append(d.letters, stale[i])
		}
		stale = slices.Delete(stale, i, i+1)
	}
	if len(d.letters) > 0 {
		d.notBefore = slices.MinFunc(d.letters, func(a, b event.Letter) int { return a.Due.Compare(b.Due) }).Due
		if earliest := last.Add(notice.Gap(&v.Game.Rules)); !d.notices[0].Kind.Requested() && earliest.After(d.notBefore) {
			d.notBefore = earliest
		}
	}
	return stale
}

// onlyRequested reports whether the mail has no news of the game.
func (d draft) onlyRequested() bool {
	return !slices.ContainsFunc(d.notices, func(n notice.Notice) bool { return !n.Kind.Requested() })
}

// noteUnsent tells the guest and the host why the mail has not gone.
func (d draft) noteUnsent(cause guests.UnsentCause) error {
	return d.saveUnsent(guests.Unsent{Subject: d.notices[0].Subject, Cause: cause})
}

// noteExpired marks a mail that was to be retried as expired, once all its letters are dropped.
func (d draft) noteExpired() error {
	if !d.dropped || !d.guest.Unsent.Cause.Pending() {
		return nil
	}
	return d.saveUnsent(guests.Unsent{Subject: d.guest.Unsent.Subject, Cause: guests.Expired})
}

func (s *Sender) send(ctx context.Context, d draft) error {
	m := envelope{
		To: d.guest.Email, Subject: names.OneLine(d.notices[0].Subject + ": " + d.title),
		Unsubscribe: s.Site + access.MailPath(d.event.ID, d.guest.ID, d.proof, "stop"),
	}
	kind := d.notices[0].Kind
	send := func() error {
		return s.attempt(ctx, m, func() (string, error) {
			if kind == notice.Confirm {
				return s.confirmationBody(d), nil
			}
			return s.noticesBody(d, m.Unsubscribe)
		})
	}
	if d.onlyRequested() { // the quota never holds back notices about the game
		return s.quota.use(kind, m.To, send)
	}
	return send()
}

// confirmationBody has no link to play with, since the mail may reach a stranger.
func (s *Sender) confirmationBody(d draft) string {
	return askToConfirm("game", d.title, s.Site+access.MailPath(d.event.ID, d.guest.ID, d.proof, "confirm"))
}

func askToConfirm(kind, name, link string) string {
	return fmt.Sprintf("Someone asked for e-mail about the Bunco %s “%s” to come to this address.\n\n"+
		"If that was you, please confirm it here:\n%s\n\nIf not, do nothing, and you will hear no more.\n", kind, name, link)
}

// tokenFor returns the same token at each attempt, or days of retries would use up the guest's links.
func (s *Sender) tokenFor(d draft) access.Token {
	return s.secret.Derive(fmt.Sprintln(d.event.ID, d.guest.ID, d.guest.Email, d.guest.Asks, d.letters[0].Kind, d.letters[0].About))
}

func (s *Sender) noticesBody(d draft, unsubscribe string) (string, error) {
	token := s.tokenFor(d)
	if _, err := d.event.Do(event.Server, "", event.GrantMailLink{To: d.guest, Token: token}); err != nil {
		return "", err
	}
	var body strings.Builder
	fmt.Fprintf(&body, "Hello %s,\n\n", d.guest.Name)
	for i, n := range d.notices {
		if n.Kind != notice.Turn || i == 0 || d.notices[i-1].Kind != notice.Reminder { // which has said it already
			body.WriteString(n.Text + "\n\n")
		}
	}
	fmt.Fprintf(&body, "Go to the game:\n%s\n\nThat link plays as you, so please don’t pass this on.\n\nTo stop these e-mails:\n%s\n",
		s.Site+access.LinkPath(d.event.ID, token), unsubscribe)
	return body.String(), nil
}

// saveUnsent saves the result of the latest mail, if it has changed.
func (d *draft) saveUnsent(unsent guests.Unsent) error {
	if d.guest.Unsent == unsent {
		return nil
	}
	_, err := d.event.Do(event.Server, "", event.NoteUnsent{To: d.guest, Unsent: unsent})
	return err
}
