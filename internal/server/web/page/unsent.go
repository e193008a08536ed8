package page

import (
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
)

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

// unsent says what could not be sent to a guest, why, and what the reader can do.
func (s Scene) unsent(g *guests.Guest) string {
	words := unsentWords[g.Unsent.Cause]
	advice := words.host
	if s.isMine(g.ID) {
		advice = words.guest
	}
	return "We couldn’t send the e-mail “" + g.Unsent.Subject + "”. " + words.why + " " + advice
}

// unmailed returns the guests whose latest mail did not go.
func (s Scene) unmailed() (ids []record.ID) {
	if !s.Mails() {
		return nil
	}
	for _, g := range s.Guests.All {
		if g.MailFailed() {
			ids = append(ids, g.ID)
		}
	}
	return ids
}

func (s Scene) namesOrCount(ids []record.ID) string {
	if len(ids) > 3 {
		return rules.Count(len(ids), "person")
	}
	return s.names(ids...)
}
