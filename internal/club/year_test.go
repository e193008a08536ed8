package club_test

import (
	"testing"
	"time"

	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

func TestUsualDays(t *testing.T) {
	for want, usual := range map[string]club.Usual{
		"2027-01-14 2027-02-11 2027-03-11 2027-04-08": secondThursday,
		"2027-01-29 2027-02-26 2027-03-26 2027-04-30": {Week: club.LastWeek, Weekday: "friday"},
		"2027-01-22 2027-02-26 2027-03-26 2027-04-23": {Week: 4, Weekday: "friday"}, // January and April have five
		"2027-01-01 2027-02-05 2027-03-05 2027-04-02": {Week: 1, Weekday: "friday"}, // today counts
		"2027-01-31 2027-02-28 2027-03-28 2027-04-25": {Week: club.LastWeek, Weekday: "sunday"},
		"2027-04-05 2027-05-03 2027-06-07 2027-07-05": {Week: 1, Weekday: "monday", From: "2027-03-02"},
		// It is the 2nd there already.
		"2027-02-05 2027-03-05 2027-04-02 2027-05-07": {Week: 1, Weekday: "friday", Zone: "Pacific/Auckland"},
	} {
		f := clubOf(t, usual, "Ann")
		f.want(usual.Words(), f.days(4), want)
		f.want("nights ahead", len(f.Ahead()), 12)
	}
}

func TestTheUsualTimeHoldsAcrossClockChanges(t *testing.T) {
	for _, c := range []struct {
		usual club.Usual
		want  string
	}{
		{secondThursday, "02-12T00:00 03-12T00:00 04-08T23:00 10-14T23:00 11-12T00:00"},
		{club.Usual{Week: 2, Weekday: "thursday", Time: "19:00", Zone: "Australia/Sydney"}, "02-11T08:00 03-11T08:00 04-08T09:00 10-14T08:00 11-11T08:00"},
		{club.Usual{Week: club.LastWeek, Weekday: "sunday", Time: "19:00", Zone: "Europe/London"}, "02-28T19:00 03-28T18:00 04-25T18:00 10-31T19:00 11-28T19:00"},
		// 14 March has no 2:30.
		{club.Usual{Week: 2, Weekday: "sunday", Time: "02:30", Zone: "America/Toronto"}, "02-14T07:30 03-14T07:30 04-11T06:30 10-10T06:30 11-14T07:30"},
	} {
		f := clubOf(t, c.usual, "Ann")
		f.want(string(c.usual.Zone), words([]club.NightID{feb, mar, apr, "2027-10", "2027-11"}, func(id club.NightID) string {
			i, err := f.InvitationOf(f.Night(id))
			f.must(err)
			return i.Starts.UTC().Format("01-02T15:04")
		}), c.want)
	}
}

func TestANightIsComingUntilItsOwnMidnight(t *testing.T) {
	f := newClub(t)
	f.now = time.Date(2027, 1, 15, 4, 59, 0, 0, time.UTC)
	f.want("a minute before", f.load().Coming().ID, jan)
	f.now = f.now.Add(time.Minute)
	f.want("at midnight", f.load().Coming().ID, feb)

	f.report(jan, event.ClubNight{Started: true})
	f.want("while it is being played", f.Coming().ID, jan)
	f.on("2027-01-16")
	f.want("once it has been left", []any{f.Coming().ID, f.Unfinished()[0].ID}, []any{feb, jan})
}

func TestThereIsAlwaysAYearAhead(t *testing.T) {
	f := newClub(t)
	f.on("2029-06-20")
	f.want("days", f.days(2), "2029-07-12 2029-08-09")
	shown := f.hosts(12)
	f.do(club.SetClub{})
	f.want("the hosts that are saved", f.hosts(12), shown)
	f.want("nights ahead", len(f.Ahead()), 12)
}

func TestANewUsualDayMovesOnlyWhatWasNotMovedByHand(t *testing.T) {
	f := newClub(t)
	f.do(club.SetNight{Night: feb, Day: "2027-02-13", Time: "14:00", Host: f.id("Bea")})
	f.reply(mar, guests.Yes, "Ann")
	f.do(club.SetUsual{Usual: club.Usual{Week: club.LastWeek, Weekday: "friday", Time: "18:30"}})
	f.want("days", f.days(3), "2027-01-29 2027-02-13 2027-03-26")
	f.want("March", f.Night(mar).When(), "Friday 26 March 2027, 6:30 pm")
	f.want("zone", f.Usual.Zone, "America/Toronto")
	f.want("hosts", f.hosts(3), "Ann Bea Cy")

	f.do(club.SetUsual{})
	f.want("with no usual day", f.days(len(f.Ahead())), "2027-02-13 2027-03-26")
}

func TestANewUsualDayCanAddThisMonthOrStartLater(t *testing.T) {
	f := clubOf(t, club.Usual{}, "Ann")
	f.on("2027-01-20")
	f.do(club.SetUsual{Usual: secondThursday})
	f.want("too late for January", f.days(1), "2027-02-11")
	f.do(club.SetUsual{Usual: club.Usual{Week: 4, Weekday: "thursday"}})
	f.want("in time for it", f.days(2), "2027-01-28 2027-02-25")
	f.do(club.SetUsual{Usual: club.Usual{Week: 4, Weekday: "thursday", From: "2027-04-01"}})
	f.want("from April", f.days(1), "2027-04-22")
}

func TestTheRota(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*fixture)
		want   string
	}{
		"goes round":           {func(*fixture) {}, "Ann Bea Cy Di Ann Bea Cy Di"},
		"leaves out subs":      {func(f *fixture) { f.addSubs("Sue") }, "Ann Bea Cy Di Ann Bea Cy Di"},
		"takes in someone new": {func(f *fixture) { f.do(club.AddPerson{Name: "Eve"}) }, "Ann Bea Cy Di Eve Ann Bea Cy"},
		"swaps":                {func(f *fixture) { f.do(club.SwapHosts{Night: jan, With: mar}) }, "Cy Bea Ann Di Ann Bea Cy Di"},
		"skips":                {func(f *fixture) { f.do(club.Skip{Night: feb, On: true}) }, "Ann - Cy Di Ann Bea Cy Di"},
		"puts a month back": {func(f *fixture) {
			f.do(club.Skip{Night: feb, On: true})
			f.do(club.Skip{Night: feb})
		}, "Ann Bea Cy Di Ann Bea Cy Di"},
		"leaves a month with no host": {func(f *fixture) { f.do(club.SetNight{Night: feb, Day: "2027-02-11"}) }, "Ann - Cy Di Ann Bea Cy Di"},
		"keeps a chosen host for a newcomer": {func(f *fixture) {
			f.do(club.SetNight{Night: feb, Day: "2027-02-11", Host: f.id("Ann")})
			f.do(club.AddPerson{Name: "Eve"})
		}, "Ann Ann Cy Di Eve Bea Ann Cy"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newClub(t)
			c.change(f)
			f.want("hosts", f.hosts(8), c.want)
		})
	}
}

