package shared

import (
	"cmp"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/server/web/ui"
)

type mailView struct {
	*ui.Basics
	guests.Contact
	id           record.ID
	offered      bool // the reader may ask for e-mail
	unsent       string
	shownAddress string
}

// MailCard lets a player ask for e-mail, or stop it. The host sees only what could not be sent.
func MailCard(c *ui.Context, g *guests.Guest) templ.Component {
	if !c.Live.Mails() {
		return templ.NopComponent
	}
	v := &mailView{Basics: c.Basics, Contact: g.Contact, id: g.ID, offered: c.ByPost && c.IsMine(g.ID) && !c.Finished, shownAddress: EmailOf(c, g)}
	if g.MailFailed() {
		v.unsent = Unsent(c, g)
	}
	return v.html()
}

func (v *mailView) address() string { return cmp.Or(v.shownAddress, "the address that we have") }

// EmailOf returns a guest's address, if this browser may see it.
func EmailOf(c *ui.Context, g *guests.Guest) string {
	return string(c.AddressFor(c.CallerAs(c.As(g.ID)), g))
}

// unsentWords says why a mail has not gone, to its reader and to the host.
var unsentWords = map[guests.UnsentCause]struct{ why, guest, host string }{
	guests.MailServerFailed: {
		"This site is having trouble sending e-mail, and keeps trying.",
		"Until it comes, please look in here for your turns.", "If it lasts, tell whoever runs this site.",
	},
	guests.ServerLimit: {
		"This site has sent all that it may today, so it will go tomorrow.",
		"Until it comes, please look in here for your turns.", "",
	},
	guests.AddressRefused: {
		"The address was refused.",
		"Please check its spelling, or give another.", "Ask them to check it on their own page.",
	},
	guests.MessageRefused: {
		"The mail server would not take that message.",
		"Please try again, or give another address.", "If it happens again, tell whoever runs this site.",
	},
	guests.AddressLimit: {
		"That address has had as many as we send in one day.",
		"Please try again tomorrow, or give another address.", "They can try again tomorrow.",
	},
	guests.Expired: {
		"It was held up for too long, so we stopped trying.",
		"Please try again.", "If it happens again, tell whoever runs this site.",
	},
}

// Unsent says what could not be sent to a guest, why, and what the reader can do.
func Unsent(c *ui.Context, g *guests.Guest) string {
	words := unsentWords[g.Unsent.Cause]
	advice := words.host
	if c.IsMine(g.ID) {
		advice = words.guest
	}
	return "We couldn’t send the e-mail “" + g.Unsent.Subject + "”. " + words.why + " " + advice
}

// Unmailed returns the guests whose latest mail did not go.
func Unmailed(c *ui.Context) (ids []record.ID) {
	if !c.Live.Mails() {
		return nil
	}
	for _, g := range c.Guests.All {
		if g.MailFailed() {
			ids = append(ids, g.ID)
		}
	}
	return ids
}

// NamesOrCount names up to three people, and counts any more.
func NamesOrCount(c *ui.Context, ids []record.ID) string {
	if len(ids) > 3 {
		return rules.Count(len(ids), "person")
	}
	return c.Names(ids...)
}
