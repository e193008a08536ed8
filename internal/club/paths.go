package club

import (
	"strings"

	"bunco/internal/event/access"
)

// Path returns the address of one of a club's pages.
func Path(id ID, parts ...string) string {
	return strings.Join(append([]string{"/c", string(id)}, parts...), "/")
}

// LinkPath is the part of someone's link that follows the site's address.
func LinkPath(id ID, token access.Token) string { return Path(id, "go", string(token)) }

// MailPath is where a mail's reader confirms their address, or stops the mail.
func (s *State) MailPath(p *Person, what string) string {
	return Path(s.ID, "mail", string(p.ID), string(s.MailProof(p)), what)
}

// FeedPath is the address of a caller's calendar.
func (s *State) FeedPath(by Caller) string {
	return Path(s.ID, "calendar", string(s.FeedToken(by)), "bunco.ics")
}
