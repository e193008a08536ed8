package email_test

import (
	"testing"
	"time"

	"bunco/internal/event"
	"bunco/internal/event/guests"
)

// listAnn has the host give p1's address, in a new event.
func (c *club) listAnn() {
	c.Helper()
	c.create("Listed", "Ann")
	c.do(c.Host, event.Import{People: []guests.Listed{{Name: "Ann", Email: address("p1")}}})
}

var claimAnn = event.Join{Name: "Ann", Namesake: event.ThatsMe}

func TestAClaimOnALinkedNameMailsTheGuestHerLink(t *testing.T) {
	inClub(t, func(c *club) {
		c.listAnn()
		c.do(event.Visitor, claimAnn)
		c.wantMail(0, "p1", "Your link", "another device", "/go/")
		c.wantNone(day)
	})
}

func TestClaimsAndRequestsToConfirmShareAnAddressesLimit(t *testing.T) {
	inClub(t, func(c *club) {
		c.listAnn()
		for range 3 {
			c.ask("p1")
		}
		sent := 0
		for range 4 {
			c.do(event.Visitor, claimAnn)
			sent += len(c.mails(time.Minute))
		}
		if sent != 2 {
			c.Errorf("after 3 requests to confirm, 4 claims sent %d mails, want 2", sent)
		}
	})
}

func TestAClaimPastTheServersLimitWaitsAndIsNotLostBehindARequestToConfirm(t *testing.T) {
	inClub(t, func(c *club) {
		c.dailyConfirms = 2
		c.restart()
		c.listAnn()
		for range 2 {
			c.do(event.Visitor, claimAnn)
			c.wantMail(0, "p1", "Your link")
		}
		c.do(event.Visitor, claimAnn)
		c.wantNone(time.Hour)
		c.do(c.as("p1"), event.Subscribe{Email: address("p1")})
		if got := c.mails(day); len(got) != 2 || got[0].link("/confirm") == "" || got[1].link("/go/") == "" {
			c.Errorf("got %v, want the request and then the link", got)
		}
	})
}
