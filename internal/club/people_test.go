package club_test

import (
	"testing"

	"bunco/internal/club"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

func (f *fixture) with(status club.Status) string {
	return words(f.With(status), func(p *club.Person) string { return f.Label(p.ID) })
}

func TestANameThatIsThereIsAskedAbout(t *testing.T) {
	f := newClub(t)
	_, err := f.try(f.organiser, "", club.AddPerson{Name: " ánn "})
	if !refusal.Namesake.Is(err) {
		t.Fatalf("got %v", err)
	}
	f.want("choices", refusal.From(err).Question.Choices, []refusal.Choice{{ID: string(f.id("Ann")), Name: "Ann"}})
	f.do(club.AddPerson{Name: "Ann", Namesake: true})
	f.want("members", f.with(club.Regular), "Ann Ann (2) Bea Cy Di")
	f.refused(refusal.InDoubt, club.Import{People: []guests.Listed{{Name: "Ann"}}})
}

func TestAListImportedTwiceAddsNobodyTwice(t *testing.T) {
	f := newClub(t)
	list := club.Import{Sub: true, People: []guests.Listed{{Name: "bea", Email: "bea@example.com", Phone: "555 0101"}, {Name: "Sue"}}}
	f.want("added", len(f.do(list).People), 1)
	f.want("added again", len(f.do(list).People), 0)
	f.want("members", f.with(club.Regular), "Ann Bea Cy Di")
	f.want("subs", f.with(club.Sub), "Sue")
	bea := f.Person(f.id("Bea"))
	f.want("Bea", []any{bea.Email, bea.Phone}, "[bea@example.com 555 0101]")
}

func TestHistoryFollowsThePerson(t *testing.T) {
	f := newClub(t)
	f.addSubs("Sue")
	link := f.TokenOf(f.id("Sue"))
	f.typeIn("2026-11-12", f.score("Sue", 9, 0), f.score("Ann", 5, 0))
	f.setStatus("Sue", club.Regular)
	f.do(club.SetPerson{Person: f.id("Sue"), Name: new("Susan Lee")})
	f.setStatus("Ann", club.Left)
	f.typeIn("2026-12-10", f.score("Susan Lee", 2, 0))
	f.want("standings", f.table(0), "Susan Lee:2:11 Ann:1:5")
	f.want("her old link", f.Identify(link)[0].Person, f.id("Susan Lee"))
}

func TestMergingJoinsHistoriesDebtsAndLinks(t *testing.T) {
	f := newClub(t)
	f.addSubs("Nan")
	ann, nan := f.id("Ann"), f.id("Nan")
	link := f.TokenOf(nan)
	f.typeIn("2026-11-12", f.score("Ann", 1, 0), f.score("Nan", 2, 0))
	f.typeIn("2026-12-10", f.score("Nan", 4, 0))
	f.do(club.AddEntry{Kind: club.Dues, Person: nan, Amount: 300 * cent})
	f.reply(jan, guests.Yes, "Ann")
	f.reply(jan, guests.No, "Nan")

	f.do(club.Merge{Person: ann, With: nan})
	f.want("standings", f.table(0), "Ann:2:7")
	f.want("nights", len(f.HistoryOf(nan)), 2)
	f.want("debts", f.debts(), "Ann:300")
	f.want("the later answer", f.ListOf(f.Night(jan)).Members[0].Reply, guests.No)
	f.want("the other link", f.Identify(link)[0].Person, ann)
	f.refused(refusal.Malformed, club.Merge{Person: nan, With: ann})

	f.do(club.Unmerge{Person: nan})
	f.want("standings", f.table(0), "Nan:2:6 Ann:1:1")
	f.want("debts", f.debts(), "Nan:300")
	f.want("the other link", f.Identify(link)[0].Person, nan)
	f.refused(refusal.Stale, club.Unmerge{Person: nan})
}

func TestUnmergingGivesBackWhatTheMergeFilledIn(t *testing.T) {
	f := newClub(t)
	f.addSubs("Sue")
	sue, ann := f.id("Sue"), f.id("Ann")
	f.do(club.SetPerson{Person: ann, Email: new("ann@example.com"), Phone: new("555"), Place: new("Elm")})
	details := func(id club.PersonID) []any {
		p := f.Person(id)
		return []any{p.Status, p.Email, p.Phone, p.Place}
	}
	f.do(club.Merge{Person: sue, With: ann})
	f.want("merged", details(sue), "[member ann@example.com 555 Elm]")
	f.do(club.SetPerson{Person: sue, Place: new("Oak")})
	f.do(club.Unmerge{Person: ann})
	f.want("Sue", details(sue), "[sub   Oak]")
	f.want("Ann", details(ann), "[member ann@example.com 555 Elm]")
}
