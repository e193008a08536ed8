package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// A reader gathers the people of one list.
type reader struct {
	style   style
	section Person // what the last heading says of those under it
	people  []Person
	skipped []row
	work    int // entries and their parts, so far
}

// maxWorkParts bounds the time taken by a file that is all separators.
const maxWorkParts = 12 * maxRows

// parse reads an entry, unless the list has already proved too long.
func (rd *reader) parse(p Person) []Person {
	rd.work += 4
	for _, r := range p.Name {
		if strings.ContainsRune(" ,，、;:|&+/=<([–—…", r) || r >= '←' && unicode.IsSymbol(r) {
			rd.work++
		}
	}
	if rd.work > maxWorkParts {
		return []Person{{}}
	}
	return rd.style.parse(p)
}

// add reports whether there was anybody to add. Someone with only an address is named after it.
func (rd *reader) add(people []Person) (found bool) {
	for _, p := range people {
		if p.Name == "" && isAddress(p.Email) {
			p.Name = cmp.Or(cases.Title(language.Und).String(strings.Join(words(p.Email[:strings.IndexAny(p.Email, "+@")]), " ")), p.Email)
			if !givenNames.leads(p.Name) || rd.style.inCell && isSurname(p.Name) {
				p.doubt("There is no name, so this one was made from the e-mail address.")
			}
		}
		if p.Name != "" && len(rd.people) <= maxRows {
			p.Reply, p.Dish, p.Paid = cmp.Or(p.Reply, rd.section.Reply), cmp.Or(p.Dish, rd.section.Dish), p.Paid || rd.section.Paid
			rd.people, found = append(rd.people, p), true
		}
	}
	return found
}

func (rd *reader) finish() (List, error) {
	if rd.work > maxWorkParts || len(rd.people) > maxRows {
		return List{}, tooMany()
	}
	list := List{People: merge(rd.people)}
	prose := 0
	for i := range list.People {
		p := &list.People[i]
		if p.check(); p.Email == "" && len(words(p.Name)) > 3 && (isSentence(p.Name) || hasSmallWord(p.Name)) {
			prose++
		}
	}
	acceptSeries(list.People)
	switch {
	case len(list.People) == 0:
		return List{}, noNames()
	case len(list.People) > guests.Max:
		return List{}, tooMany()
	case 2*prose > len(list.People):
		return List{}, refusal.Malformed.Say("That reads like sentences, not a list of people. Please put one name on each line.")
	}
	if merged := len(rd.people) - len(list.People); merged > 0 && !list.People[0].sold {
		list.Notes = append(list.Notes, fmt.Sprintf("Rows that repeat a person were joined to the first: %d.", merged))
	}
	const shown = 5
	for _, r := range rd.skipped[:min(len(rd.skipped), shown)] {
		list.Notes = append(list.Notes, fmt.Sprintf("Skipped row %d (%s), which is not a guest.", r.number, quote(r.text())))
	}
	if len(rd.skipped) > shown {
		list.Notes = append(list.Notes, fmt.Sprintf("Skipped %d more like that.", len(rd.skipped)-shown))
	}
	return list, nil
}

func noNames() error {
	return refusal.Malformed.Say("No names were found. Put one name on each line, or head the column of names “Name”.")
}

// merge joins the rows of one person: the same name with the same address or phone number, or a full name with another dish.
func merge(rows []Person) (people []Person) {
	type identity struct{ name, contact string }
	seen := map[identity]int{}
	for _, p := range rows {
		name := identity{name: names.Key(p.Name)}
		exact := identity{name.name, strings.ToLower(cmp.Or(p.Email, p.Phone))}
		at, same := seen[exact]
		if same = same && exact != name; !same {
			var twice bool
			if at, twice = seen[name]; twice && !toldApart(people[at], p) {
				same = p.Dish != people[at].Dish && strings.Contains(p.Name, " ") || p.Party != "" && p.Party == people[at].Party
				if !same {
					p.doubt(fmt.Sprintf("The same name is in row %d. Is this someone else?", people[at].Line))
				}
			}
		}
		if same {
			people[at].absorb(p)
		} else {
			at, people = len(people), append(people, p)
		}
		seen[name], seen[exact] = at, at
	}
	return people
}

func toldApart(a, b Person) bool {
	return a.Email != "" && b.Email != "" && !strings.EqualFold(a.Email, b.Email) || a.Phone != "" && b.Phone != "" && a.Phone != b.Phone
}

// absorb adds what a later row says of the same person.
func (p *Person) absorb(later Person) {
	if p.sold && later.sold {
		p.absorbPlaces(&later)
	}
	p.Guests = max(p.Guests, later.Guests)
	if p.Reply != saidNothing && later.Reply != saidNothing && p.Reply != later.Reply {
		p.doubt(fmt.Sprintf("This row says %s, but row %d says %s.", p.Reply, later.Line, later.Reply))
	}
	p.doubt(later.Doubt)
	p.Email, p.Reply, p.Paid = cmp.Or(p.Email, later.Email), cmp.Or(later.Reply, p.Reply), p.Paid || later.Paid
	p.Dish, p.Phone, p.Note = join(p.Dish, later.Dish), join(p.Phone, later.Phone), join(p.Note, later.Note)
}

// join adds to a list of details. It stops once that is far over every limit, to keep the work linear.
func join(list, item string) string {
	if list == "" {
		return item
	}
	if item == "" || len(list) > 8*guests.MaxNote || slices.Contains(strings.Split(list, "; "), item) {
		return list
	}
	return list + "; " + item
}
