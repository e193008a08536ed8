package roster

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"bunco/internal/event/guests"
	"bunco/internal/event/potluck"
	"bunco/internal/text/lazy"
	"bunco/internal/text/names"
)

var (
	// garbled matches what text comes to when it is read in the wrong encoding.
	garbled = lazy.Compile(`\x{fffd}|[ÃÂÅÄÐÑ][\x{a1}-\x{bf}ŒœŠšŽžŸƒˆ˜‚„†‡‰‹›€]|â€|[\x{c0}-\x{ff}]{4}|\p{Ll}[ÃÂŠŒŽŸ‚‡ˆ‰]|\pL\?\p{Ll}|√`)
	// nameShape is letters and the marks that names have, with a nickname in quotes and an ending such as ", Jr.".
	nameShape  = lazy.Compile(`^(?:[\pL\pM\p{Cf}'’‘ʻ.·・ -]|["“][\pL .'-]+["”])+(?:, [\pL.]+)?$`)
	possessive = lazy.Compile(`['’]s\b`)
)

const hasNumber = "This name has a number in it."

// acceptSeries lifts the doubt from names that only their numbers tell apart, such as Guest 1, Guest 2 and Guest 3.
func acceptSeries(people []Person) {
	const least = 3
	series := map[string][]*Person{}
	for i := range people {
		if p := &people[i]; p.Doubt == hasNumber {
			stem := strings.Join(strings.FieldsFunc(p.Name, unicode.IsDigit), "")
			series[stem] = append(series[stem], p)
		}
	}
	for _, members := range series {
		for _, p := range members {
			if _, err := p.Tidy(); len(members) >= least && err == nil {
				p.Doubt = ""
			}
		}
	}
}

// doubt keeps the first reason that it is given.
func (p *Person) doubt(why string) { p.Doubt = cmp.Or(p.Doubt, why) }

// check doubts whatever does not look like one person, or is more than an event takes.
func (p *Person) check() {
	if garbled.MatchString(p.Name + " " + p.Dish + " " + p.Email) {
		p.Doubt = "Some letters were garbled before the list got here. Please type them again, or save the list as “CSV UTF-8”."
	}
	p.Name = tidy(p.Name)
	p.doubt(doubtName(p.Name))
	if email, err := guests.ReadEmail(p.Email); err == nil {
		p.Email = string(email)
	} else if p.Email != "" {
		p.doubt(quote(p.Email) + " is not an e-mail address.")
	}
	for _, field := range []struct {
		what, text string
		limit      int
	}{{"name", p.Name, names.MaxName}, {"dish", p.Dish, potluck.MaxText}, {"phone number", p.Phone, guests.MaxPhone}, {"note", p.Note, guests.MaxNote}} {
		if utf8.RuneCountInString(field.text) > field.limit {
			p.doubt(fmt.Sprintf("The %s is over %d characters. Please shorten it.", field.what, field.limit))
		}
	}
}

func doubtName(name string) string {
	w := mainWords(name)
	switch {
	case hasDigit(name):
		return hasNumber
	case isSentence(name), isLabel(name), titleWords.any(name), isFood(name), possessive.MatchString(name), len(words(name)) == 0, len(w) == 0 && len(name) < 2:
		return "This does not look like a person’s name."
	case len(w) > 4, strings.Contains(strings.ToLower(name), " and "), len(w) == 4 && givenNames.all(w[2]) && !givenNames.all(w[1]), len(w) > 2 && givenNames.all(name):
		return "This may be more than one person."
	case !nameShape.MatchString(name):
		return "This name has punctuation or a symbol in it."
	case hasSmallWord(name) && name != strings.ToLower(name) && (len(w) > 2 || !givenNames.leads(name)), len(w) > 2 && sentenceWords.all(w[len(w)-1]):
		return "Some of these words may not be part of the name."
	}
	return ""
}
