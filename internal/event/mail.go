package event

import (
	"reflect"
	"slices"
	"strconv"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/notice"
	"bunco/internal/refusal"
)

func init() {
	register(Spec{Who: Who{access.Player}, Doc: "Mails the sender a request to confirm their address."}, Subscribe.run)
	register(Spec{Who: visitor, Doc: "Starts or stops a guest's e-mail.", Final: true}, SetMail.run)
	register(Spec{Who: visitor, Doc: "Mails their links again to those who have confirmed an address."}, MailLinks.run)
	register(Spec{Who: hostOrPlayer, Doc: "Erases a guest's address."}, Forget.run)
}

// maxAsks is how often one guest can have a confirmation sent, so that the form
// cannot be used to pester a stranger.
const maxAsks = 5

// Subscribe asks for e-mail about the game. Nothing but the request to confirm
// goes to the address until its owner has.
type Subscribe struct {
	Email string      `json:"email" doc:"Empty stops the e-mail, and forgets the address."`
	Zone  guests.Zone `json:"zone,omitzero" doc:"For the times in each mail, such as America/Toronto."`
}

func (Subscribe) Type() record.Type { return "subscribe" }

func (c Subscribe) run(t *Tx) error {
	if c.Email == "" {
		return Forget{t.by.Player}.run(t)
	}
	g := *t.Guests.Get(t.by.Player)
	asks := &g.Asks
	if g.Claims = slices.Clone(g.Claims); t.senderClaim != "" {
		asks = &g.FindClaim(t.senderClaim).Asks
	}
	email, err := guests.ReadEmail(c.Email)
	switch {
	case err != nil:
		return err
	case !t.env.Mails:
		return errNoMail()
	case g.Mail == guests.Subscribed && g.Email.Is(email):
		// Asking again is how to see whether mail now gets through.
		if g.MailFailed() {
			t.postLink(g.ID)
		}
		return nil
	case !t.ownsAddress(g) && !g.Email.Is(email):
		return errUnconfirmed("change your address")
	case *asks >= maxAsks:
		return refusal.NoMail.Say("You have asked for e-mail %d times in this event, which is the most.", maxAsks)
	}
	*asks++
	if t.ownsAddress(g) {
		g.Contact = guests.Contact{Email: email, Claim: t.senderClaim}
	}
	g.Mail, g.Zone, g.Unsent = guests.Asked, guests.Zone(c.Zone.Location().String()), guests.Unsent{}
	t.putGuest(g)
	t.post(g.ID, notice.Notice{Kind: notice.Confirm, About: strconv.Itoa(*asks) + string(t.senderClaim), Due: t.env.Now})
	return nil
}

func errNoMail() error { return refusal.NoMail.Say("This server does not send e-mail.") }

// MailProof shows that its holder has read a mail to a guest's present address.
func (s *State) MailProof(g *guests.Guest) access.Token {
	return s.MailKey.Derive(string(g.ID) + " " + string(g.Email))
}

// Proven returns the guest whom a proof from a mail is for.
func (s *State) Proven(id record.ID, proof access.Token) (*guests.Guest, error) {
	// The mail may have gone to an entry that has been merged since.
	if g := s.Guests.Current(id); g != nil && g.Email != "" && s.MailProof(&guests.Guest{ID: id, Contact: g.Contact}).Hash() == proof.Hash() {
		return g, nil
	}
	return nil, refusal.NotFound.Say("This link is for an address that we no longer have, so no more e-mail will go to it.")
}

// SetMail starts or stops a guest's e-mail, for whoever holds the proof from one.
type SetMail struct {
	Player record.ID    `json:"player"`
	Proof  access.Token `json:"proof" doc:"From the link in a mail."`
	On     bool         `json:"on,omitzero"`
}

func (SetMail) Type() record.Type { return "set-mail" }

func (c SetMail) run(t *Tx) error {
	proven, err := t.Proven(c.Player, c.Proof)
	if err != nil {
		return err
	}
	g := *proven
	g.Mail, g.Unsent = "", guests.Unsent{}
	if c.On {
		g.Mail = guests.Subscribed
	}
	t.putGuest(g)
	t.wakeTableOf(g.ID)
	return nil
}

// MailLinks sends their links again to those who have confirmed an address. It
// does not say whether there are any.
type MailLinks struct {
	Email string `json:"email"`
}

func (MailLinks) Type() record.Type { return "mail-links" }

func (c MailLinks) run(t *Tx) error {
	email, err := guests.ReadEmail(c.Email)
	switch {
	case err != nil:
		return err
	case !t.env.Mails:
		return errNoMail()
	}
	for _, g := range t.Guests.All {
		if g.Mail == guests.Subscribed && g.Email.Is(email) {
			t.postLink(g.ID)
		}
	}
	return nil
}

// Forget erases a guest's contact details, for good.
type Forget struct {
	Player record.ID `json:"player"`
}

func (Forget) Type() record.Type { return "forget" }

func (c Forget) run(t *Tx) error {
	g, err := t.ownGuest(c.Player)
	switch erased := g.WithoutAddress(); {
	case err != nil:
		return err
	case !t.ownsAddress(g):
		return errUnconfirmed("delete that address")
	case t.senderClaim != "":
		g.Contact, t.change.Scrub = guests.Contact{}, t.change.Scrub || g.Email != ""
		t.putGuest(g)
	case !reflect.DeepEqual(erased, g): // a needless scrub would hold up every event
		t.change.Scrub = true
		t.putGuest(erased)
	}
	return nil
}
