package club_test

import (
	"fmt"
	"testing"

	"bunco/internal/bunco/record"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/refusal"
)

func (f *fixture) records() string {
	return words(f.Records(), func(r club.Record) string {
		return fmt.Sprintf("%s=%d[%s]", r.Feat, r.Best, words(r.Holders, func(p club.Played) string { return f.Label(p.Person) }))
	})
}

func TestTypedNightsMakeStandingsRecordsAndTheBear(t *testing.T) {
	f := newClub(t)
	ann := club.Score{Person: f.id("Ann"), Totals: record.Totals{Points: 90, Wins: 7, Losses: 5, Buncos: 2}, Won: 1250 * cent, Bear: true}
	bea := f.score("Bea", 7, 120)
	bea.Bear = true
	december := f.typeIn("2026-12-10", ann)
	f.typeIn("2026-11-12", bea, f.score("Ann", 1, 10)) // typed later, played earlier
	f.want("Ann", f.Standings(0)[0], club.Standing{Person: ann.Person, Nights: 2, Totals: record.Totals{Points: 100, Wins: 8, Losses: 5, Buncos: 2}, Won: 1250 * cent})
	f.want("everyone is listed", len(f.Standings(0)), 4)
	f.want("records", f.records(), "points=120[Bea] wins=7[Bea Ann] buncos=2[Ann] losses=5[Ann] winnings=12500000[Ann]")
	f.want("the Bear", f.Label(f.Bear().Person), "Ann")
	f.want("the kitty", len(f.Kitty().Lines), 0)

	f.do(club.TypeNight{Night: december, Scores: []club.Score{f.score("Ann", 2, 0)}})
	f.want("corrected", f.table(0), "Bea:1:7 Ann:2:3")
	f.want("records", f.records(), "points=120[Bea] wins=7[Bea]")
	f.want("the Bear", f.Label(f.Bear().Person), "Bea")

	f.do(club.TypeNight{Night: december})
	f.want("removed", f.table(0), "Bea:1:7 Ann:1:1")
}

func TestATypedNightFillsItsMonth(t *testing.T) {
	f := newClub(t)
	f.on("2027-01-20")
	f.want("the first", f.typeIn("2027-01-14", f.score("Ann", 1, 0)), jan)
	if second := f.typeIn("2027-01-15", f.score("Ann", 1, 0)); second == jan {
		t.Error("a second night replaced the first")
	}
	f.refused(refusal.Stale, club.OpenNight{Night: jan})
}

func TestAClubThatPlaysForPointsIsRankedByThem(t *testing.T) {
	f := newClub(t)
	f.typeIn("2026-12-10", f.score("Ann", 9, 10), f.score("Bea", 1, 20))
	f.want("by wins", f.table(0), "Ann:1:9 Bea:1:1")
	f.do(event.SetRules{Preset: "hall"})
	f.want("by points", f.table(0), "Bea:1:1 Ann:1:9")
}

func TestANewSeasonKeepsTheOld(t *testing.T) {
	f := newClub(t)
	f.refused(refusal.NotFinished, club.NewSeason{})
	f.typeIn("2025-12-11", f.score("Ann", 5, 0))
	f.typeIn("2026-01-08", f.score("Bea", 3, 0))
	f.do(club.NewSeason{})
	f.refused(refusal.NotFinished, club.NewSeason{})
	f.on("2027-01-20")
	f.typeIn("2027-01-14", f.score("Ann", 1, 0))
	f.want("names", f.SeasonName(1)+" "+f.SeasonName(0), "2025–26 2027")
	f.want("the old", f.table(1), "Ann:1:5 Bea:1:3")
	f.want("the new", f.table(0), "Ann:1:1")
	f.want("records", f.records(), "wins=5[Ann]")

	f.do(club.UndoSeason{Season: 1})
	f.refused(refusal.Stale, club.UndoSeason{Season: 1})
	f.want("joined again", f.table(0), "Ann:2:6 Bea:1:3")
}

func TestWhichSeasonATypedNightJoins(t *testing.T) {
	f := newClub(t)
	f.typeIn("2025-11-13", f.score("Ann", 1, 0))
	f.do(club.NewSeason{})
	f.typeIn("2025-12-11", f.score("Bea", 1, 0))
	f.typeIn("2026-03-12", f.score("Cy", 1, 0)) // though the old season was ended after it
	f.do(club.TypeNight{Day: "2026-01-08", Scores: []club.Score{f.score("Di", 1, 0)}, Season: new(1)})
	f.want("the old", f.table(1), "Ann:1:1 Bea:1:1 Di:1:1")
	f.want("the new", f.table(0), "Cy:1:1")
}

func TestAWalkInIsKnownByName(t *testing.T) {
	f := newClub(t)
	f.addSubs("Sue")
	night := event.ClubNight{Started: true, Finished: true, Rows: []event.NightRow{{Name: "Robot", Played: true, Nobody: true}}}
	for _, text := range []string{"Ann played", "Ann walk-in played", "Sue walk-in", "sue walk-in played", "Zoe walk-in played"} {
		night.Rows = append(night.Rows, f.row(text))
	}
	f.report(jan, night)
	f.want("standings", f.table(0), "Ann:1:0 Sue:1:0")
	f.want("strangers", f.Strangers(), "[{Ann 1} {Zoe 1}]")
	f.addSubs("Zoe")
	f.do(club.SetPerson{Person: f.id("Sue"), Name: new("Mrs Lee")})
	f.want("after joining, and a new name", f.table(0), "Ann:1:0 Mrs Lee:1:0 Zoe:1:0")
}

func TestALaterNamesakeTakesNoWalkInsNightAway(t *testing.T) {
	f := newClub(t)
	f.addSubs("Sue")
	night := event.ClubNight{Started: true, Finished: true, Rows: []event.NightRow{f.row("Sue walk-in played")}}
	f.report(jan, night)
	f.on("2027-01-20")
	f.addSubs("Sue")
	f.report(feb, night)
	f.want("standings", f.table(0), "Sue:1:0")
	f.want("the night when there were two", f.Strangers(), "[{Sue 1}]")
}
