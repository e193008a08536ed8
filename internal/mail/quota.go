package mail

import (
	"strings"
	"time"

	"bunco/internal/guests"
)

// dailyConfirms is how many requests to confirm one address gets in a day.
// Anyone can make guests and events, so a limit for each guest would not spare a stranger.
const dailyConfirms = 5

// A quota counts today's requests to each address.
type quota struct {
	day  time.Time
	used map[string]int
}

func (q *quota) left(to guests.Email) bool {
	if today := time.Now().Truncate(24 * time.Hour); !today.Equal(q.day) {
		q.day, q.used = today, map[string]int{}
	}
	return q.used[strings.ToLower(string(to))] < dailyConfirms
}

func (q *quota) use(to guests.Email) { q.used[strings.ToLower(string(to))]++ }
