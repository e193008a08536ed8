package event_test

import (
	"testing"

	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/refusal"
)

func TestPeopleOfOneNameAreToldApart(t *testing.T) {
	p := newParty(t, "")
	for range 3 {
		p.join("Ann", event.SomeoneElse)
	}
	p.wantList("Ann Bea Cy Di Ann (2) Ann (3) Ann (4)")
}

func TestARemovedGuestsIDIsNotUsedAgain(t *testing.T) {
	p := newParty(t, "")
	di := p.players[3]
	p.do(p.host, event.RemovePlayer{Player: di.ID})
	p.reload()
	p.wantWorks(false, di.Token)
	if mo := p.do(p.host, event.AddPlayer{Name: "Mo"}).Player; mo.ID == di.ID {
		t.Errorf("Mo has Di's id, %s", di.ID)
	}
}

func TestSomeoneListedIsAskedThoughTheyTypeMoreOfTheirName(t *testing.T) {
	p := newParty(t, "")
	gail := p.do(p.host, event.AddPlayer{Name: "Gail", Unlinked: true}).Player
	p.refused(event.Visitor, event.Join{Name: "gail smith"}, refusal.Namesake)
	other, same := p.join("Gaily", ""), p.join("gail smith", event.ThatsMe)
	if same.ID != gail.ID || other.ID == gail.ID {
		t.Errorf("Gail is %s, Gail Smith %s and Gaily %s", gail.ID, same.ID, other.ID)
	}
}

func TestSomeoneWhoRepliedAtHomeIsNotAddedAgainAtTheDoor(t *testing.T) {
	p := newParty(t, "")
	p.do(p.host, event.SetInvitation{Title: "May", Typed: invitation.Typed{Where: "The hall"}})
	p.reply(guests.Yes, "Mo")
	p.refused(event.Visitor, event.Join{Name: "mo"}, refusal.Namesake)
	p.wait("mo")
	p.wantList("Ann Bea Cy Di Mo")
	p.join("Mo", event.SomeoneElse)
	p.wantList("Ann Bea Cy Di Mo Mo (2)")
}
