package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"bunco/internal/event/guests"
	"bunco/internal/text/names"
)

// maxCell is the longest name, address or dish that is looked at, in bytes.
const maxCell = 2000

var (
	// marker matches the number, bullet or tick box before a name.
	marker = regexp.MustCompile(`^(?:(?:\* |[-–—+>•·◦▪●○‣☐☑✓✔\x{f0b7}]|\[[ xX]?\]|[(#]?\d{1,5}(?:[.):、]| -| ))\s*)+`)
	// address matches loosely, so that a mistyped one is not taken for part of a name.
	address      = regexp.MustCompile(`[^\s<>()\[\],;:"“”]+@[^\s<>()\[\],;:"“”]+`)
	dash         = regexp.MustCompile(` [-–—] |: `)
	couple       = regexp.MustCompile(`(?i) and |[&+/,;]`)
	formulaError = regexp.MustCompile(`^#(REF!|NAME\?|VALUE!|DIV/0!|N/A|SPILL!|ERROR!)$`)
)

func isAddress(cell string) bool {
	return !lacksAddress(cell) && !strings.Contains(cell, " ") && address.MatchString(cell)
}

// person reads a row. The name is empty if the row has nobody in it.
func (l layout) person(r row, n *notes) (Person, error) {
	if err := l.check(r); err != nil {
		return Person{}, err
	}
	name := l.name(r)
	if prefix := marker.FindString(name); prefix != "" {
		n.add(unnumbered, r)
		name = name[len(prefix):]
	}
	name, found, rest := takeAddresses(name)
	var dishes []string
	if len(l.dishes) == 0 && rest == "" {
		name, rest = takeDish(name)
	}
	if rest != "" {
		n.add(dishAfterName, r)
		dishes = append(dishes, rest)
	}
	for _, column := range l.dishes {
		if cell := r.cell(column); !nothing.MatchString(cell) {
			dishes = append(dishes, cell)
		}
	}
	for _, column := range l.emails {
		if cell := r.cell(column); !nothing.MatchString(cell) {
			found = append(found, addressesIn(cell)...)
		}
	}
	p := Person{Name: straighten(name, r, n), Email: firstValid(found, r, n), Dish: strings.Join(dishes, "; ")}
	if p.Name == "" {
		at := slices.IndexFunc(found, isAddress)
		if at < 0 {
			return Person{}, nil
		}
		p.Name = nameFrom(found[at])
		n.add(namedByEmail, r)
	}
	if couple.MatchString(p.Name) && !endsInSuffix(p.Name) {
		n.add(maybeSeveral, r)
	}
	var err error
	if p.Name, err = names.Name(p.Name); err != nil {
		return Person{}, r.refuse("has a name of over %d characters. Please put one name on each line.", names.MaxName)
	}
	return p, nil
}

// check refuses a row that is damaged, or whose cells have slipped.
func (l layout) check(r row) error {
	for _, column := range slices.Concat(l.nameColumns(), l.emails, l.dishes) {
		if len(r.cell(column)) > maxCell {
			return r.refuse("has far too much text in column %s. Please shorten it.", letter(column))
		}
	}
	for _, column := range l.nameColumns() {
		switch cell := r.cell(column); {
		case formulaError.MatchString(cell):
			return r.refuse("has a formula's error in place of a name. Please type the name in.")
		case strings.HasPrefix(cell, `"`) && strings.Count(cell, `"`) == 1:
			return r.refuse("has a double quote that is never closed. Please close it or remove it.")
		}
	}
	if len(l.emails) == 1 {
		cell := r.cell(l.emails[0])
		if lacksAddress(cell) && kindOfCell(cell) == wording && slices.ContainsFunc(r.cells, isAddress) {
			return r.refuse("has its e-mail address outside column %s, where the others are. Please line up its cells.", letter(l.emails[0]))
		}
	}
	return nil
}

