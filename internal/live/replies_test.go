package live_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/format/roster"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

// invite turns the room to a new event with real dice, and nobody on its list.
func (r *room) invite(capacity int) {
	r.Helper()
	var err error
	r.Created, err = r.service.Create(event.Plan{Title: "Potluck", Dice: rules.Tallied, Rules: rules.Hall()})
	r.must(err)
	r.limit(capacity)
}

func (r *room) limit(capacity int) {
	r.do(r.Host, event.SetInvitation{Title: "Potluck", Capacity: capacity})
}

func replyOf(answer guests.Reply, people string) event.Reply {
	a := event.Reply{Answer: answer}
	for name := range strings.FieldsSeq(people) {
		a.People = append(a.People, event.Replier{Name: name})
	}
	return a
}

func (r *room) reply(answer guests.Reply, people string) []event.Joined {
	r.Helper()
	party, err := r.event().Reply(replyOf(answer, people), "", "")
	r.must(err)
	return party
}

func again(answer guests.Reply, party ...event.Joined) event.Reply {
	a := event.Reply{Answer: answer}
	for _, p := range party {
		a.People = append(a.People, event.Replier{ID: p.ID, Name: p.Name})
	}
	return a
}

func (r *room) list() (all []guests.Guest) {
	r.read(func(v live.View) {
		for _, g := range v.Guests.All {
			all = append(all, *g)
		}
	})
	return all
}

// wantList takes the list as "Ann Bea:waits Cy:no".
func (r *room) wantList(want string) {
	r.Helper()
	var words []string
	for _, g := range r.list() {
		if g.Waiting {
			g.Reply += "waits"
		}
		words = append(words, strings.TrimSuffix(g.Label+":"+string(g.Reply), ":"))
	}
	if got := strings.Join(words, " "); got != want {
		r.Errorf("the list is %q, want %q", got, want)
	}
}

// inProperty checks a property on real rooms, which need no pretend clock.
func inProperty(t *testing.T, property func(*rapid.T, *room)) {
	t.Parallel()
	r := &room{T: t, dir: t.TempDir()}
	r.open()
	defer r.down()
	rapid.Check(t, func(t *rapid.T) { property(t, r) })
}

func TestAPartyWaitsTogetherAndMovesUp(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.invite(3)
		first := r.reply(guests.Yes, "Ann Bea")
		r.reply(guests.Yes, "Cy Di")
		r.reply(guests.Yes, "Ed")
		r.wantList("Ann Bea Cy:waits Di:waits Ed:waits")
		r.refused(refusal.Full, r.try(caller(first[0]), again(guests.Yes, first[0], first[1], event.Joined{Name: "Flo"}, event.Joined{Name: "Gus"})))
		r.refused(refusal.Malformed, r.try(caller(first[0]), again(guests.Yes, first[0], first[1], first[1])))
		r.refused(refusal.NotYours, r.try(caller(first[1]), again(guests.No, first...)))
		r.do(caller(first[0]), again(guests.No, first...))
		r.restart(0)
		r.wantList("Ann:no Bea:no Cy Di Ed")
	})
}

func TestAPartyThatWasPassedBumpsNobodyOnceItFits(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.invite(2)
		large := r.reply(guests.Yes, "Ann Bea Cy")
		r.reply(guests.Yes, "Di")
		r.restart(0)
		r.limit(3)
		r.wantList("Ann:waits Bea:waits Cy:waits Di")
		r.limit(2)
		r.do(caller(large[0]), again(guests.Yes, large[:2]...))
		r.wantList("Ann:waits Bea:waits Di")
	})
}

func TestSomeoneWhoLeavesAPlacedPartyToReplyAloneKeepsThePlace(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.invite(2)
		party := r.reply(guests.Yes, "Ann Bea Cy")
		for _, p := range party[1:] {
			r.do(caller(p), again(guests.Yes, p))
			r.wantList("Ann Bea:waits Cy")
		}
	})
}

func TestRepliesKeepPartiesWholeAndPlacesSafe(t *testing.T) {
	inProperty(t, func(t *rapid.T, r *room) {
		capacity, people := rapid.IntRange(1, 6).Draw(t, "capacity"), 0
		r.invite(capacity)
		for range 10 {
			before := r.list()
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
			if err := r.try(r.Host, a); err != nil && (!refusal.Full.Is(err) && !refusal.Malformed.Is(err) || !reflect.DeepEqual(before, r.list())) {
				t.Fatalf("%v, and the list went from %+v to %+v", err, before, r.list())
			}
			checkPlaces(t, capacity, before, r.list())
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
	inRoom(t, "", func(r *room) {
		r.invite(0)
		r.do(r.Host, event.Import{People: []roster.Person{{Name: "Ann"}, {Name: "Bea"}, {Name: "Cy"}, {Name: "Di"}}, Reply: guests.Invited})
		_, err := r.event().Reply(replyOf(guests.Yes, "ann"), "", "")
		r.refused(refusal.Namesake, err)
		nonce := access.NewToken()
		for range 2 {
			_, err = r.event().Reply(replyOf(guests.Yes, "Ann Bea"), nonce, event.ThatsMe)
			r.must(err)
		}
		r.do(r.Host, replyOf(guests.Maybe, "Cy"))
		r.wantList("Ann Bea Cy:maybe Di:invited")
		for name, who := range map[string]event.Namesake{"Ann": event.ThatsMe, "Di": event.SomeoneElse} {
			joined, err := r.event().Join(name, "", who)
			if r.must(err); joined.ID == r.list()[0].ID || joined.ID == r.list()[3].ID {
				t.Errorf("%s was given the listed place", name)
			}
		}
	})
}

func TestAClaimedNameShowsNobodyAnothersAddress(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.invite(0)
		party := r.reply(guests.Yes, "Ann Bea Cy")
		own := replyOf(guests.Yes, "Bea")
		own.Email = "bea@example.org"
		_, err := r.event().Reply(own, "", event.ThatsMe)
		r.must(err)
		_, err = r.event().Identify(party[1].Token)
		r.refused(refusal.NoToken, err)

		own = again(guests.Yes, party[2])
		own.Email = "cy@example.org"
		r.do(caller(party[2]), own)
		if joined, err := r.event().Join("Cy", "", event.ThatsMe); err != nil || joined.ID == party[2].ID {
			t.Errorf("joined as %+v, %v", joined, err)
		}
	})
}

func TestSomeoneWhoRepliedAtHomeIsNotAddedAgainAtTheDoor(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.do(r.Host, event.SetInvitation{Title: "May", Details: invitation.Invitation{Where: "The hall"}})
		r.reply(guests.Yes, "Mo")
		_, err := r.event().Join("mo", "", "")
		r.refused(refusal.Namesake, err)
		_, err = r.event().Join("mo", "", event.ThatsMe)
		r.refused(refusal.AlreadySeated, err)
		r.wantList("Ann Bea Cy Di Mo")
		_, err = r.event().Join("Mo", "", event.SomeoneElse)
		r.must(err)
		if all := r.list(); len(all) != 6 || all[5].Label != "Mo (2)" {
			t.Errorf("another Mo is not on the list: %+v", all)
		}
	})
}
