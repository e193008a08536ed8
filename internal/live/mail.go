package live

import (
	"strconv"
	"sync"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/notice"
	"bunco/internal/refusal"
	"bunco/internal/store"
)

// maxAsks is how often one guest can have a confirmation sent, so that the form
// cannot be used to pester a stranger.
const maxAsks = 5

// Mails reports whether this server can send e-mail.
func (v View) Mails() bool { return v.event.service.posted != nil }

// Subscribe asks for e-mail about the game. Nothing but the request to confirm
// goes to the address until its owner has.
type Subscribe struct {
	Email string      `json:"email" doc:"Empty stops the e-mail, and forgets the address."`
	Zone  guests.Zone `json:"zone,omitzero" doc:"For the times in each mail, such as America/Toronto."`
}

func (Subscribe) Type() record.Type { return "subscribe" }

func (a Subscribe) run(t *tx, by Caller) error {
	if by.Role != access.Player {
		return refusal.NotYours.Say("Only a player can ask for their own e-mail.")
	}
	if a.Email == "" {
		return Forget{by.Player}.run(t, by)
	}
	g := *t.guests.Get(by.Player)
	email, err := guests.ReadEmail(a.Email)
	switch {
	case err != nil:
		return err
	case !t.mails:
		return errNoMail()
	case g.Mail == guests.Subscribed && g.Email.Is(email):
		// Asking again is how to see whether mail now gets through.
		if g.MailFailed() {
			t.postLink(g.ID)
		}
		return nil
	case g.Asks >= maxAsks:
		return refusal.NoMail.Say("You have asked for e-mail %d times in this event, which is the most.", maxAsks)
	}
	g.Asks++
	g.Contact = guests.Contact{Email: email, Mail: guests.Asked, Zone: guests.Zone(a.Zone.Location().String())}
	t.putGuest(g)
	t.post(g.ID, notice.Notice{Kind: notice.Confirm, About: strconv.Itoa(g.Asks), Due: t.env.Now})
	return nil
}

func errNoMail() error { return refusal.NoMail.Say("This server does not send e-mail.") }

// MailProof shows that its holder has read a mail to a guest's present address.
func (v View) MailProof(g *guests.Guest) access.Token { return v.data.mailProof(g) }

func (d *data) mailProof(g *guests.Guest) access.Token {
	return d.row.MailKey.Derive(string(g.ID) + " " + string(g.Email))
}

// Proven returns the guest whom a proof from a mail is for.
func (v View) Proven(id record.ID, proof access.Token) (*guests.Guest, error) {
	return v.data.proven(id, proof)
}

func (d *data) proven(id record.ID, proof access.Token) (*guests.Guest, error) {
	if g := d.guests.Get(id); g != nil && g.Email != "" && d.mailProof(g).Hash() == proof.Hash() {
		return g, nil
	}
	return nil, refusal.NotFound.Say("This link is for an address that we no longer have, so no more e-mail will go to it.")
}

// SetMail starts or stops a guest's e-mail, for whoever holds the proof from one.
func (e *Event) SetMail(id record.ID, proof access.Token, on bool) error {
	return e.write(func(t *tx) error {
		proven, err := t.proven(id, proof)
		if err != nil {
			return err
		}
		g := *proven
		g.Mail, g.Unsent = "", guests.Unsent{}
		if on {
			g.Mail = guests.Subscribed
		}
		t.putContact(g)
		return nil
	})
}

// NoteUnsent saves how a mail went, unless the guest's contact has changed since it was written.
func (e *Event) NoteUnsent(to guests.Guest, unsent guests.Unsent) error {
	if to.Unsent == unsent {
		return nil
	}
	return e.write(func(t *tx) error {
		if now := t.guests.Get(to.ID); now != nil && now.Contact == to.Contact && now.Asks == to.Asks {
			g := *now
			g.Unsent = unsent
			t.putContact(g)
		}
		return nil
	})
}

// putContact wakes the guest's table too, since a seated player's page does not follow the guest list.
func (t *tx) putContact(g guests.Guest) {
	t.putGuest(g)
	t.play.Tables = append(t.play.Tables, t.tablesOf(g.ID)...)
}

// contactsChanged is putContact's tables, for a change that another server made.
func (d *data) contactsChanged(before *guests.List) (tables []int) {
	for _, old := range before.All {
		if g := d.guests.Get(old.ID); g != nil && g.Contact != old.Contact {
			tables = append(tables, d.tablesOf(g.ID)...)
		}
	}
	return tables
}

func (d *data) tablesOf(id record.ID) []int {
	if table := d.game.TableNumberOf(id); table != 0 {
		return []int{table}
	}
	return nil
}

// MailLinks sends their links again to those who have confirmed an address. It
// does not say whether there are any.
func (e *Event) MailLinks(typed string) error {
	email, err := guests.ReadEmail(typed)
	if err != nil {
		return err
	}
	return e.write(func(t *tx) error {
		if !t.mails {
			return errNoMail()
		}
		for _, g := range t.guests.All {
			if g.Mail == guests.Subscribed && g.Email.Is(email) {
				t.postLink(g.ID)
			}
		}
		return nil
	})
}

// LinkForMail makes a token work for a mail to a guest, if the address is still theirs.
func (e *Event) LinkForMail(to guests.Guest, token access.Token) error {
	return e.write(func(t *tx) error {
		if g := t.guests.Get(to.ID); g == nil || g.Mail != guests.Subscribed || g.Email != to.Email {
			return refusal.NoMail.Say("That guest no longer gets e-mail at that address.")
		}
		if _, granted := t.grants[token.Hash()]; !granted {
			t.grant(token, access.AsPlayer(to.ID))
		}
		return nil
	})
}

// postLink counts asking again within the same quarter of an hour as the same request.
func (t *tx) postLink(to record.ID) {
	t.post(to, notice.Notice{Kind: notice.Link, About: t.env.Now.Truncate(15 * time.Minute).Format(time.RFC3339), Due: t.env.Now})
}

func (t *tx) post(to record.ID, n notice.Notice) {
	t.change.Letters = append(t.change.Letters, store.Letter{Guest: to, Kind: n.Kind, About: n.About, Due: n.Due})
}

// fillOutbox saves, with the changes themselves, what they give people to be told.
func (t *tx) fillOutbox() {
	if !t.mails {
		return
	}
	results := sync.OnceValue(t.game.Results)
	tell := func(g *guests.Guest) {
		if g != nil && g.Mail == guests.Subscribed {
			for _, n := range notice.For(t.game, results, g, t.env.Now) {
				t.post(g.ID, n)
			}
		}
	}
	if t.play.Room {
		for _, g := range t.guests.All {
			tell(g)
		}
		return
	}
	for _, g := range t.change.Guests {
		tell(t.guests.Get(g.ID))
	}
	if t.game.Phase() == game.Playing {
		for _, n := range t.play.Tables {
			if table := t.game.Current().Table(n); table != nil {
				for _, id := range table.Seats {
					tell(t.guests.Get(id))
				}
			}
		}
	}
}
