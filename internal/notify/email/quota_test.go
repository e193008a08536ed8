package email_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"bunco/internal/event"
)

func TestTagsOnAnAddressDoNotGetRoundItsLimit(t *testing.T) {
	inClub(t, func(c *club) {
		c.create("Many", strings.Fields(strings.Repeat("Ann ", 51))...)
		for i, p := range c.Players {
			c.do(c.as(p.ID), event.Subscribe{Email: fmt.Sprintf("stranger+%d@example.org", i)})
		}
		if got := len(c.mails(2 * day)); got != 50 {
			c.Errorf("51 requests sent %d mails, want 50", got)
		}
	})
}

func TestRequestsToConfirmPastTheServersLimitWaitForTomorrow(t *testing.T) {
	inClub(t, func(c *club) {
		c.dailyConfirms = 2
		c.restart()
		c.subscribe("p1", "p2")
		c.do(c.as("p3"), event.Subscribe{Email: address("p3")})
		c.wantNone(time.Hour)
		c.do(event.Visitor, event.MailLinks{Email: address("p1")})
		c.wantMail(0, "p1", "Your link")
		c.wantMail(day, "p3", "Please confirm")
	})
}

func TestAnAddressGetsItsLinkTenTimesADay(t *testing.T) {
	inClub(t, func(c *club) {
		c.subscribe("p1")
		sent := 0
		for range 11 {
			c.do(event.Visitor, event.MailLinks{Email: address("p1")})
			sent += len(c.mails(15 * time.Minute))
		}
		if sent != 10 {
			c.Errorf("11 requests sent %d mails, want 10", sent)
		}
	})
}
