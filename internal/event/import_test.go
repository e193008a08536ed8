package event_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/potluck"
	"bunco/internal/refusal"
)

func TestImportingTwiceAddsNobodyTwice(t *testing.T) {
	p := newParty(t, "")
	list := []guests.Listed{{Name: "ann"}, {Name: "Ed", Email: "home@example.org"}, {Name: "Flo", Email: "home@example.org"}}
	p.refused(p.host, event.Import{People: append(slices.Clone(list), guests.Listed{Name: "Gus", Email: "gus"})}, refusal.Malformed)
	p.wantList("Ann Bea Cy Di")
	for range 2 {
		p.do(p.host, event.Import{People: list, Reply: guests.Invited})
		p.wantList("Ann Bea Cy Di Ed:invited Flo:invited")
	}
}

func TestImportRefusesBadInput(t *testing.T) {
	ed := guests.Listed{Name: "Ed"}
	for name, c := range map[string]struct {
		command event.Import
		want    refusal.Reason
	}{
		"no name":                      {event.Import{People: []guests.Listed{ed, {Name: " "}}}, refusal.Malformed},
		"a long dish":                  {event.Import{People: []guests.Listed{ed, {Name: "Flo", Dish: strings.Repeat("x", potluck.MaxText+1)}}}, refusal.Malformed},
		"listed as maybe":              {event.Import{People: []guests.Listed{ed}, Reply: guests.Maybe}, refusal.Malformed},
		"listed as no":                 {event.Import{People: []guests.Listed{ed}, Reply: guests.No}, refusal.Malformed},
		"a long list":                  {event.Import{People: slices.Repeat([]guests.Listed{ed}, guests.Max+1)}, refusal.Full},
		"one too many with those here": {event.Import{People: rowsOf(guests.Max-3, "Guest %d", "")}, refusal.Full},
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t, "")
			p.refused(p.host, c.command, c.want)
		})
	}
}

// rowsOf numbers a name and an address, where they have a %d.
func rowsOf(n int, name, address string) []guests.Listed {
	rows := make([]guests.Listed, n)
	for i := range rows {
		number := fmt.Sprint(i)
		rows[i] = guests.Listed{Name: strings.ReplaceAll(name, "%d", number), Email: strings.ReplaceAll(address, "%d", number)}
	}
	return rows
}

func TestACorrectedRowUpdatesItsGuest(t *testing.T) {
	for name, row := range map[string]guests.Listed{
		"the address":         {Name: "Ann Lee", Email: "lee@example.org"},
		"a letter":            {Name: "Anne Lee", Email: annsRow.Email},
		"an accent":           {Name: "Ann Lée", Email: annsRow.Email},
		"a hyphen and a mail": {Name: "Ann-Lee", Email: "lee@example.org"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newListed(t)
			ann := p.join("Ann Lee", event.ThatsMe)
			p.do(caller(ann), again(guests.Maybe, ann))
			p.do(caller(ann), bring(ann.ID, "Pie"))
			p.join("Ann Lee", event.SomeoneElse)
			before := p.entries()

			p.do(p.host, event.Import{People: []guests.Listed{row}})
			p.reload()
			g := p.Guests.Get(ann.ID)
			if len(p.Guests.All) != 4 || g.Name != row.Name || string(g.Email) != row.Email || g.Reply != guests.Maybe || !g.Paid ||
				g.Listing.Phone != annsRow.Phone || g.Listing.Note != annsRow.Note {
				t.Errorf("the list is %s", p.entries())
			}
			p.wantDishes(ann.ID, "Soup Pie")
			p.wantWorks(true, ann.Token)

			p.do(p.host, event.UndoImport{})
			p.wantEntries(before)
		})
	}
}

func TestACoupleWithOneAddressStayTwo(t *testing.T) {
	p := newInvitation(t, 0)
	jon, jan := guests.Listed{Name: "Jon Ray", Email: "ray@example.org"}, guests.Listed{Name: "Jan Ray", Email: "ray@example.org"}
	p.do(p.host, event.Import{People: []guests.Listed{jon}})
	p.do(p.host, event.Import{People: []guests.Listed{jan, jon}})
	p.wantList("Jon Ray Jan Ray")
}

func TestAnOldSpreadsheetUndoesNothingThatHasHappenedSince(t *testing.T) {
	p := newInvitation(t, 0)
	row := annsRow
	row.Reply = guests.SaidYes
	list := event.Import{People: []guests.Listed{row}}
	p.do(p.host, list)
	ann := event.Joined{ID: "p1", Name: "Annie Lee", Token: p.do(p.host, event.NewLink{Player: "p1"}).Link.Token}
	p.do(caller(ann), event.Unbring{Player: "p1", Name: "Soup"})
	p.do(caller(ann), withEmail(again(guests.No, ann), "annie@example.org"))
	p.do(p.host, event.MarkPaid{Player: "p1"})
	before := p.entries()
	p.do(p.host, list)
	p.wantEntries(before)
}

