package roster

import (
	"cmp"
	"slices"
	"strings"

	"bunco/internal/event/guests"
	"bunco/internal/text/lazy"
)

var (
	// marker matches the numbers, bullets and pictures before a name.
	marker = lazy.Compile(`^(?:(?:[-–—>•·*~@\x{2190}-\x{2bff}\x{e000}-\x{f8ff}\x{1f000}-\x{1faff}\x{fe0f}\x{200d}]|[o+] |\[[ xX]?\]|\(?(?:[a-z]|[ivx]+)[.)] |\(?[A-Z]\)|` +
		`[(#]?\d{1,5}(?:[.):、]|\x{fe0f}?\x{20e3}| ?[-–]| ))\s*)+`)
	// address matches loosely, so that a mistyped one is not taken for part of a name.
	address    = lazy.Compile(`(?:mailto:)?[^\s<>()\[\],;:|"“”]+@[^\s<>()\[\],;:|"“”]+`)
	phone      = lazy.Compile(`\+\d(?:[ ().-]{0,2}\d){8,14}|(?:\b1[-.])?(?:\(\d{3}\) ?|\b\d{3}[-. ])?\b\d{3}[-. ]\d{4}\b|\b\d{10,11}\b|\b0\d{1,4}(?:[ -]\d{2,6}){1,4}\b`)
	handle     = lazy.Compile(`\(@[^\s()]*\)`)
	nickname   = lazy.Compile(`^(\pL+) (\(\pL+\)) (\p{Lu}[\pL'’-]+)`)
	plusOne    = lazy.Compile(`(?i)(?:\+ ?|\bplus[ -])(?:\d|one|two)\b(?: guests?)?|(?:[+&]|\b(?:and|with|w/|plus)) ?(?:a |her |his |my |\d )?(?:guest|friend|husband|wife|spouse|partner|sister|daughter)s?\b|\bx ?\d\b`)
	picture    = lazy.Compile(`[\x{2190}-\x{2bff}\x{1f000}-\x{1faff}]|[\x{fe0f}\x{200d}]|\?+$|\$\d[\d.]*`)
	partBreak  = lazy.Compile(`(?:^|\s)[-=>]+|-+(?:\s|$)|--+|[–—:;|=<>()\[\]]|\.{3,}|…`)
	digitsOnly = lazy.Compile(`^\d+ $`)
	comma      = lazy.Compile(`[,，、]`)
	bringing   = lazy.Compile(`(?i)\b(?:bring(?:s|ing)?) (.+)`)
)

func isAddress(cell string) bool {
	return strings.Contains(cell, "@") && !strings.Contains(cell, " ") && address.MatchString(cell)
}

func findAddress(text string) string {
	return strings.Trim(strings.TrimPrefix(address.FindString(text), "mailto:"), "'.")
}

// parse reads an entry, whose Name is a typed line or a cell. What is certain by its form (addresses, phone numbers)
// is taken out first. The rest falls into parts at dashes and brackets: the most name-like is the names, and the others
// are details. If no part is a name, the one person returned has details alone.
func (s style) parse(p Person) []Person {
	text := p.takeFields()
	parts := pieces(partBreak, text)
	at, best, tied := -1, 0, false
	for i, part := range parts {
		if score := nameScore(part); score > best {
			at, best, tied = i, score, false
		} else if score == best && score >= likelyName && (score > likelyName || !isSurname(part) || isSurname(parts[at])) {
			tied = true
		}
	}
	if at < 0 && s.inCell && len(parts) > 0 && hasLetter(parts[0]) {
		at = 0
	}
	var name string
	for i, part := range parts {
		if i == at {
			name, part = cutDetails(part)
		}
		s.addDetail(&p, part, strings.Contains(clip(text), "("+part))
	}
	if tied {
		p.doubt("More than one part of this could be a name.")
	}
	if p.Name = unquote(name); name == "" || isSentence(p.Name) || honorifics.all(anyJoin.Split(p.Name, 2)[0]) {
		return []Person{p}
	}
	all, certain := s.splitNames(p.Name)
	if len(all) == 0 {
		return []Person{p}
	}
	if !certain {
		p.doubt(quote(p.Name) + " could be one person or more.")
	}
	return p.share(all)
}

// takeFields moves what has a certain form out of the entry, and returns the rest.
func (p *Person) takeFields() string {
	text := p.Name
	take := func(pattern lazy.Regexp, keep func(string)) {
		text = pattern.ReplaceAllStringFunc(text, func(found string) string { keep(found); return "|" })
	}
	text = handle.ReplaceAllString(text, "|")
	take(address, func(found string) { p.Email = cmp.Or(p.Email, findAddress(found)) })
	take(phone, func(found string) { p.Phone = join(p.Phone, found) })
	prefix := marker.FindString(text)
	if strings.ContainsAny(prefix, "❌✖✗✘🚫") {
		p.Reply = guests.SaidNo
	}
	if text = text[len(prefix):]; digitsOnly.MatchString(prefix) && isSmall(strings.SplitN(text, " ", 2)[0]) && !givenNames.leads(text) {
		text = prefix + text // the number belongs, as in "7 layer dip"
	}
	if at := strings.LastIndexByte(text, '-'); at > 0 && strings.Contains(text[:at], " ") && (isFood(text[at:]) || readReply(text[at+1:]).known) && !isFood(text[:at]) {
		text = text[:at] + "|" + text[at+1:] // a hyphen with no spaces, as in "Ann Lee-apple pie"
	}
	text = nickname.ReplaceAllString(tidy(strings.ReplaceAll(text, ",", ", ")), "$1 $3 $2")
	take(plusOne, func(found string) {
		// After a dash, "x2" is more likely two pies.
		if before, _, _ := strings.Cut(text, found); !strings.EqualFold(found[:1], "x") || !partBreak.MatchString(strings.TrimRight(before, " (")) {
			p.Guests += extraGuests(found)
		}
		p.Note = join(p.Note, found)
	})
	take(picture, func(found string) { p.Reply = cmp.Or(p.Reply, readReply(found).said) })
	return text
}

