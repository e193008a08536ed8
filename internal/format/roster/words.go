package roster

import (
	_ "embed" // for words.txt
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"bunco/internal/text/names"
)

//go:embed words.txt
var wordFile string

// The lists of words.txt, which says what each is for.
var (
	wordLists = readWordLists()

	fillers, persons, attendees, buyers = wordLists["fillers"], wordLists["persons"], wordLists["attendees"], wordLists["buyers"]
	extras, companions, elsewhere       = wordLists["extras"], wordLists["companions"], wordLists["elsewhere"]
	nameWords, noteWords, dishWords     = wordLists["nameWords"], wordLists["noteWords"], wordLists["dishWords"]
	titleWords, labelWords, remarkWords = wordLists["titleWords"], wordLists["labelWords"], wordLists["remarkWords"]
	sentenceWords, courses, foods       = wordLists["sentenceWords"], wordLists["courses"], wordLists["foods"]
	particles, honorifics, suffixes     = wordLists["particles"], wordLists["honorifics"], wordLists["suffixes"]
	givenNames                          = wordLists["givenNames"]
)

type wordSet map[string]bool

func readWordLists() map[string]wordSet {
	lists, set := map[string]wordSet{}, wordSet{}
	for word := range strings.FieldsSeq(regexp.MustCompile(`#.*`).ReplaceAllString(wordFile, "")) {
		switch word[0] {
		case '[':
			set = wordSet{}
			lists[strings.Trim(word, "[]")] = set
		case '@':
			maps.Copy(set, lists[word[1:]])
		default:
			set[names.Key(word)] = true
		}
	}
	return lists
}

func (s wordSet) has(word string) bool   { return s[word] }
func (s wordSet) any(text string) bool   { return slices.ContainsFunc(words(text), s.has) }
func (s wordSet) leads(text string) bool { w := words(text); return len(w) > 0 && s[w[0]] }
func (s wordSet) all(text string) bool {
	w := words(text)
	return len(w) > 0 && len(slices.DeleteFunc(w, s.has)) == 0
}

var wordJoiner = strings.NewReplacer("'", "", "e-mail", "email", "e mail", "email", "co-", "co", "(s)", "", "+1", " plus ", "ticket holder", "holder")

// words returns the first words of a text, without case, accents or apostrophes.
func words(text string) []string {
	if text = strings.ToLower(clip(text)); utf8.RuneCountInString(text) < len(text) { // Key is slow, and ASCII does not need it
		text = names.Key(text)
	}
	return strings.FieldsFunc(wordJoiner.Replace(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

func clip(text string) string { return fmt.Sprintf("%.120s", text) }

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }
func hasDigit(text string) bool  { return strings.ContainsFunc(text, unicode.IsDigit) }

// isFood leaves "Ginger Coffee" to be a person.
func isFood(text string) bool {
	return slices.ContainsFunc(words(text), func(w string) bool { return foods[w] || foods[strings.TrimSuffix(w, "s")] }) &&
		(!givenNames.leads(text) || hasSmallWord(text))
}

// isLabel reports whether a text heads or describes people, as "Table 2" does. "June" alone is a person.
func isLabel(text string) bool {
	if givenNames.leads(text) && !hasDigit(text) {
		return false
	}
	return labelWords.all(text) && !strings.EqualFold(strings.TrimRight(text, " 0123456789"), "guest") || titleWords.any(text) && !strings.ContainsAny(text, ",@")
}
