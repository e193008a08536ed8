package guests

import (
	"net/mail"
	"strings"
	"time"
	_ "time/tzdata" // Windows has no zones of its own

	"bunco/internal/event/access"
	"bunco/internal/refusal"
)

// Contact is how to reach a guest. Only that guest and the host ever see it.
type Contact struct {
	Email    Email          `json:"email,omitzero"`
	Mail     MailState      `json:"mail,omitzero"`
	Zone     Zone           `json:"zone,omitzero"`
	FromHost bool           `json:"from_host,omitzero"` // so the guest has not shown that it is theirs
	Claim    access.ClaimID `json:"claim,omitzero"`     // if it was given under a claim
	Unsent   Unsent         `json:"unsent,omitzero"`
}

// An Email is a bare address.
type Email string

// ReadEmail checks an address as it was typed.
func ReadEmail(typed string) (Email, error) {
	const longest = 254
	typed = strings.TrimPrefix(strings.TrimSpace(typed), "mailto:")
	parsed, err := mail.ParseAddress(typed)
	if err != nil || len(parsed.Address) > longest || strings.ContainsAny(parsed.Address, ` "[`) ||
		!strings.Contains(parsed.Address[strings.LastIndexByte(parsed.Address, '@'):], ".") {
		return "", refusal.Malformed.Say("“%.60s” is not an e-mail address. One looks like ann@example.org.", typed)
	}
	return Email(parsed.Address), nil
}

// Is reports whether two addresses are the same, capitals aside.
func (e Email) Is(other Email) bool { return e != "" && strings.EqualFold(string(e), string(other)) }

// A MailState is whether a guest gets e-mail. The zero value means none.
type MailState string

// The states.
const (
	Asked      MailState = "asked" // a mail has gone out for its owner to confirm
	Subscribed MailState = "subscribed"
)

// A Zone is a time zone's name, such as America/Toronto.
type Zone string

// Location returns the zone, or UTC if there is no such zone.
func (z Zone) Location() *time.Location {
	if location, err := time.LoadLocation(string(z)); err == nil && z != "Local" {
		return location
	}
	return time.UTC
}
