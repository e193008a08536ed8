// Package people says whether two names may be one person's. Import, joining,
// replies and the search at the door all ask it, so that they agree.
package people

import (
	"slices"
	"strings"
	"unicode"

	"bunco/internal/text/names"
)

// A Name is a person's name, ready to compare.
type Name struct {
	key   string
	words []string
}

// Parse ignores case, accents and punctuation.
func Parse(name string) Name {
	bare := strings.Map(func(r rune) rune {
		if r == '\'' || r == '.' {
			return -1
		}
		return r
	}, names.Key(name))
	words := strings.FieldsFunc(bare, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Pd, r) || r == ',' })
	return Name{strings.Join(words, ""), words}
}

// Key is the same for names that match apart from case, accents, spaces and hyphens.
func (n Name) Key() string { return n.key }

func (n Name) first() string { return n.words[0] }
func (n Name) last() string  { return n.words[len(n.words)-1] }

// A Likeness is how sure it is that two names are one person's.
type Likeness int

// From least to most sure.
const (
	Different Likeness = iota
	Similar            // worth asking about, and never enough to act on
	Same
)

// Compare takes a first name alone, a nickname, an initial, a middle name or a slip of the pen for Similar.
func Compare(a, b Name) Likeness {
	switch {
	case a.key == b.key:
		return Same
	case len(a.words) == 0 || len(b.words) == 0:
		return Different
	}
	sameFirst := slices.ContainsFunc(fullNames(a.first()), func(full string) bool { return slices.Contains(fullNames(b.first()), full) })
	var similar bool
	switch {
	case len(a.words) == 1 || len(b.words) == 1:
		similar = sameFirst
	case len(a.words) == len(b.words) && !slices.Equal(a.words[1:len(a.words)-1], b.words[1:len(b.words)-1]):
		// Mary Ann Quill is not Mary Beth Quill.
	case a.last() == b.last():
		similar = sameFirst || shortened(a.first(), b.first(), 3) || misspelt(a.first(), b.first())
	default:
		similar = sameFirst && (isInitialOf(a.last(), b.last()) || isInitialOf(b.last(), a.last()) || misspelt(a.last(), b.last()))
	}
	if similar {
		return Similar
	}
	return Different
}

func shortened(a, b string, least int) bool {
	return min(len(a), len(b)) >= least && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a)) && !hasDigit(a+b)
}

func isInitialOf(initial, word string) bool { return initial == initialOf(word) && !hasDigit(word) }

func initialOf(word string) string { return string([]rune(word)[:1]) }

func hasDigit(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }

// misspelt leaves out short words and first letters, where one letter makes another name: Dan and Don, Kerry and Terry.
func misspelt(a, b string) bool {
	return min(len(a), len(b)) >= 4 && initialOf(a) == initialOf(b) && !hasDigit(a+b) && oneEditApart([]rune(a), []rune(b))
}

// OneLetterOff reports whether one letter is added, dropped or changed, or two have changed places.
func OneLetterOff(a, b Name) bool { return oneEditApart([]rune(a.key), []rune(b.key)) }

func oneEditApart(a, b []rune) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) == 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

// Search returns a test of whether a name is one that someone is looking for.
func Search(typed string) func(name string) bool {
	wanted := Parse(typed)
	return func(name string) bool { return names.Matches(name, typed) || Compare(Parse(name), wanted) != Different }
}
