package club

import (
	"fmt"
	"slices"
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

func init() {
	register([]Role{Member}, "Mails the sender a request to confirm their address.", Subscribe.run)
	register(anyone, "Mails one of a night's messages to those who have confirmed an address.", Send.run)
	register(server, "Starts or stops someone's e-mail, for whoever holds the proof from one.", SetMail.run)
	register(server, "Moves a letter to another time, or takes it out of the outbox.", MoveLetter.run)
}

// Confirm is the Topic of the request to confirm an address.
const Confirm Topic = "confirm"

// maxAsks is how often a confirmation is sent with no answer, so that the form cannot be used to pester a stranger.
const maxAsks = 5

// A Letter is one mail that is still to be sent. It holds no text or address: it is written when it goes.
type Letter struct {
	Person PersonID  `json:"person"`
	Topic  Topic     `json:"topic"`
	Night  NightID   `json:"night,omitzero"`
	Due    time.Time `json:"due"`
	Tries  int       `json:"tries,omitzero"`
}

// Subscribe asks for the club's messages by e-mail.
type Subscribe struct {
	Email string `json:"email" doc:"Empty stops the e-mail, and keeps the address."`
}

// Send mails a message. The same words go only once.
type Send struct {
	Night NightID `json:"night"`
	Topic Topic   `json:"topic" enum:"invitation,reminder,subs,results"`
}

// SetMail starts or stops someone's e-mail.
type SetMail struct {
	Person PersonID
	Proof  access.Token
	On     bool
}

// MoveLetter is refused if the letter has changed since it was read, so only one server can claim it.
type MoveLetter struct {
	Letter
	To     time.Time // if zero, it is done with
	Failed bool      // it counts as a try
	Unsent *string   // what to tell its reader of why it has not gone
}

func (Subscribe) Type() record.Type  { return "subscribe" }
func (Send) Type() record.Type       { return "send" }
func (SetMail) Type() record.Type    { return "set-mail" }
func (MoveLetter) Type() record.Type { return "move-letter" }

func errNoMail() error { return refusal.NoMail.Say("This server does not send e-mail.") }

func (c Subscribe) run(t *Tx) error {
	p := t.Person(t.by.Person)
	if c.Email == "" {
		p.Mail = ""
		return nil
	}
	address, err := guests.ReadEmail(c.Email)
	switch {
	case err != nil:
		return err
	case !t.env.Mails:
		return errNoMail()
	case p.Mail == guests.Subscribed && address.Is(p.Email):
		return nil
	case p.Asks >= maxAsks:
		return refusal.NoMail.Say("We have sent %d requests to confirm, which is the most. Please look for one in your junk mail.", maxAsks)
	}
	p.Email, p.Mail, p.Unsent, p.Asks = address, guests.Asked, "", p.Asks+1
	t.post(Letter{Person: p.ID, Topic: Confirm})
	return nil
}

// post replaces any letter on that topic that has not gone.
func (t *Tx) post(l Letter) {
	l.Due = t.env.Now.UTC().Truncate(time.Millisecond)
	t.Outbox = append(slices.DeleteFunc(t.Outbox, func(old Letter) bool { return old.Person == l.Person && old.Topic == l.Topic }), l)
}

// MessageOn returns one of a night's messages, if it is true now.
func (s *State) MessageOn(night NightID, topic Topic) (Message, bool) {
	if n := s.Night(night); n != nil {
		for _, m := range s.Messages(n) {
			if m.Topic == topic {
				return m, true
			}
		}
	}
	return Message{}, false
}

// Readers returns who a message is mailed to.
func (s *State) Readers(m Message) (readers []PersonID) {
	l := s.ListOf(s.Night(m.Night))
	for _, p := range slices.Concat(l.Members, l.Subs) {
		concerned := p.Status == Regular || p.Reply == guests.Yes
		switch m.Topic {
		case NeedSubs:
			concerned = p.Status == Sub && p.Reply == guests.Invited
		case Reminder:
			concerned = concerned && p.Reply != guests.No
		default:
		}
		if concerned && p.Mail == guests.Subscribed {
			readers = append(readers, p.ID)
		}
	}
	return readers
}

// Sent reports whether a message has been mailed in just these words.
func (s *State) Sent(m Message) bool { return s.Night(m.Night).Sent[m.Topic] == digest([]byte(m.Text)) }

func (c Send) run(t *Tx) error {
	n, err := t.night(c.Night)
	m, stillTrue := t.MessageOn(c.Night, c.Topic)
	switch {
	case err != nil:
		return err
	case !t.Runs(t.by, n):
		return errNotHosting()
	case !stillTrue:
		return refusal.Stale.Say("That message is no longer true. Please look again.")
	case t.Sent(m):
		return nil
	}
	if n.Sent == nil {
		n.Sent = map[Topic]string{}
	}
	n.Sent[m.Topic] = digest([]byte(m.Text))
	for _, id := range t.Readers(m) {
		if t.env.Mails {
			t.post(Letter{Person: id, Topic: m.Topic, Night: n.ID})
		}
	}
	return nil
}

// MailProof shows that its holder has read a mail to someone's present address.
func (s *State) MailProof(p *Person) access.Token {
	return s.Key.Derive(fmt.Sprint("mail ", p.ID, " ", p.Email, " ", p.Cancels))
}

// Proven returns the person whom a proof from a mail is for.
func (s *State) Proven(id PersonID, proof access.Token) (*Person, error) {
	// The mail may have gone to an entry that has been merged since.
	if entry, p := s.byID[id], s.Person(id); p != nil && p.Email.Is(entry.Email) && s.MailProof(entry).Hash() == proof.Hash() {
		return p, nil
	}
	return nil, refusal.NotFound.Say("This link is for an address that we no longer have, so no more e-mail will go to it.")
}

func (c SetMail) run(t *Tx) error {
	p, err := t.Proven(c.Person, c.Proof)
	if err != nil {
		return err
	}
	if p.Mail, p.Unsent = "", ""; c.On {
		p.Mail, p.Asks = guests.Subscribed, 0
	}
	return nil
}

func (c MoveLetter) run(t *Tx) error {
	i := slices.IndexFunc(t.Outbox, func(l Letter) bool { return l.Person == c.Person && l.Topic == c.Topic && l.Due.Equal(c.Due) })
	if i < 0 {
		return refusal.Stale.Say("That letter has been replaced, or another server has it.")
	}
	if p := t.Person(c.Person); p != nil {
		set(&p.Unsent, c.Unsent)
	}
	if t.Outbox[i].Due = c.To.UTC(); c.Failed {
		t.Outbox[i].Tries++
	}
	if c.To.IsZero() {
		t.Outbox = slices.Delete(t.Outbox, i, i+1)
	}
	return nil
}

// NextLetter returns the letter that is due soonest. It reports false if the outbox is empty.
func (d *Details) NextLetter() (Letter, bool) {
	if len(d.Outbox) == 0 {
		return Letter{}, false
	}
	return slices.MinFunc(d.Outbox, func(a, b Letter) int { return a.Due.Compare(b.Due) }), true
}
