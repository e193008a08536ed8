package club_test

import (
	"testing"

	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

// subs lists a night's in order, each with whom she stands in for.
func (f *fixture) subs(night club.NightID) string {
	return words(f.ListOf(f.Night(night)).Subs, func(p club.Place) string {
		if p.Other != "" {
			return p.Name + ">" + f.Label(p.Other)
		}
		return p.Name
	})
}

func (f *fixture) gaps(night club.NightID) int { return f.ListOf(f.Night(night)).Gaps() }

func TestSubsAreLeastRecentlyAskedFirst(t *testing.T) {
	f := newClub(t)
	f.addSubs("Rae", "Sue", "Tess", "Una")
	f.reply(jan, guests.No, "Sue")
	f.reply(feb, guests.Invited, "Rae")
	f.typeIn("2026-12-10", f.score("Tess", 1, 0))
	f.want("order", f.subs(mar), "Una Tess Sue Rae")
	f.reply(mar, guests.Invited, "Una")
	f.want("once one is asked", f.subs(mar), "Una Tess Sue Rae")
	f.want("the month after", f.subs(apr), "Tess Sue Rae Una")
}

func TestEachNoIsAGapUntilASubFillsIt(t *testing.T) {
	f := newClub(t)
	f.addSubs("Sue", "Tess")
	for _, step := range []struct {
		who   string
		reply guests.Reply
		gaps  int
		subs  string
	}{
		{"Ann", guests.Maybe, 0, "Sue Tess"},
		{"Bea", guests.No, 1, "Sue Tess"},
		{"Cy", guests.No, 2, "Sue Tess"},
		{"Tess", guests.Invited, 2, "Sue Tess"},
		{"Tess", guests.Yes, 1, "Sue Tess>Bea"},
		{"Tess", guests.Yes, 1, "Sue Tess>Bea"},
		{"Bea", guests.Yes, 0, "Sue Tess>Cy"},
		{"Sue", guests.Yes, 0, "Sue Tess>Cy"},
		{"Tess", guests.No, 0, "Sue>Cy Tess"},
	} {
		f.doAs(f.as(step.who), club.Reply{Night: jan, Person: f.id(step.who), Reply: step.reply})
		f.want("after "+step.who, []any{f.gaps(jan), f.subs(jan)}, []any{step.gaps, step.subs})
	}
}

func TestAMemberNamesHerOwnSub(t *testing.T) {
	f := newClub(t)
	f.addSubs("Sue", "Una")
	f.setStatus("Una", club.Left)
	bea, by := f.id("Bea"), f.as("Bea")
	f.doAs(by, club.NameSub{Night: jan, Person: bea, Name: "sue"})
	f.want("one of the club's", f.subs(jan), "Sue>Bea")
	f.refusedAs(f.as("Cy"), refusal.AlreadySeated, club.NameSub{Night: jan, Person: f.id("Cy"), Sub: f.id("Sue")})
	f.doAs(by, club.NameSub{Night: jan, Person: bea, Name: "Tess"})
	f.want("someone new", f.subs(jan), "Sue Tess>Bea")
	f.want("coming", len(f.ListOf(f.Night(jan)).Who(guests.Yes)), 1)

	f.refusedAs(by, refusal.AlreadySeated, club.NameSub{Night: jan, Person: bea, Name: "Di"})
	f.refusedAs(by, refusal.NotYours, club.NameSub{Night: jan, Person: bea, Name: "Una"})
	f.refused(refusal.Malformed, club.NameSub{Night: jan, Person: f.id("Sue"), Name: "Vi"})
}

func TestASubForSomeoneWhoHasLeftFillsAnotherGap(t *testing.T) {
	f := newClub(t)
	f.do(club.NameSub{Night: jan, Person: f.id("Bea"), Name: "Sue"})
	f.reply(jan, guests.No, "Cy")
	f.setStatus("Bea", club.Left)
	f.want("gaps", f.gaps(jan), 0)
}

func TestTwoSubsCannotHoldOnePlace(t *testing.T) {
	f := newClub(t)
	f.do(club.NameSub{Night: jan, Person: f.id("Bea"), Name: "Sue"})
	f.addSubs("Tess")
	// The night's own page says no for Sue, and later yes again.
	sue := func(reply guests.Reply) {
		count := f.Night(jan).Answers[1].Count
		f.report(jan, event.ClubNight{Rows: []event.NightRow{{Member: f.id("Sue"), Sub: true, Answers: count, Reply: reply}}})
	}
	sue(guests.No)
	f.reply(jan, guests.Yes, "Tess")
	f.reply(jan, guests.No, "Cy")
	sue(guests.Yes)
	f.want("gaps", f.gaps(jan), 0)
}

func TestNobodyAnswersForASkippedNight(t *testing.T) {
	f := newClub(t)
	f.do(club.Skip{Night: jan, On: true})
	f.refused(refusal.Closed, club.Reply{Night: jan, Person: f.id("Ann")})
	f.refused(refusal.Stale, club.OpenNight{Night: jan})
	f.want("the night that opens", f.do(club.OpenNight{}).Night, feb)
}
