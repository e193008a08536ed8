package event_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

func TestAPartyWaitsTogetherAndMovesUp(t *testing.T) {
	p := newInvitation(t, 3)
	first := p.reply(guests.Yes, "Ann Bea")
	p.reply(guests.Yes, "Cy Di")
	p.reply(guests.Yes, "Ed")
	p.wantList("Ann Bea Cy:waits Di:waits Ed:waits")
	p.refused(caller(first[0]), again(guests.Yes, first[0], first[1], event.Joined{Name: "Flo"}, event.Joined{Name: "Gus"}), refusal.Full)
	p.refused(caller(first[0]), again(guests.Yes, first[0], first[1], first[1]), refusal.Malformed)
	p.refused(caller(first[1]), again(guests.No, first...), refusal.NotYours)
	p.do(caller(first[0]), again(guests.No, first...))
	p.reload()
	p.wantList("Ann:no Bea:no Cy Di Ed")
}

func TestAPartyThatWasPassedBumpsNobodyOnceItFits(t *testing.T) {
	p := newInvitation(t, 2)
	large := p.reply(guests.Yes, "Ann Bea Cy")
	p.reply(guests.Yes, "Di")
	p.reload()
	p.limit(3)
	p.wantList("Ann:waits Bea:waits Cy:waits Di")
	p.limit(2)
	p.do(caller(large[0]), again(guests.Yes, large[:2]...))
	p.wantList("Ann:waits Bea:waits Di")
}

func TestSomeoneWhoLeavesAPlacedPartyToReplyAloneKeepsThePlace(t *testing.T) {
	p := newInvitation(t, 2)
	three := p.reply(guests.Yes, "Ann Bea Cy")
	for _, g := range three[1:] {
		p.do(caller(g), again(guests.Yes, g))
		p.wantList("Ann Bea:waits Cy")
	}
}

func TestRepliesKeepPartiesWholeAndPlacesSafe(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		capacity, people := rapid.IntRange(1, 6).Draw(t, "capacity"), 0
		p := newInvitation(t, capacity)
		for range 10 {
			before := p.list()
			a := event.Reply{Answer: rapid.SampledFrom([]guests.Reply{guests.Yes, guests.Yes, guests.Yes, guests.Maybe, guests.No}).Draw(t, "answer")}
			var replier record.ID
			if len(before) > 0 && rapid.Bool().Draw(t, "a change") {
				replier = before[rapid.IntRange(0, len(before)-1).Draw(t, "who")].ID
				a.People = []event.Replier{{ID: replier, Name: string(replier)}}
			}
			for _, g := range before {
				if replier != "" && g.BroughtBy == replier && rapid.Bool().Draw(t, "stays") {
					a.People = append(a.People, event.Replier{ID: g.ID, Name: g.Name})
				}
			}
			for range rapid.IntRange(1-min(len(a.People), 1), 3).Draw(t, "newcomers") {
				people++
				a.People = append(a.People, event.Replier{Name: fmt.Sprint("Guest ", people)})
			}
			if _, err := p.try(p.host, "", a); err != nil && (!refusal.Full.Is(err) && !refusal.Malformed.Is(err) || !reflect.DeepEqual(before, p.list())) {
				t.Fatalf("%v, and the list went from %+v to %+v", err, before, p.list())
			}
			checkPlaces(t, capacity, before, p.list())
		}
	})
}

func checkPlaces(t *rapid.T, capacity int, before, after []guests.Guest) {
	placed := func(g guests.Guest) bool { return g.Reply == guests.Yes && !g.Waiting }
	list := guests.NewList(after)
	if coming := list.Count().Coming(); coming > capacity {
		t.Fatalf("%d have a place, of %d", coming, capacity)
	}
	for _, g := range after {
		if leader := list.Get(g.Leader()); leader.Waiting != g.Waiting || leader.Reply != g.Reply {
			t.Fatalf("%+v is parted from %+v", g, leader)
		}
		if g.Waiting && slices.ContainsFunc(before, func(b guests.Guest) bool { return b.ID == g.ID && placed(b) }) {
			t.Fatalf("%+v has lost a place", g)
		}
	}
}

func TestAListedNameIsClaimedOnceAndOnlyOnPurpose(t *testing.T) {
	p := newInvitation(t, 0)
	p.do(p.host, event.Import{People: []guests.Listed{{Name: "Ann"}, {Name: "Bea"}, {Name: "Cy"}, {Name: "Di"}}, Reply: guests.Invited})
	p.refused(event.Visitor, event.FirstReply{Reply: replyOf(guests.Yes, "ann")}, refusal.Namesake)
	first := p.doWithKey(event.Visitor, key, event.FirstReply{Reply: replyOf(guests.Yes, "Ann Bea"), Namesake: event.ThatsMe})
	p.repeat(event.Visitor, first)
	p.do(p.host, replyOf(guests.Maybe, "Cy"))
	p.wantList("Ann Bea Cy:maybe Di:invited")
	p.wait("Ann")
	if id := p.join("Di", event.SomeoneElse).ID; id == p.list()[3].ID {
		t.Error("another Di was given the listed place")
	}
}

func TestSomeoneWhoHasGivenTheirAddressHasALink(t *testing.T) {
	p := newInvitation(t, 0)
	cy := p.reply(guests.Yes, "Ann Cy")[1]
	p.do(caller(cy), withEmail(again(guests.Yes, cy), "cy@example.org"))
	p.wait("Cy")
}

func TestAClaimGetsLinksOnlyForThoseInItsPartyWhomItNamesAndWhoHaveNone(t *testing.T) {
	p := newParty(t, "")
	p.do(p.host, replyOf(guests.Yes, "Mo Flo Olly Zed"))
	p.join("Flo", event.ThatsMe)
	got := linked(p.do(event.Visitor, event.FirstReply{Reply: replyOf(guests.Yes, "Mo Flo Olly"), Namesake: event.ThatsMe}))
	if len(got) != 2 || got[0].Name != "Mo" || got[1].Name != "Olly" {
		t.Errorf("whoever says that they are Mo gets %v", got)
	}
	p.wantList("Ann Bea Cy Di Mo Flo Olly Zed")
}
