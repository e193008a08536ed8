package paste

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// readSpeaker takes any name from the start of a line, and returns the rest.
func (r *reader) readSpeaker(text string) string {
	who, rest := r.speakerOf(text)
	when := ""
	if !who.known() && len(text) > 0 {
		if when = chatStamp.FindString(text); when != "" {
			text = text[len(when):]
			who, rest = r.speakerOf(text)
		}
	}
	if !who.known() {
		remainder := text[len(leadIn.FindString(text)):]
		if botNames[looseKey(who.Handle)] {
			remainder = strings.TrimLeft(rest, ": ")
		}
		if remainder != "" && remainder != text {
			if named, after := r.speakerOf(remainder); named.known() {
				who, rest = named, after
			}
		}
	}
	inPost := r.post.stamp != "" && !r.post.oneLine
	switch {
	case who.Handle == "":
		return text
	case r.post.quoting != nil && when == "" && !who.is(r.post.author) && !r.post.oneLine:
		r.post.speaker = who
	case !inPost || when != "" && strings.HasPrefix(rest, ":") && !who.is(r.post.author):
		r.begin(who)
		r.post.oneLine, r.post.chat, r.post.stamp = true, true, when
	case !who.known() && !r.post.bot && !rollWords.hasAny(wordsOf(firstWord(rest))):
		return text // a label of the author's own
	default:
		r.settleCue()
		r.post.speaker, r.post.proxy = who, proxy{}
	}
	return rest
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(strings.TrimLeft(text, " *_"), " ")
	return word
}

// speakerOf finds the name in "Ann: …", "Ann rolled …" or "Ann 1 4 2", known or not.
func (r *reader) speakerOf(text string) (Author, string) {
	who, rest := r.names.leading(text)
	next := strings.TrimLeft(rest, " *_>\"”")
	first, _ := utf8.DecodeRuneInString(next)
	word := strings.Join(wordsOf(firstWord(next)), "")
	// In someone's post, "Bea, 1 4 2" or "@Bea 1 4 2" is said to Bea.
	ownLine := r.post.bot || r.post.author.Handle == "" || r.post.oneLine
	if who.known() && first == ',' && ownLine &&
		(!strings.ContainsFunc(firstWord(next[1:]), unicode.IsLetter) || chatStamp.MatchString(strings.TrimSpace(next[1:]))) {
		return who, next[1:]
	}
	if who.known() && (!unicode.IsLetter(first) && first != ',' && first != '\'' && first != '’' || rollWords[word] ||
		slices.Contains([]string{"for", "on", "has", "just", "used", "s", "carried", "generated"}, word) ||
		word == "at" && chatStamp.MatchString(strings.TrimPrefix(next, "at "))) {
		if text[0] != '@' || first == ':' || ownLine || rollWords[word] {
			return who, rest
		}
		return Author{}, text
	}
	start := text[:min(len(text), longestHeading)]
	if m := nameAndVerb.FindStringSubmatch(start); m != nil {
		return r.names.find(m[1]), text[len(m[0])-1:]
	}
	end := strings.IndexAny(start, ":\t")
	for _, verb := range []string{" rolled ", " threw ", " rolls ", " Roll:", " Request:", " for ", "> ", " 🎲"} {
		if i := strings.Index(start, verb); i > 0 && (end < 0 || i < end) && (verb != " for " || end > 0) {
			end = i
		}
	}
	if end <= 0 || plainWords(wordsOf(r.names.withStages(start[:end]))) || !mayBeHandle(start[:end]) || voiceOf(start[:end]) == talk && r.post.author.Handle != "" {
		return Author{}, text
	}
	// "Nice. I rolled" names nobody.
	if words := wordsOf(start[:end]); start[end] == ' ' && (slices.Contains(words, "i") || words[len(words)-1] == "we") {
		return Author{}, text
	}
	return r.names.find(start[:end]), text[end:]
}