func TestUndoingAnImportKeepsOnlyThoseWhoHaveAnswered(t *testing.T) {
	p := newListed(t)
	tom := p.join("Tom Ray", event.ThatsMe)
	p.refused(p.host, event.UndoImport{Number: 2}, refusal.Stale)
	p.do(p.host, event.UndoImport{Number: 1})
	p.wantList("Tom Ray")
	p.wantWorks(true, tom.Token)
	p.refused(p.host, event.UndoImport{}, refusal.Stale)
}

func TestARowThatCouldBeEitherOfTwoIsRefused(t *testing.T) {
	p := newInvitation(t, 0)
	p.do(p.host, event.Import{People: rowsOf(2, "Ann Lee", "ann%d@example.org")})
	p.refused(p.host, event.Import{People: rowsOf(1, "Ann Lee", "new@example.org")}, refusal.InDoubt)
}

func TestNoOrderOrSpellingOfAListAddsAnyoneTwice(t *testing.T) {
	spellings := [][]string{
		{"Mary Jo Peña", "mary-jo pena", "MARYJO PEÑA", " Mary  Jo Pena"}, {"Jon Ray", "JON RAY", "Jón-Ray"}, {"Jan Ray", "jan ray"},
		{"Tom", "tom"}, {"Tom Ray", "TomRay"}, {"李 明", "李明"}, {"..."},
	}
	type person struct {
		name    int
		address string
	}
	anyone := rapid.Custom(func(t *rapid.T) person {
		return person{rapid.IntRange(0, len(spellings)-1).Draw(t, "name"), rapid.SampledFrom([]string{"", "ray@example.org", "b@example.org", "c@example.org"}).Draw(t, "address")}
	})
	rapid.Check(t, func(t *rapid.T) {
		listed := rapid.SliceOfN(anyone, 1, 14).Draw(t, "people")
		p := newInvitation(t, 0)
		// Namesakes are told apart by their addresses, and a row with none is nobody more.
		addresses := map[int]map[string]bool{}
		for _, one := range listed {
			if addresses[one.name] == nil {
				addresses[one.name] = map[string]bool{}
			}
			if one.address != "" {
				addresses[one.name][one.address] = true
			}
		}
		want := 0
		for _, distinct := range addresses {
			want += max(len(distinct), 1)
		}
		for range 3 {
			var rows []guests.Listed
			for _, one := range rapid.Permutation(listed).Draw(t, "order") {
				if rapid.Bool().Draw(t, "capitals") {
					one.address = strings.ToUpper(one.address)
				}
				rows = append(rows, guests.Listed{Name: rapid.SampledFrom(spellings[one.name]).Draw(t, "spelling"), Email: one.address})
			}
			if p.do(p.host, event.Import{People: rows}); len(p.Guests.All) != want {
				t.Fatalf("%+v leaves %s, want %d people", rows, p.entries(), want)
			}
		}
	})
}

func BenchmarkImport(b *testing.B) {
	for _, n := range []int{500, 5000} {
		list := rowsOf(n, "Ann%d Lee%d", "ann%d@example.org")
		for _, c := range []struct {
			name          string
			before, timed []guests.Listed
		}{
			{"first", nil, list},
			{"again", list, list},
			{"new addresses", list, rowsOf(n, "Ann%d Lee%d", "lee%d@example.org")},
			{"new spellings", rowsOf(n, "Mary Lee%d", "ann%d@example.org"), rowsOf(n, "Mari Lee%d", "ann%d@example.org")},
			{"one name", rowsOf(n, "Ann Lee", "ann%d@example.org"), rowsOf(n, "Ann Lee", "ann%d@example.org")},
			{"one address", rowsOf(n, "Ann Lee%d", "ann@example.org"), rowsOf(n, "Ann Low%d", "ann@example.org")},
		} {
			b.Run(fmt.Sprintf("%s/%d", c.name, n), func(b *testing.B) {
				p := newInvitation(b, 0)
				p.do(p.host, event.Import{People: c.before})
				for b.Loop() {
					b.StopTimer()
					tx := p.load().Begin(p.env)
					b.StartTimer()
					_, err := tx.Do(p.host, "", event.Import{People: c.timed})
					p.must(err)
					tx.End()
				}
			})
		}
	}
}