// name joins a row's name columns. Beside a first or a last name, "Name" may be the other half or the whole.
func (l layout) name(r row) string {
	full, first, last := r.cell(l.full), r.cell(l.first), r.cell(l.last)
	switch {
	case full == "":
		full = first + " " + last
	case l.first != noColumn && l.last != noColumn:
	case first != "" && !strings.Contains(" "+full+" ", " "+first+" "):
		full = first + " " + full
	case last != "" && !strings.Contains(" "+full+" ", " "+last+" "):
		full += " " + last
	}
	return strings.TrimSpace(full)
}

// takeAddresses splits "Ann <ann@example.org> pie" into its three parts.
func takeAddresses(text string) (name string, found []string, rest string) {
	const around = " <>[],;:-–—"
	text = strings.ReplaceAll(text, "mailto:", "")
	spans := address.FindAllStringIndex(text, -1)
	if spans == nil {
		return text, nil, ""
	}
	name = strings.TrimLeft(strings.TrimRight(text[:spans[0][0]], around+"("), around)
	rest = strings.Trim(text[spans[len(spans)-1][1]:], around+`()"`)
	if !hasName(name) {
		name, rest = rest, ""
	}
	return name, addressesIn(text), rest
}

// takeDish splits "Ann - apple pie", and leaves "Ann - Marie" whole.
func takeDish(text string) (name, food string) {
	if parts := dash.Split(text, 2); len(parts) == 2 && soundsLikeFood(parts[1]) {
		return parts[0], parts[1]
	}
	return text, ""
}

// addressesIn returns the text itself if it has none, to be reported as a bad one.
func addressesIn(text string) []string {
	found := address.FindAllString(text, -1)
	for i := range found {
		found[i] = strings.Trim(found[i], "'.")
	}
	if found == nil {
		return []string{text}
	}
	return found
}

func firstValid(found []string, r row, n *notes) string {
	for _, typed := range found {
		if valid, err := guests.ReadEmail(typed); err == nil {
			if slices.ContainsFunc(found, func(other string) bool { return !valid.Is(guests.Email(other)) }) {
				n.add(extraAddress, r)
			}
			return string(valid)
		}
	}
	if len(found) > 0 {
		n.add(badAddress, r)
	}
	return ""
}

func hasName(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.Is(unicode.So, r) })
}

// straighten takes the quotes off a name, and puts "O'Neil, Ann" the way that it is said.
func straighten(name string, r row, n *notes) string {
	name = strings.Trim(name, " ,;*")
	for _, pair := range []string{`""`, "“”", "''"} {
		_, size := utf8.DecodeRuneInString(pair)
		if len(name) >= len(pair) && strings.HasPrefix(name, pair[:size]) && strings.HasSuffix(name, pair[size:]) {
			name = strings.ReplaceAll(name[size:len(name)-size], `\"`, `"`)
		}
	}
	if !hasName(name) {
		return ""
	}
	last, first, _ := strings.Cut(name, ",")
	last, first = strings.TrimSpace(last), strings.TrimSpace(first)
	twoWholeNames := strings.Contains(last, " ") && strings.Contains(first, " ")
	if first == "" || twoWholeNames || strings.Contains(first, ",") || endsInSuffix(name) {
		return name
	}
	n.add(turnedRound, r)
	return first + " " + last
}

func endsInSuffix(name string) bool {
	_, after, _ := strings.Cut(name, ",")
	return suffix.MatchString(strings.TrimSpace(after))
}

// nameFrom makes "Bea Smith" of bea.smith+bunco@example.org.
func nameFrom(addr string) string {
	local, _, _ := strings.Cut(addr, "@")
	local, _, _ = strings.Cut(local, "+")
	if !hasName(local) {
		return addr[:strings.IndexByte(addr, '@')]
	}
	return cases.Title(language.Und).String(strings.NewReplacer(".", " ", "_", " ").Replace(local))
}