func TestPeopleAddedOneByOneShareTheYear(t *testing.T) {
	f := clubOf(t, secondThursday)
	for _, name := range []string{"Ann", "Bea", "Cy"} {
		f.do(club.AddPerson{Name: name})
	}
	f.want("hosts", f.hosts(7), "Ann Bea Cy Ann Bea Cy Ann")
}

func TestWhoeverStopsHostingHasNoMoreTurns(t *testing.T) {
	f := newClub(t)
	f.addSubs("Sue")
	f.do(club.SetNight{Night: mar, Day: "2027-03-11", Host: f.id("Sue")})
	f.on("2027-01-20")
	f.setStatus("Ann", club.Left)
	f.setStatus("Sue", club.Left)
	f.doAs(f.as("Bea"), club.SetPerson{Person: f.id("Bea"), Hosts: new(false)})
	for _, n := range f.Ahead() {
		if host := f.Label(n.Host); host != "Cy" && host != "Di" {
			t.Errorf("%s is hosted by %q", n.ID, host)
		}
	}
	f.want("January's host", f.Label(f.Night(jan).Host), "Ann")
}

func TestASecondPressDoesNotSwapBack(t *testing.T) {
	f := newClub(t)
	swap := club.SwapHosts{Night: jan, With: feb, Was: f.id("Ann")}
	f.do(swap)
	f.refused(refusal.Stale, swap)
	f.want("hosts", f.hosts(2), "Bea Ann")
}

func TestWhereANightIs(t *testing.T) {
	f := newClub(t)
	places := func() string { return words(f.Ahead()[:3], f.PlaceOf) }
	f.do(club.SetPerson{Person: f.id("Bea"), Place: new("Elm")})
	f.do(club.SetNight{Night: mar, Day: "2027-03-11", Host: f.id("Cy"), Where: "Cabin"})
	f.want("at first", places(), "Ann’s Elm Cabin")
	f.do(club.SwapHosts{Night: feb, With: mar})
	f.want("after a swap", places(), "Ann’s Cabin Elm")
	usual := secondThursday
	usual.Where = "Hall"
	f.do(club.SetUsual{Usual: usual})
	f.want("with a usual place", places(), "Hall Cabin Hall")
}

func TestAnExtraNightTakesNoTurn(t *testing.T) {
	f := newClub(t)
	extra := f.do(club.SetNight{Day: "2027-01-20"}).Night
	f.want("hosts", f.hosts(3), "Ann - Bea")
	f.do(club.Skip{Night: extra, On: true})
	f.want("once it is skipped", f.hosts(3), "Ann Bea Cy")
}

func TestAStartedNightsPlansStand(t *testing.T) {
	f := newClub(t)
	f.report(jan, event.ClubNight{Started: true})
	for _, c := range []club.Command{
		club.SetNight{Night: jan, Day: "2027-01-15"}, club.SwapHosts{Night: feb, With: jan}, club.Skip{Night: jan, On: true},
		club.Reply{Night: jan, Person: f.id("Ann")}, club.NameSub{Night: jan, Person: f.id("Ann"), Name: "Sue"},
		club.TypeNight{Night: jan, Day: "2027-01-01", Scores: []club.Score{f.score("Ann", 1, 1)}},
	} {
		f.refused(refusal.Started, c)
	}
	f.do(club.SetPerson{Person: f.id("Ann"), Place: new("New house")})
	f.want("its place", f.PlaceOf(f.Night(jan)), "Ann’s")
}
