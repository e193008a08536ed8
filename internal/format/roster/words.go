package roster

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"bunco/internal/text/names"
)

// A role is what a heading says that its column holds.
type role int

const (
	unknown role = iota
	fullName
	firstName
	lastName
	someone // "Guest" or "Member": names, but perhaps a count or a yes or no
	email
	dish
)

// headings are written without their spaces and filler words.
var headings = map[role]wordSet{
	fullName: setOf(`name names fullname displayname contactname firstlast firstlastname firstnamelastname lastfirst
		lastnamefirstname namefirstlast namelastfirst namesurname nombre nombrecompleto nom nomcomplet nome naam namn navn nimi имя фио όνομα שם الاسم नाम 名前 お名前 氏名 姓名 名字 이름 성명`),
	firstName: setOf("first firstname namefirst fname givenname forename vorname prénom voornaam förnamn fornavn 名"),
	lastName:  setOf("last lastname namelast lname surname familyname nachname familienname apellido apellidos nomdefamille cognome sobrenome achternaam efternamn фамилия 姓"),
	email:     setOf("email emails mail emailaddress mailaddress emailadresse courriel correo correoelectrónico epost почта メール メールアドレス 邮箱 이메일"),
	dish:      setOf("item brings contribution gericht plat plato prato piatto gerecht блюдо 料理"),
}

var (
	fillers = setOf("what whats is s your the of and please enter required optional")
	persons = setOf(`guest guests player players member members attendee attendees participant participants
		person people invitee invitees who gast gäste teilnehmer invité invitado joueur jugador`)
	dishWords    = setOf("dish dishes bring bringing food potluck snack snacks")
	notDishWords = setOf("guest guests friend friends spouse partner anyone someone people who allergy allergies restrictions dietary")
	titleWords   = setOf("bunco bunko roster rsvps potluck subs substitutes regulars waitlist")
	answers      = setOf("yes no y n x maybe true false paid unpaid member guest spouse friend sub am pm")
	foods        = setOf(`appetizer bean beer bread brownie brûlée cake casserole cheese cheesecake chicken chili chip chocolate
		cider cobbler coffee coleslaw cookie cracker crème cupcake curry dessert dip dish drink egg flan fruit guacamole ham hummus
		juice lasagna lasagne lemonade main meatball muffin nacho nut pasta pie pizza popcorn pork potato pretzel pudding punch quiche
		roll salad salsa sandwich side slaw snack soda soup stew taco tart tea tray veggie wine wing`)
)

var (
	// nothing matches what people write for an empty cell.
	nothing = regexp.MustCompile(`(?i)^([-–—?.]*|#?n/a|none|null|tb[ad]|no e-?mail)$`)
	// summary matches how the lines below a list begin.
	summary = regexp.MustCompile(`(?i)^((grand |sub-?)?totals?\b|(sum|summe|gesamt|count|headcount)\s*(:|\d|$)|\d+ (guests|people|players|rows|records)\b|` +
		`\(\d+ rows|page \d|(exported|generated|printed|created|(last )?updated)\b|(notes?|source|date|when|where|host):|#+ \pL|//)`)
	// titlePhrase leaves out "list", "night" and "party" on their own, which are also last names.
	titlePhrase = regexp.MustCompile(`(?i)\b(bun[ck]o|roster|sign[- ]?ups?|potluck|(guest|waiting|invite|invitation) list|list of|game night)\b`)
	// suffix matches what follows a comma without being a first name.
	suffix = regexp.MustCompile(`^((?i:jr|sr|esq|ph\.?d)|I{2,3}|IV|M\.?D|R\.?N|DDS|CPA)\.?$`)
)

type wordSet map[string]bool

func setOf(list string) wordSet {
	set := wordSet{}
	for _, word := range words(list) {
		set[word] = true
	}
	return set
}

func (s wordSet) has(word string) bool { return s[word] }

// words returns the words of a text, without case or accents.
func words(text string) []string {
	return strings.FieldsFunc(names.Key(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

// firstWords is words for a cell, which can be judged by its start however long it is.
func firstWords(cell string) []string { return words(fmt.Sprintf("%.120s", cell)) }

func roleOf(heading string) role {
	if !lacksAddress(heading) {
		return unknown
	}
	// "Name (Last)" is a heading as a whole; "Name (as on your badge)" only without its brackets.
	if r := roleOfWords(firstWords(heading)); r != unknown {
		return r
	}
	before, _, _ := strings.Cut(heading, "(")
	return roleOfWords(firstWords(before))
}

func roleOfWords(all []string) role {
	all = slices.DeleteFunc(all, fillers.has)
	rest := slices.DeleteFunc(slices.Clone(all), persons.has)
	joined := strings.Join(rest, "")
	for r, set := range headings {
		if set[joined] {
			return r
		}
	}
	switch {
	case len(all) > 0 && len(rest) == 0:
		return someone
	case strings.Contains(joined, "email"):
		return email
	case slices.ContainsFunc(all, dishWords.has) && !slices.ContainsFunc(all, notDishWords.has):
		return dish
	}
	return unknown
}

func soundsLikeFood(cell string) bool {
	return slices.ContainsFunc(firstWords(cell), func(word string) bool {
		return foods[word] || foods[strings.TrimSuffix(word, "s")] || foods[strings.TrimSuffix(word, "es")]
	})
}

// isAside reports whether a row is a title, a subheading or a total.
func isAside(r row) bool {
	cells := r.filled()
	switch {
	case slices.ContainsFunc(cells, isAddress):
		return false
	case summary.MatchString(cells[0]):
		return true
	case len(cells) > 1 || !lacksAddress(cells[0]) || marker.MatchString(cells[0]):
		return false
	}
	all := firstWords(cells[0])
	isName := func(word string) bool { return roleOfWords([]string{word}) == unknown }
	switch {
	case strings.HasSuffix(cells[0], ":"):
		return true
	case len(all) == 1: // "Guests" is a title, but "Guest" or "Guest 2" is somebody
		return titleWords[all[0]] || roleOf(cells[0]) == fullName || persons[all[0]] && strings.HasSuffix(all[0], "s")
	case len(all) > 1 && !slices.ContainsFunc(all, isName):
		return true
	}
	return titlePhrase.MatchString(cells[0])
}
