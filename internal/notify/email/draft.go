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

// A draft is what is still worth saying of a guest's letters.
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
func (p *Postman) draft(ctx context.Context, to store.Addressee, now time.Time) (d draft, err error) {
	letters, last, err := p.Store.Letters(ctx, to, now)
	if err != nil {
		return d, err
	}
	var dropping error
	if d.event, err = p.Events.Event(to.Event); err == nil {
		err = d.event.Read(func(v live.View) {
			// Under the event's lock, so that none can come true again before it is dropped.
			for _, l := range d.fill(v, to, letters, last, now) {
				d.dropped = true
				dropping = errors.Join(dropping, p.Store.DropLetter(ctx, to, l))
			}
		})
	}
	if err = cmp.Or(err, dropping); err != nil {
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
		// Whatever is nearly due goes along, or the gap would hold it back. A reminder keeps its time.
		if n.Kind != notice.Reminder || !stale[i].Due.After(now) {
			d.notices, d.letters = append(d.notices, n), append(d.letters, stale[i])
		}
		stale = slices.Delete(stale, i, i+1)
	}
	if len(d.letters) > 0 {
		d.notBefore = slices.MinFunc(d.letters, func(a, b event.Letter) int { return a.Due.Compare(b.Due) }).Due
		if rested := last.Add(notice.Gap(&v.Game.Rules)); !d.notices[0].Kind.Requested() && rested.After(d.notBefore) {
			d.notBefore = rested
		}
	}
	return stale
}

// noteUnsent tells the guest and the host why the mail has not gone.
func (d draft) noteUnsent(cause guests.UnsentCause) error {
	return d.saveUnsent(guests.Unsent{Subject: d.notices[0].Subject, Cause: cause})
}

// noteExpired takes back the promise to keep trying, once there is nothing left to try.
func (d draft) noteExpired() error {
	if !d.dropped || !d.guest.Unsent.Cause.Pending() {
		return nil
	}
	return d.saveUnsent(guests.Unsent{Subject: d.guest.Unsent.Subject, Cause: guests.Expired})
}

func (p *Postman) send(ctx context.Context, d draft) error {
	m := envelope{
		To: d.guest.Email, Subject: names.OneLine(d.notices[0].Subject + ": " + d.title),
		Unsubscribe: p.Site + access.MailPath(d.event.ID, d.guest.ID, d.proof, "stop"),
	}
	kind := d.notices[0].Kind
	send := func() error {
		err := p.Sender.send(ctx, m, func() (string, error) {
			if kind == notice.Confirm {
				return p.request(d), nil
			}
			return p.news(d, m.Unsubscribe)
		})
		if p.Tried != nil {
			p.Tried(err)
		}
		return err
	}
	if kind.Requested() && len(d.notices) == 1 { // news goes whether or not a link was asked for
		return p.requested.spend(kind, m.To, send)
	}
	return send()
}

// request may reach a stranger, so it holds no link to play with.
func (p *Postman) request(d draft) string {
	return fmt.Sprintf("Someone asked for e-mail about the Bunco game “%s” to come to this address.\n\n"+
		"If that was you, please confirm it here:\n%s\n\nIf not, do nothing, and you will hear no more.\n",
		d.title, p.Site+access.MailPath(d.event.ID, d.guest.ID, d.proof, "confirm"))
}

// tokenFor is the same at each try of one mail, or days of refusals would use up the guest's links.
func (p *Postman) tokenFor(d draft) access.Token {
	return p.secret.Derive(fmt.Sprintln(d.event.ID, d.guest.ID, d.guest.Email, d.guest.Asks, d.letters[0].Kind, d.letters[0].About))
}

func (p *Postman) news(d draft, unsubscribe string) (string, error) {
	token := p.tokenFor(d)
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
		p.Site+access.LinkPath(d.event.ID, token), unsubscribe)
	return body.String(), nil
}

// saveUnsent saves how the latest mail went, if that is news.
func (d *draft) saveUnsent(unsent guests.Unsent) error {
	if d.guest.Unsent == unsent {
		return nil
	}
	_, err := d.event.Do(event.Server, "", event.NoteUnsent{To: d.guest, Unsent: unsent})
	return err
}
