package event

import (
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/notice"
	"bunco/internal/refusal"
)

func init() {
	register(Spec{Who: server, Doc: "Saves how a mail went.", Final: true}, NoteUnsent.run)
	register(Spec{Who: server, Doc: "Makes the link in a mail work.", Final: true}, GrantMailLink.run)
}

// A Letter is one row of the outbox: what a guest is to be told about, with no text or address.
type Letter struct {
	Guest record.ID
	Kind  notice.Kind
	About string
	Due   time.Time
	Tries int
}

// NoteUnsent saves how a mail went, unless the guest's contact has changed since it was written.
type NoteUnsent struct {
	To     guests.Guest
	Unsent guests.Unsent
}

// GrantMailLink makes a token work for a mail to a guest, if the address is still theirs.
type GrantMailLink struct {
	To    guests.Guest
	Token access.Token
}

func (NoteUnsent) Type() record.Type    { return "note-unsent" }
func (GrantMailLink) Type() record.Type { return "grant-mail-link" }

func (c NoteUnsent) run(t *Tx) error {
	if now := t.Guests.Get(c.To.ID); now != nil && now.Contact == c.To.Contact && now.Asks == c.To.Asks {
		g := *now
		g.Unsent = c.Unsent
		t.putGuest(g)
		t.wakeTableOf(g.ID)
	}
	return nil
}

func (c GrantMailLink) run(t *Tx) error {
	g := t.Guests.Get(c.To.ID)
	if g == nil || g.Mail != guests.Subscribed && !g.LinkMailed() || g.Email != c.To.Email {
		return refusal.NoMail.Say("That guest no longer gets e-mail at that address.")
	}
	who := access.AsPlayer(g.ID)
	if g.Claim != "" {
		who = claimant(g.Claim) // the address is no more believed than whoever gave it
	}
	if !t.grants.Has(c.Token.Hash()) {
		t.grant(c.Token, who)
	}
	return nil
}

// contactsChanged returns the tables of those whose contact another server has changed.
func (s *State) contactsChanged(saved []guests.Guest) (tables []int) {
	for _, g := range saved {
		if old := s.Guests.Get(g.ID); old != nil && g.Contact != old.Contact {
			tables = append(tables, s.tablesOf(g.ID)...)
		}
	}
	return tables
}

// postLink counts asking again within the same quarter of an hour as the same request.
func (t *Tx) postLink(to record.ID) {
	t.post(to, notice.Notice{Kind: notice.Link, About: t.env.Now.Truncate(15 * time.Minute).Format(time.RFC3339), Due: t.env.Now})
}

func (t *Tx) post(to record.ID, n notice.Notice) {
	t.change.Letters = append(t.change.Letters, Letter{Guest: to, Kind: n.Kind, About: n.About, Due: n.Due})
}

// fillOutbox saves, with the changes themselves, what they give people to be told.
func (t *Tx) fillOutbox() {
	if !t.env.Mails {
		return
	}
	tell := func(g *guests.Guest) {
		if g != nil && g.Mail == guests.Subscribed {
			for _, n := range notice.For(t.Game, t.Results, g, t.env.Now) {
				t.post(g.ID, n)
			}
		}
	}
	if t.change.Play.Room {
		for _, g := range t.Guests.All {
			tell(g)
		}
		return
	}
	for _, g := range t.change.Guests {
		tell(t.Guests.Get(g.ID))
	}
	if t.Game.Phase() == game.Playing {
		for _, n := range t.change.Play.Tables {
			if table := t.Game.Current().Table(n); table != nil {
				for _, id := range table.Seats {
					tell(t.Guests.Get(id))
				}
			}
		}
	}
}
