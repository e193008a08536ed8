package mail

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"bunco/internal/access"
	"bunco/internal/guests"
	"bunco/internal/live"
	"bunco/internal/names"
	"bunco/internal/notify"
	"bunco/internal/store"
)

// A draft is what is still worth saying of some letters.
type draft struct {
	event     *live.Event
	guest     guests.Guest
	title     string
	proof     access.Token
	notices   []notify.Notice
	notBefore time.Time
}

func (p Postman) draft(to store.Addressee, letters []store.Letter, last time.Time) (d draft, err error) {
	if d.event, err = p.Events.Event(to.Event); err != nil {
		return d, err
	}
	has := func(kind notify.Kind) bool {
		return slices.ContainsFunc(letters, func(l store.Letter) bool { return l.Kind == kind })
	}
	err = d.event.Read(func(v live.View) {
		g := v.Guests.Get(to.Guest)
		if g == nil {
			return
		}
		d.guest, d.title, d.proof = *g, v.Game.Title, v.MailProof(g)
		for _, n := range notify.For(v.Game, v.Results, g, time.Now()) {
			due := slices.ContainsFunc(letters, func(l store.Letter) bool { return l.Kind == n.Kind && l.About == n.About })
			if due && (n.Kind != notify.Turn || len(d.notices) == 0) { // a reminder says it already
				d.notices = append(d.notices, n)
			}
		}
		// What someone has just asked for goes at once.
		switch {
		case g.Mail == guests.Asked && has(notify.Confirm):
			d.notices = []notify.Notice{{Kind: notify.Confirm, Subject: "Please confirm your address"}}
		case g.Mail == guests.Subscribed && has(notify.Link):
			d.notices = slices.Insert(d.notices, 0, notify.Notice{Kind: notify.Link, Subject: "Your link", Text: "Here is your link again."})
		default:
			d.notBefore = last.Add(notify.Gap(&v.Game.Rules))
		}
	})
	return d, err
}

func (p Postman) send(ctx context.Context, d draft) error {
	m := Mail{
		To: d.guest.Email, Subject: names.OneLine(d.notices[0].Subject + ": " + d.title),
		Unsubscribe: p.Site + access.MailPath(d.event.ID, d.guest.ID, d.proof, "stop"),
	}
	if d.notices[0].Kind == notify.Confirm {
		// This may reach a stranger, so it holds no link to play with.
		m.Body = fmt.Sprintf("Someone asked for e-mail about the Bunco game “%s” to come to this address.\n\n"+
			"If that was you, please confirm it here:\n%s\n\nIf not, do nothing, and you will hear no more.\n",
			d.title, p.Site+access.MailPath(d.event.ID, d.guest.ID, d.proof, "confirm"))
		return p.Sender.Send(ctx, m)
	}
	token, err := d.event.LinkForMail(d.guest.ID)
	if err != nil {
		return err
	}
	var body strings.Builder
	fmt.Fprintf(&body, "Hello %s,\n\n", d.guest.Name)
	for _, n := range d.notices {
		body.WriteString(n.Text + "\n\n")
	}
	fmt.Fprintf(&body, "Go to the game:\n%s\n\nThat link plays as you, so please don’t pass this on.\n\nTo stop these e-mails:\n%s\n",
		p.Site+access.LinkPath(d.event.ID, token), m.Unsubscribe)
	m.Body = body.String()
	return p.Sender.Send(ctx, m)
}
