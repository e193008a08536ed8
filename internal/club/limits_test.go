package club_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

func TestBadInputIsRefused(t *testing.T) {
	f := newClub(t)
	ann, long := f.id("Ann"), strings.Repeat("x", 300)
	typed := func(scores ...club.Score) club.TypeNight { return club.TypeNight{Day: "2026-12-10", Scores: scores} }
	usual := func(u club.Usual) club.Command { return club.SetUsual{Usual: u} }
	for reason, commands := range map[refusal.Reason][]club.Command{
		refusal.Malformed: {
			club.AddPerson{Name: " "}, club.AddPerson{Name: long}, club.Import{People: []guests.Listed{{Name: "Eve"}, {Name: long}}},
			club.SetPerson{Person: ann, Email: new("ann")}, club.SetPerson{Person: ann, Status: new(club.Status("queen"))},
			club.SetPerson{Person: ann, Place: &long}, club.SetPerson{Person: ann, Phone: &long}, club.SetClub{Name: &long},
			usual(club.Usual{Week: 5, Weekday: "friday"}), usual(club.Usual{Week: 1}), usual(club.Usual{Time: "25:00"}),
			usual(club.Usual{Zone: "Mars/Olympus"}), usual(club.Usual{From: "soon"}),
			club.SetNight{Night: jan}, club.SetNight{Day: "2027-02-30"}, club.SetNight{Day: "0027-02-03"}, club.SetNight{Day: "2027-03-14", Time: "02:30"},
			club.SwapHosts{Night: jan, With: jan}, club.OpenNight{Title: long},
			club.Reply{Night: jan, Person: ann, Reply: "perhaps"}, club.NameSub{Night: jan, Person: ann},
			club.AddEntry{Kind: club.BuyIns, Amount: cent, Note: "x"}, club.AddEntry{Kind: club.Dues}, club.AddEntry{Kind: club.Cost, Amount: cent},
			club.AddEntry{Kind: club.Dues, Amount: -cent}, club.AddEntry{Kind: club.Dues, Amount: cent / 2}, club.AddEntry{Kind: club.Dues, Amount: 10_000_001 * rules.One},
			typed(), typed(club.Score{Person: ann, Won: -cent}), typed(club.Score{Person: ann, Bear: true}, club.Score{Person: f.id("Bea"), Bear: true}),
			typed(club.Score{Person: ann, Totals: record.Totals{Wins: -1}}), club.TypeNight{Day: "2027-01-02", Scores: []club.Score{{Person: ann}}},
		},
		refusal.NoSuchPlayer: {
			club.SetPerson{Person: "m99"}, club.Merge{Person: ann, With: "m99"}, club.NewLink{Person: "m99"}, club.Reply{Night: jan},
			club.SetNight{Day: "2027-02-03", Host: "m99"}, club.OpenNight{Coming: []club.PersonID{"m99"}}, club.NameSub{Night: jan, Person: ann, Sub: "m99"},
			club.AddEntry{Kind: club.Payment, Amount: cent}, typed(club.Score{}), typed(club.Score{Person: ann}, club.Score{Person: ann}),
		},
		refusal.NotFound: {
			club.Skip{}, club.SwapHosts{Night: jan}, club.Reply{Person: ann}, club.OpenNight{Night: "1999-01"}, club.Send{}, club.TakeBack{Entry: 99},
			club.TypeNight{Day: "2026-12-10", Scores: []club.Score{{Person: ann}}, Season: new(1)},
		},
	} {
		for _, c := range commands {
			f.refused(reason, c)
		}
	}
}

func TestEachLimitIsReachedAndNotPassed(t *testing.T) {
	cost := club.AddEntry{Kind: club.Cost, Amount: cent, Note: "dice"}
	scores := []club.Score{{Person: "m1"}}
	night := func(day club.Day) club.Command { return club.TypeNight{Day: day, Scores: scores, Season: new(0)} }
	twice := func(c club.Command) []club.Command { return []club.Command{c, c} }
	pastNights := func(d *club.Details, count int, scores []club.Score) {
		for i := range count {
			d.Nights = append(d.Nights, club.Night{ID: club.NightID(fmt.Sprint("n-", i)), Day: "2020-01-01", Scores: scores})
		}
	}
	for name, c := range map[string]struct {
		fillAllButOne func(*club.Details)
		more          []club.Command // the last is one too many
	}{
		"people": {func(d *club.Details) {
			for len(d.People) < club.MaxPeople-1 {
				d.People = append(d.People, club.Person{ID: club.PersonID(fmt.Sprint("x", len(d.People))), Name: names.Sample(len(d.People)), Status: club.Left})
			}
		}, twice(club.AddPerson{Name: "Eve", Namesake: true})},
		"nights": {func(d *club.Details) { pastNights(d, club.MaxNights-1-len(d.Nights), nil) }, twice(club.SetNight{Day: "2027-02-03"})},
		"seasons": {func(d *club.Details) {
			d.Seasons = slices.Repeat([]club.Season{{Ended: "2000-01-01"}}, club.MaxSeasons-1)
		}, []club.Command{night("2026-11-12"), club.NewSeason{}, night("2026-12-10"), club.NewSeason{}}},
		"entries": {func(d *club.Details) {
			d.Entries = slices.Repeat([]club.Entry{{Kind: club.Income, Day: "2020-01-01"}}, club.MaxEntries-1)
		}, twice(cost)},
		"typed rows": {func(d *club.Details) { pastNights(d, 1, slices.Repeat(scores, club.MaxScores-1)) }, []club.Command{night("2026-11-12"), night("2026-12-10")}},
		"dues": {func(d *club.Details) {
			d.Entries = []club.Entry{{Kind: club.Dues, Day: "2020-01-01", People: slices.Repeat([]club.PersonID{"m1"}, 50_000-1)}}
		}, twice(club.AddEntry{Kind: club.Dues, Amount: cent, Person: "m1"})},
		"organisers": {func(d *club.Details) { d.Organisers = slices.Repeat(d.Organisers, 99) }, twice(club.NewLink{})},
	} {
		t.Run(name, func(t *testing.T) {
			f := newClub(t)
			f.edit(c.fillAllButOne)
			last := len(c.more) - 1
			for _, command := range c.more[:last] {
				f.do(command)
			}
			f.refused(refusal.Full, c.more[last])
		})
	}
}

func TestTheServerCanAlwaysLetAnOrganiserIn(t *testing.T) {
	f, token := newClub(t), access.NewToken()
	f.edit(func(d *club.Details) { d.Organisers = slices.Repeat(d.Organisers, 100) })
	f.doAs(club.Server, club.GrantOrganiser{Token: token})
	f.want("role", f.Identify(token)[0].Role, club.Organiser)
}

func TestANewClubIsChecked(t *testing.T) {
	f, unnamed := newClub(t), planOf(secondThursday)
	unnamed.Name = ""
	for want, plan := range map[string]club.Plan{
		"Member 2":   planOf(secondThursday, "Ann", ""),
		"500 people": planOf(secondThursday, slices.Repeat([]string{"Ann"}, club.MaxPeople+1)...),
		"usual day":  planOf(club.Usual{Week: 5, Weekday: "friday"}),
		"title":      unnamed,
	} {
		if _, _, err := club.New(plan, f.Secrets, access.NewToken(), f.env()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a word about %q", err, want)
		}
	}
}
