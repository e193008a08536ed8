package email

import (
	"fmt"
	"strings"
	"time"

	"bunco/internal/event/guests"
	"bunco/internal/event/notice"
)

// These limits are for a day, across all events. Anyone can make guests and events, so
// a limit for each guest would protect neither a stranger nor the mail server's reputation.
const (
	maxConfirmsPerAddress = 5
	maxConfirmsPerMailbox = 50 // ann+1@ and ann+2@ are one person's, or one family's
	maxLinksPerAddress    = 10
	maxConfirms           = 10_000
)

const day = 24 * time.Hour

// A quota counts today's mails of the kinds that anyone can request for any address.
type quota struct {
	day      time.Time
	confirms int
	used     map[dailyLimit]int
}

// A dailyLimit caps one kind of mail to one recipient.
type dailyLimit struct {
	kind notice.Kind
	to   string
	max  int
}

func dailyLimits(kind notice.Kind, to guests.Email) []dailyLimit {
	address := strings.ToLower(string(to))
	if kind == notice.Link {
		return []dailyLimit{{kind, address, maxLinksPerAddress}}
	}
	kind = notice.Confirm // a claim's mail may reach a stranger too
	user, domain, _ := strings.Cut(address, "@")
	user, _, _ = strings.Cut(user, "+")
	return []dailyLimit{{kind, address, maxConfirmsPerAddress}, {kind, user + "@" + domain, maxConfirmsPerMailbox}}
}

// rollOver starts a new day's count if it is time, and returns when the next starts.
func (q *quota) rollOver(now time.Time) time.Time {
	if today := now.Truncate(day); !today.Equal(q.day) {
		*q = quota{day: today, used: map[dailyLimit]int{}}
	}
	return q.day.Add(day)
}

// use runs send, unless the recipient has had too many of that kind today.
func (q *quota) use(kind notice.Kind, to guests.Email, send func() error) error {
	for _, a := range dailyLimits(kind, to) {
		if q.used[a] >= a.max {
			return permanentError{guests.AddressLimit, fmt.Sprintf("too many mails of the kind %q have gone to that address today", kind)}
		}
	}
	if err := send(); err != nil {
		return err
	}
	for _, a := range dailyLimits(kind, to) {
		q.used[a]++
	}
	if kind.Unproven() {
		q.confirms++
	}
	return nil
}