// extraGuests reads how many come with someone, from words such as "+2", "and a friend" or "x2".
func extraGuests(text string) int {
	text = strings.ToLower(text)
	digit := strings.IndexAny(text, "0123456789")
	switch {
	case digit >= 0 && text[0] == 'x':
		return max(int(text[digit]-'0')-1, 0)
	case digit >= 0:
		return int(text[digit] - '0')
	case strings.Contains(text, "two"):
		return 2
	case text == "", strings.HasSuffix(text, "s") && !strings.HasSuffix(text, "yes"):
		return 0
	}
	return 1
}

// How much a part looks like names.
const (
	notName = iota
	unlikelyName
	likelyName
	knownName
	knownFullName
)

func nameScore(part string) int {
	name, _ := cutDetails(part)
	given := givenNames.leads(name) || slices.ContainsFunc(pieces(comma, clip(name)), givenNames.leads)
	switch {
	case !hasLetter(name), isLabel(name), paidCell.MatchString(name), courses.all(name), !given && readReply(name).known:
		return notName
	case !givenNames.leads(name) && isFood(name) && !strings.Contains(name, ","), isSentence(name), !given && (hasSmallWord(name) || remarkWords.all(name)):
		return unlikelyName
	case given && len(mainWords(name)) > 1:
		return knownFullName
	case given:
		return knownName
	}
	return likelyName
}

// cutDetails parts a name from what follows it with only a space or a comma between: "Ann Lee will bring pie".
func cutDetails(part string) (name, details string) {
	fields := strings.Fields(clip(part))
	for i := 1; i < len(fields); i++ {
		name, details = strings.Join(fields[:i], " "), strings.Join(fields[i:], " ")
		small, afterComma := isSmall(fields[i]) && !isSmall(fields[0]), strings.HasSuffix(name, ",")
		answer := paidCell.MatchString(details) || (small || i == len(fields)-1 && len(details) > 1) && readReply(details).known
		if answer || afterComma && remarkWords.all(details) || (small || afterComma) && (isFood(details) && !givenNames.leads(details) || bringing.MatchString(details)) && !isFood(name) {
			return strings.TrimSuffix(name, ","), strings.TrimSpace(strings.TrimPrefix(part, name))
		}
		if small {
			break
		}
	}
	return part, ""
}

// addDetail files a part that is not the name.
func (s style) addDetail(p *Person, part string, bracketed bool) {
	if !hasLetter(part) {
		return
	}
	r, brings := readReply(part), bringing.FindStringSubmatch(part)
	p.Reply = cmp.Or(r.said, p.Reply)
	switch {
	case r.mixed:
		p.doubtReply(part)
	case brings != nil && !companions.any(brings[1]) && !givenNames.leads(brings[1]):
		p.Dish = join(p.Dish, strings.TrimRight(brings[1], ".!"))
	case paidCell.MatchString(part):
		p.Paid = true
	case r.known && !givenNames.any(part), labelWords.all(part) && !remarkWords.any(part):
	case remarkWords.any(part) && !isFood(part), isLabel(part):
		p.Note = join(p.Note, part)
	case isFood(part), !bracketed && !s.inCell && !isSentence(part) && !givenNames.leads(part) && !hasDigit(part) && (s.dishes || hasSmallWord(part)):
		p.Dish = join(p.Dish, part)
	default:
		if p.Note = join(p.Note, part); isSentence(part) || !bracketed && !hasDigit(part) {
			p.doubt("It is not clear what " + quote(part) + " means here.")
		}
	}
}

// isSentence reports whether a text has words that no name has, apart from those that join names.
func isSentence(text string) bool {
	return slices.ContainsFunc(strings.Fields(clip(text)), func(w string) bool {
		return sentenceWords.all(w) && !strings.EqualFold(w, "and") && (isSmall(w) || !givenNames.leads(text))
	})
}

func unquote(name string) string {
	for _, pair := range [][2]string{{`"`, `"`}, {"“", "”"}, {"'", "'"}} {
		if inner, ok := strings.CutPrefix(name, pair[0]); ok && strings.HasSuffix(inner, pair[1]) {
			return tidy(strings.ReplaceAll(strings.TrimSuffix(inner, pair[1]), `\"`, `"`))
		}
	}
	if w := strings.Fields(name); len(w) > 0 && (len(w[len(w)-1]) > len("Esq.") || givenNames.all(w[len(w)-1])) {
		return strings.TrimRight(name, ".!")
	}
	return name
}
