package event_test

import (
	"testing"

	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

// wantAsked checks whom a refusal offers, and for which person in the request.
func (p *party) wantAsked(by event.Caller, c event.Command, person int, label string) {
	p.t.Helper()
	_, err := p.try(by, "", c)
	if !refusal.Namesake.Is(err) {
		p.t.Fatalf("%+v: got %v, want a question", c, err)
	}
	if q := refusal.From(err).Question; q.Person != person || len(q.Choices) != 1 || q.Choices[0].Name != label {
		p.t.Fatalf("the question is %+v, want %s for person %d", q, label, person)
	}
}

func TestANameLikeAListedOneIsAlwaysAsked(t *testing.T) {
	for _, typed := range []string{"Tom Ray", "TOM-RAY", "Tóm  Ray", "Tom", "Thomas Ray", "Tom R."} {
		t.Run(typed, func(t *testing.T) {
			p := newParty(t, "")
			p.do(p.host, event.AddPlayer{Name: "Tom Ray"})
			p.wantAsked(event.Visitor, event.Join{Name: typed}, 0, "Tom Ray")
			p.wantAsked(event.Visitor, event.FirstReply{Reply: again(guests.Yes, event.Joined{Name: typed})}, 0, "Tom Ray")
			p.wait(typed)
			p.wantList("Ann Bea Cy Di Tom Ray")
		})
	}
}

func TestARealNamesakeGetsInAndCanSayWhichSheIs(t *testing.T) {
	p := newListed(t)
	second := p.join("Ann Lee", event.SomeoneElse)
	p.wantList("Ann Lee:invited Tom Ray:invited Cy Fox:invited Ann Lee (2)")
	if again, _ := p.wait("Ann Lee (2)"); again.ID != second.ID {
		t.Errorf("the second Ann asks for %s", again.ID)
	}
	if first := p.join("Ann Lee", event.ThatsMe); first.ID != "p1" {
		t.Errorf("the first Ann is given %s", first.ID)
	}
}

func TestASpouseIsCountedOnce(t *testing.T) {
	for _, typed := range []string{"Tom Ray", "Tom", "Thomas Ray"} {
		t.Run("brought, then replies as "+typed, func(t *testing.T) {
			p := newInvitation(t, 0)
			p.do(event.Visitor, event.FirstReply{Reply: again(guests.Yes, event.Joined{Name: "Sue Ray"}, event.Joined{Name: "Tom Ray"})})
			own := event.FirstReply{Reply: again(guests.Yes, event.Joined{Name: typed})}
			p.wantAsked(event.Visitor, own, 0, "Tom Ray")
			own.Namesake = event.ThatsMe
			p.wantWorks(true, p.do(event.Visitor, own).Player.Token)
			p.wantList("Sue Ray Tom Ray")
		})
		t.Run("replies, then is brought as "+typed, func(t *testing.T) {
			p := newInvitation(t, 0)
			p.do(event.Visitor, event.FirstReply{Reply: again(guests.Maybe, event.Joined{Name: "Tom Ray"})})
			hers := event.FirstReply{Reply: again(guests.Yes, event.Joined{Name: "Sue Ray"}, event.Joined{Name: typed})}
			p.wantAsked(event.Visitor, hers, 1, "Tom Ray")
			hers.People[1].Namesake = event.ThatsMe
			if party := p.do(event.Visitor, hers).Party; len(party) > 0 {
				t.Errorf("she is given his link: %v", party)
			}
			p.wantList("Tom Ray:maybe Sue Ray")
		})
	}
}

func TestAReplyCannotQuietlyLoseSomeoneWhoIsBrought(t *testing.T) {
	p := newInvitation(t, 0)
	p.do(event.Visitor, event.FirstReply{Reply: again(guests.No, event.Joined{Name: "Tom Ray"})})
	sue := p.reply(guests.Yes, "Sue")[0]
	bring := func(name string) event.Reply {
		return event.Reply{People: []event.Replier{{ID: sue.ID, Name: "Sue"}, {Name: name, Namesake: event.ThatsMe}}}
	}
	p.refused(caller(sue), bring("Tom Ray"), refusal.NotYours)
	p.wantWorks(true, p.do(caller(sue), bring("Olly")).Party[0].Token)

	p.do(p.host, event.SetSignups{})
	p.refused(caller(sue), bring("Flo"), refusal.Closed)
	p.do(caller(sue), bring("Olly"))
}

func TestAPartySentAgainByNameStaysAsItIs(t *testing.T) {
	for _, said := range []event.Namesake{"", event.ThatsMe} {
		p := newInvitation(t, 0)
		two := p.reply(guests.Yes, "Mo Olly")
		p.do(caller(two[0]), event.Reply{People: []event.Replier{{ID: two[0].ID, Name: "Mo"}, {Name: "Olly", Namesake: said}}})
		p.wantList("Mo Olly")
		p.wantWorks(true, two[1].Token)
	}
}

func TestLeavingMeansNotComing(t *testing.T) {
	p := newListed(t)
	ann := p.join("Ann Lee", event.ThatsMe)
	p.do(p.host, event.ConfirmClaim{Claim: p.claimOf(ann)})
	p.do(caller(ann), event.RemovePlayer{Player: ann.ID})
	p.wantList("Ann Lee:no Tom Ray:invited Cy Fox:invited")
	if g := p.Guests.Get(ann.ID); g.Email == "" || !g.Paid || !g.Listing.Equal(annsRow) {
		t.Errorf("all that is left is %+v", g)
	}
	p.do(caller(ann), again(guests.Yes, ann))
	p.wantList("Ann Lee Tom Ray:invited Cy Fox:invited")
}

func TestClosingSignupsStopsOnlyTheJoinCode(t *testing.T) {
	p := newListed(t)
	ann := p.join("Ann Lee", event.ThatsMe)
	p.do(p.host, event.SetSignups{})
	for _, c := range []event.Command{
		event.Join{Name: "Mo"}, event.Join{Name: "Tom Ray", Namesake: event.ThatsMe}, event.FirstReply{Reply: replyOf(guests.Yes, "Mo")},
	} {
		p.refused(event.Visitor, c, refusal.Closed)
	}
	p.refused(caller(ann), event.NotMe{}, refusal.Closed)
	p.do(caller(ann), again(guests.Maybe, ann))
	p.do(p.host, event.AddPlayer{Name: "Flo"})
	p.do(p.host, event.SetSignups{Open: true})
	p.join("Mo", "")
	p.wantList("Ann Lee:maybe Tom Ray:invited Cy Fox:invited Flo Mo")
}

func TestOneAnswerOfOtherDoesForAWholeParty(t *testing.T) {
	p := newParty(t, "")
	reply := event.FirstReply{Reply: replyOf(guests.Yes, "Mo Ann")}
	p.wantAsked(event.Visitor, reply, 1, "Ann")
	reply.Namesake = event.SomeoneElse
	p.do(event.Visitor, reply)
	p.wantList("Ann Bea Cy Di Mo Ann (2)")
}
