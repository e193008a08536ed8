package email

import (
	"fmt"
	"strings"
	"time"

	"bunco/internal/event/guests"
	"bunco/internal/event/notice"
)

// Anyone can make guests and events, so a limit for each guest would not spare a
// stranger, or the mail server's good name. These are for a day, from all events.
const (
	confirmsToAddress = 5
	confirmsToMailbox = 50 // ann+1@ and ann+2@ are one person's, or one family's
	linksToAddress    = 10
	confirmsInAll     = 10_000
)

const day = 24 * time.Hour

// A quota counts today's mails that someone with no proof of the address can ask for.
type quota struct {
	day      time.Time
	confirms int
	used     map[allowance]int
}

// An allowance is one limit on the mail to one reader.
type allowance struct {
	kind notice.Kind
	to   string
	most int
}

func allowances(kind notice.Kind, to guests.Email) []allowance {
	address := strings.ToLower(string(to))
	if kind == notice.Link {
		return []allowance{{kind, address, linksToAddress}}
	}
	user, domain, _ := strings.Cut(address, "@")
	user, _, _ = strings.Cut(user, "+")
	return []allowance{{kind, address, confirmsToAddress}, {kind, user + "@" + domain, confirmsToMailbox}}
}

// renew starts a new day's count if it is time, and returns when the next starts.
func (q *quota) renew(now time.Time) time.Time {
	if today := now.Truncate(day); !today.Equal(q.day) {
		*q = quota{day: today, used: map[allowance]int{}}
	}
	return q.day.Add(day)
}

// spend runs send, unless the reader has had too many of that kind today.
func (q *quota) spend(kind notice.Kind, to guests.Email, send func() error) error {
	for _, a := range allowances(kind, to) {
		if q.used[a] >= a.most {
			return undeliverable{guests.AddressLimit, fmt.Sprintf("too many mails of the kind %q have gone to that address today", kind)}
		}
	}
	if err := send(); err != nil {
		return err
	}
	for _, a := range allowances(kind, to) {
		q.used[a]++
	}
	if kind == notice.Confirm {
		q.confirms++
	}
	return nil
}
