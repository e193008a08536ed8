package email

import (
	"crypto/rand"
	netmail "net/mail"
	"net/url"
	"strings"
	"unicode"

	gomail "github.com/wneessen/go-mail"
	"golang.org/x/net/idna"

	"bunco/internal/event/guests"
	"bunco/internal/lan"
)

// An envelope is a mail's recipient and headers.
type envelope struct {
	To                   guests.Email
	Subject, Unsubscribe string
}

func (m envelope) message(from *netmail.Address) (*gomail.Msg, error) {
	msg := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	msg.FromMailAddress(from)
	if msg.To(m.recipient()) != nil {
		return nil, permanentError{guests.AddressRefused, "the address cannot be read"}
	}
	msg.Subject(m.Subject)
	msg.SetMessageIDWithValue(rand.Text() + "@" + m.origin(from))
	msg.SetGenHeader("Auto-Submitted", "auto-generated")
	msg.SetGenHeaderPreformatted(gomail.HeaderListUnsubscribe, "<"+m.Unsubscribe+">")
	if strings.HasPrefix(m.Unsubscribe, "https:") { // RFC 8058 allows no other
		msg.SetGenHeader(gomail.HeaderListUnsubscribePost, "List-Unsubscribe=One-Click")
	}
	return msg, nil
}

// recipient has its domain in ASCII, which any mail server takes.
func (m envelope) recipient() string {
	user, _, _ := strings.Cut(string(m.To), "@")
	return user + "@" + domainOf(string(m.To))
}

// origin names this site to the mail server. go-mail would give the computer's
// own name, which is seldom the full domain name that SMTP requires.
func (m envelope) origin(from *netmail.Address) string {
	if site, err := url.Parse(m.Unsubscribe); err == nil && lan.ReachOf(site.Hostname()) == lan.Anywhere {
		return site.Hostname()
	}
	return domainOf(from.Address)
}

func domainOf(address string) string {
	domain := address[strings.LastIndexByte(address, '@')+1:]
	if ascii, err := idna.Lookup.ToASCII(domain); err == nil {
		return ascii
	}
	return domain
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}
