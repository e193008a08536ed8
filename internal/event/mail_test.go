package event_test

import (
	"slices"
	"testing"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/notice"
	"bunco/internal/refusal"
)

// subscribe asks for mail, and confirms the address.
func (p *party) subscribe(who event.Joined, email string) {
	p.t.Helper()
	p.do(caller(who), event.Subscribe{Email: email})
	p.do(event.Visitor, event.SetMail{Player: who.ID, Proof: p.MailProof(p.Guests.Get(who.ID)), On: true})
}

func (p *party) wantLetters(kind notice.Kind, to ...record.ID) {
	p.t.Helper()
	if !slices.EqualFunc(p.last.Letters, to, func(l event.Letter, id record.ID) bool { return l.Kind == kind && l.Guest == id }) {
		p.t.Fatalf("the letters are %+v, want %s for %v", p.last.Letters, kind, to)
	}
}

func TestLinksAreMailedOnlyToAConfirmedAddress(t *testing.T) {
	p := newParty(t, "")
	p.subscribe(p.players[0], "home@example.org")
	p.do(caller(p.players[1]), event.Subscribe{Email: "home@example.org"})
	p.wantLetters(notice.Confirm, "p2")
	p.refused(event.Visitor, event.SetMail{Player: "p2", Proof: p.MailProof(p.Guests.Get("p1")), On: true}, refusal.NotFound)
	p.do(event.Visitor, event.MailLinks{Email: "Home@example.org"})
	p.wantLetters(notice.Link, "p1")
	p.do(event.Visitor, event.MailLinks{Email: "away@example.org"})
	p.wantLetters(notice.Link)
}

func TestMailNeedsAnAddressAndAServerThatSendsIt(t *testing.T) {
	p := newParty(t, "")
	p.refused(caller(p.players[0]), event.Subscribe{Email: "ann"}, refusal.Malformed)
	p.refused(event.Visitor, event.MailLinks{Email: "ann"}, refusal.Malformed)
	p.env.Mails = false
	p.refused(caller(p.players[0]), event.Subscribe{Email: "ann@example.org"}, refusal.NoMail)
	p.refused(event.Visitor, event.MailLinks{Email: "ann@example.org"}, refusal.NoMail)
}

func TestAForgottenAddressIsScrubbedOnce(t *testing.T) {
	for _, forget := range []event.Command{event.Forget{Player: "p1"}, event.Subscribe{}} {
		p := newParty(t, "")
		p.subscribe(p.players[0], "ann@example.org")
		for _, scrub := range []bool{true, false} {
			p.do(caller(p.players[0]), forget)
			if contact := p.Guests.Get("p1").Contact; contact != (guests.Contact{}) || p.last.Scrub != scrub {
				t.Errorf("%s left %+v, and scrubs: %t, want %t", forget.Type(), contact, p.last.Scrub, scrub)
			}
		}
	}
}
