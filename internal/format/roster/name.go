package roster

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"bunco/internal/text/lazy"
)

var (
	joiner  = lazy.Compile(`(?i)(?:^| )and | w/|[&+/]`)
	anyJoin = lazy.Compile(`(?i) and |[&+/,;]`)
)

// A style is how a list is written as a whole, which settles what one line leaves open.
type style struct {
	lastFirst bool // it has names as "Last, First"
	series    bool // it has several names on a line
	dishes    bool // it has dishes beside names
	inCell    bool // the text is a table's cell, which is meant for one name
}

func styleOf(lines []string) (s style) {
	var turned, firstNames, described int
	for _, line := range lines {
		parts := pieces(partBreak, phone.ReplaceAllString(address.ReplaceAllString(clip(line), "|"), "|"))
		if len(parts) == 2 && hasLetter(parts[0]) && !readReply(line).known {
			described++
		}
		for _, part := range parts {
			s.dishes = s.dishes || len(parts) > 1 && isFood(part)
			switch items := slices.DeleteFunc(pieces(comma, part), suffixes.all); {
			case len(items) < 2:
			case len(items) > 2 || !isSurname(items[0]):
				s.series = s.series || givenNames.leads(items[0]) && givenNames.leads(items[len(items)-1])
			case givenNames.all(part):
				firstNames++
			case !givenNames.leads(part) && !joiner.MatchString(part):
				turned++
				s.lastFirst = s.lastFirst || givenNames.leads(items[1])
			}
		}
	}
	s.lastFirst = s.lastFirst || turned > 1 && firstNames == 0
	s.series, s.dishes = s.series || 2*firstNames > len(lines), s.dishes || described > 1
	return s
}

// pieces splits a text, and drops the pieces that are empty.
func pieces(at lazy.Regexp, text string) (all []string) {
	for _, piece := range at.Split(text, -1) {
		if piece = strings.Trim(piece, " ,*_~"); piece != "" {
			all = append(all, piece)
		}
	}
	return all
}

// mainWords leaves out the likes of "van", "Dr.", "Jr." and initials.
func mainWords(name string) []string {
	return slices.DeleteFunc(strings.Fields(clip(name)), func(w string) bool {
		return particles.all(w) && !givenNames.all(w) || honorifics.all(w) || suffixes.all(w) || len(strings.Trim(w, ".")) < 2
	})
}

func isSurname(text string) bool {
	return len(mainWords(text)) <= 1 || particles.leads(text) && !givenNames.leads(text)
}

func isSmall(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLower(first) && !strings.ContainsFunc(word, unicode.IsUpper) && !particles.all(word) && word != "and"
}

// hasSmallWord reports whether a text has a word with no capital, as few names do.
func hasSmallWord(text string) bool { return slices.ContainsFunc(strings.Fields(clip(text)), isSmall) }

// splitNames returns the names in "Ann, Bea and Cy", "Pat and Lee Moss" or "Moss, Pat", and whether that reading is certain.
func (s style) splitNames(text string) (all []string, certain bool) {
	items, suffix := pieces(comma, text), ""
	if len(items) == 3 && suffixes.all(items[2]) && isSurname(items[0]) {
		items, suffix = items[:2], " "+items[2]
	}
	if len(items) == 2 && !suffixes.all(items[1]) {
		last, first := items[0], pieces(joiner, items[1])
		givenLast, givenFirst := givenNames.leads(last), givenNames.leads(items[1])
		switch {
		case len(first) > 2, len(last) > len(clip(last)), givenLast && !s.lastFirst && (s.series || len(first) > 1):
		case isSurname(last), !givenLast && givenFirst && (len(first) == 1 && isSurname(first[0]) || givenNames.all(items[1])):
			for _, name := range first {
				all = append(all, name+" "+last+suffix)
			}
			plain := !givenLast && (givenFirst && isSurname(last) && len(first) == 1 || s.inCell)
			return all, (s.lastFirst || plain) && !s.series && (!givenLast || s.lastFirst && len(first) == 1)
		case !givenLast && !s.series && (s.lastFirst || s.inCell):
			return items, false
		}
	}
	for _, item := range items {
		if suffixes.all(item) && all != nil {
			all[len(all)-1] = clip(all[len(all)-1]) + ", " + item
		} else {
			all = append(all, shareSurname(pieces(joiner, item))...)
		}
	}
	return all, true
}

// shareSurname makes "Pat Moss" of the Pat in "Pat and Lee Moss".
func shareSurname(couple []string) []string {
	if len(couple) != 2 || hasDigit(couple[1]) || len(mainWords(couple[0])) > 1 && !givenNames.all(couple[0]) {
		return couple
	}
	surname := strings.Fields(couple[1])[1:]
	for len(surname) > 0 && givenNames.all(surname[0]) {
		surname = surname[1:]
	}
	return []string{strings.Join(append(couple[:1:1], surname...), " "), couple[1]}
}

// joinName puts a name together. Beside a first or a last name, "Name" may be the other half or the whole.
func joinName(full, first, middle, last string) string {
	switch {
	case full == "":
		last, suffix, _ := strings.Cut(last, ",")
		return tidy(first + " " + middle + " " + last + suffix)
	case last == "" && !strings.Contains(full, first):
		return first + " " + full
	case first == "" && !strings.Contains(full, last):
		return full + " " + last
	}
	return full
}

// Split makes several people of a row that the host says is several. It splits
// the name at "and", "&", commas or slashes, or else into two halves.
func Split(p Person) []Person {
	var all []string
	for _, item := range pieces(comma, strings.ReplaceAll(tidy(p.Name), ";", ",")) {
		all = append(all, shareSurname(pieces(joiner, item))...)
	}
	if w := strings.Fields(strings.Join(all, " ")); len(all) == 1 && len(w) > 1 {
		all = []string{strings.Join(w[:len(w)/2], " "), strings.Join(w[len(w)/2:], " ")}
	}
	if len(all) < 2 {
		return []Person{p}
	}
	p.Doubt = ""
	people := p.share(all)
	for i := range people {
		people[i].check()
	}
	return people
}

// share makes a person of each name. All have the reply; the rest goes to whoever the address names, or to the first.
func (p Person) share(all []string) (people []Person) {
	owner := max(0, slices.IndexFunc(all, func(name string) bool { return slices.Contains(words(p.Email), cmp.Or(words(name)...)) }))
	for i, name := range all {
		one := p
		if one.Name = name; i != owner {
			one.Email, one.Phone, one.Dish, one.Note = "", "", "", ""
			one.Guests, one.Tickets = 0, nil
		}
		people = append(people, one)
	}
	return people
}
