package paste

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A reader goes through a paste's lines, and keeps track of whose post it is in.
type reader struct {
	names *Names
	lines []line
	at    int
	page  Page

	post   post
	askers []Author // who have told a bot to roll, and had no answer yet
	asked  Author   // the latest of those
	cue    *cue
}

// A post is what is known of the one being read.
type post struct {
	author   Author
	stamp    string // empty until its date is seen
	stampAt  int    // the line of that
	named    int    // the line that gave the author
	first    int    // its first roll among the page's
	chat     bool   // it has no profile beside it, so a bare "442" is no post count
	oneLine  bool   // it began "Name: …"
	bot      bool
	speaker  Author // whom the lines in hand are about, if not the author
	proxy    proxy
	signed   bool // its signature has begun
	ruled    bool // a line was drawn under its rolls, which may start a signature
	quoting  *Author
	quoteAt  int // the first roll since the quote began
	quoteNew bool
}

// longestHeading bounds the lines that may be more than a post's words, in bytes.
const longestHeading = 200

func (r *reader) text(offset int) string {
	if i := r.at + offset; i >= 0 && i < len(r.lines) && len(r.lines[i].text) <= longestName {
		return r.lines[i].text
	}
	return ""
}

func (r *reader) begin(author Author) {
	r.settleCue()
	r.post = post{author: author, named: r.at, first: len(r.page.Rolls), bot: !author.known() && botNames[looseKey(author.Handle)]}
}

func (r *reader) hasRolls() bool { return len(r.page.Rolls) > r.post.first }

func (r *reader) readLine() {
	l := r.lines[r.at]
	if l.quoted {
		r.post.quoting = nil
		r.readQuoted(l)
		return
	}
	if len(l.text) <= longestHeading && (r.readQuoteMark(l) || r.readFurniture(l.text) || r.readHeading(l.text)) {
		return
	}
	r.readBody(l, r.readSpeaker(l.text))
}

// readQuoteMark takes the lines that start and end a quote.
func (r *reader) readQuoteMark(l line) bool {
	if quoteEnd.MatchString(l.text) {
		for i := r.post.quoteAt; r.post.quoting != nil && i < len(r.page.Rolls); i++ {
			r.page.Rolls[i].voice = quoted
		}
		r.post.quoting, r.post.speaker, r.post.proxy, r.cue = nil, Author{}, proxy{}, nil
		return true
	}
	lower := strings.ToLower(l.text)
	if !slices.ContainsFunc([]string{"said", "wrote", "quote", "posted by", "reply"}, func(w string) bool { return strings.Contains(lower, w) }) {
		return false
	}
	m := quoteHead.FindStringSubmatch(l.text)
	if m == nil || strings.Contains(m[4], ": ") {
		return false
	}
	r.startQuote(r.names.find(m[1] + m[2] + m[3] + m[4]))
	if rest := l.text[len(m[0]):]; rest != "" && !onlyStamp.MatchString(rest) {
		r.readBody(l, r.readSpeaker(rest))
	}
	return true
}

func (r *reader) startQuote(of Author) {
	r.settleCue()
	r.post.quoting, r.post.quoteAt, r.post.quoteNew = &of, len(r.page.Rolls), true
}

// readFurniture takes what a forum puts around a post: its profile, buttons and page numbers.
func (r *reader) readFurniture(text string) bool {
	words, before := wordsOf(text), wordsOf(r.text(-1))
	switch {
	case signatureRule.MatchString(text):
		r.post.signed = true
	case anyRule.MatchString(text):
		r.post.ruled = r.hasRolls()
	case edited.MatchString(text), isProfile(text) && !r.isNamed(text):
	case len(words) > 0 && pagingWords.hasAll(words) && !strings.Contains(text, ":") && !strings.HasPrefix(strings.ToLower(text), words[0]+" ") && countsUp(text),
		len(words) > 0 && pagingWords.hasAll(words) && (strings.HasPrefix(words[0], "p") || slices.Contains(words, "page") || len(words) > 1 && countsUp(text)):
	case len(words) == 0 && countsUp(text) && (isOneOf(r.text(1), "next") || isOneOf(r.text(-1), "prev", "previous", "page", "pages")):
	case isLabel(r.text(-1)) && r.cue == nil && !r.isNamed(r.text(-1)):
		// The value under a label. Under "Likes" it may be a name, and under "Joined" a date.
		return len(words) == 0 && !strings.Contains(text, " ") && text[0] != '#' ||
			strings.HasPrefix(before[0], "join") && onlyStamp.MatchString(text) ||
			strings.HasSuffix(r.text(-1), ":") && (before[0] == "likes" || before[0] == "reactions")
	default:
		return false
	}
	return true
}

func (r *reader) isNamed(text string) bool {
	who, _ := r.names.leading(text)
	return who.known()
}

func isOneOf(text string, words ...string) bool {
	found := wordsOf(text)
	return len(found) == 1 && slices.Contains(words, found[0]) && !strings.ContainsFunc(text, unicode.IsDigit)
}

// countsUp reports whether a line's numbers go up one by one, as pages do.
func countsUp(text string) bool {
	numbers := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
	for i := 1; i < min(len(numbers), 3); i++ {
		if valueOf(numbers[i]) != valueOf(numbers[i-1])+1 {
			return false
		}
	}
	return len(numbers) > 1
}

func isLabel(text string) bool {
	words := wordsOf(text)
	return len(words) > 0 && profileWords.hasAll(words) && !rankWords.hasAll(words) && !strings.ContainsFunc(text, unicode.IsDigit)
}

// isProfile reports whether a line is like "Posts: 142" or "Joined Jan 5, 2020".
func isProfile(text string) bool {
	label := text
	if i := strings.IndexAny(text, ":0123456789"); i >= 0 {
		label = text[:i]
	}
	words := wordsOf(label)
	if len(words) == 0 || label == text || slices.Equal(words, []string{"total"}) || words[0] == "post" || words[0] == "last" && len(words) == 1 {
		return false
	}
	return profileWords.hasAll(words) || slices.Contains([]string{"joined", "join", "registered"}, words[0])
}

func isRank(text string) bool {
	words := wordsOf(text)
	return len(words) > 0 && rankWords.hasAll(words)
}

// mayBeHandle reports whether a line could be the name of someone unknown.
func mayBeHandle(text string) bool {
	words := wordsOf(text)
	furniture := func(w string) bool { return rankWords[w] || buttonWords[w] || profileWords[w] }
	return utf8.RuneCountInString(text) > 1 && len(text) <= 40 && len(words) > 0 && strings.Count(text, " ") < 4 &&
		!strings.ContainsAny(text, ":!?,=/"+unseenDie) && slices.ContainsFunc(words, func(w string) bool { return !furniture(w) }) &&
		!onlyStamp.MatchString(text) && !notation.MatchString(strings.ToLower(text)) && !slices.ContainsFunc(scanDice(text).throws, func(t throw) bool { return !t.compact })
}

// readHeading takes the lines that say who wrote a post, and when.
func (r *reader) readHeading(text string) bool {
	who, rest := r.names.leading(text)
	if who.known() && !strings.ContainsAny(rest, "0123456789"+unseenDie+"⚀⚁⚂⚃⚄⚅") && (len(wordsOf(rest)) == 0 || isRank(rest)) {
		r.readName(who, text)
		return true
	}
	if isOneOf(text, "app", "bot") {
		r.readBotTag()
		return true
	}
	if !who.known() && (isRank(r.text(1)) || isProfile(r.text(1)) || isLabel(r.text(1))) && r.headingIsOver() && mayBeHandle(text) {
		r.readName(r.names.find(text), text)
		return true
	}
	if m := postedBy.FindStringSubmatch(text); m != nil && (r.names.find(m[1]).known() || timeInText.MatchString(text)) {
		r.begin(r.names.find(m[1]))
		r.setStamp(text)
		return true
	}
	if !strings.ContainsFunc(text, unicode.IsDigit) && len(text) > len("a few seconds ago")+len(who.Handle)+8 {
		return false
	}
	if onlyStamp.MatchString(text) && !isOneOf(text, "now") {
		r.readStamp(text)
		return true
	}
	m := nameAndStamp.FindStringSubmatch(text)
	if m == nil {
		return false
	}
	// "See you at 9:30" is no heading.
	name := strings.TrimRight(m[1], " —–-•·,")
	author := r.names.find(name)
	if !author.known() && (!mayBeHandle(name) || !timeInText.MatchString(text) || isOneOf(lastWord(name), "at", "by", "until", "on", "before", "you")) {
		return false
	}
	r.begin(author)
	r.setStamp(text)
	r.post.chat = true
	r.post.bot = r.post.bot || !author.known() && (strings.Contains(text, "APP") || strings.Contains(text, "BOT"))
	return true
}

func (r *reader) setStamp(text string) { r.post.stamp, r.post.stampAt = text, r.at }

// headingIsOver reports whether a name here would be another post's, and not a title under the author's.
func (r *reader) headingIsOver() bool {
	const tallestProfile = 4
	return !r.post.author.known() && r.post.named < r.at-1 || r.post.author.Handle == "" || r.hasRolls() ||
		r.post.stamp != "" && r.post.stampAt > r.post.named || r.at-r.post.named > tallestProfile
}

// readName takes a line that is only a name.
func (r *reader) readName(who Author, text string) {
	was := r.post
	inBody := was.stamp != "" && !was.oneLine && was.author.Handle != ""
	switch {
	case strings.Contains(text, "🎲") || text[0] == '@' && (was.bot || was.author.Handle == ""):
		r.settleCue()
		r.post.speaker = who // a bot says whom it answers
	case text[0] == '@': // a mention, or Discord's note of what a reply answers
		r.startQuote(who)
		r.post.quoteNew = false
	case inBody && was.chat && len(scanDice(r.text(1)).throws) > 0 && nameAndStamp.MatchString(r.text(2)):
		r.startQuote(who)
	case inBody && strings.HasSuffix(text, ":") && !who.is(was.author):
		r.startQuote(who) // as Discourse heads one
	default:
		r.begin(who)
		// Some forums put the date first.
		if was.stamp != "" && (was.stampAt == r.at-1 && was.named >= was.stampAt-1 && !was.author.known() || who.is(was.author) && was.named == r.at-1) {
			r.post.stamp, r.post.stampAt = was.stamp, was.stampAt
		}
	}
}

func (r *reader) readBotTag() {
	if name := r.text(-1); r.post.named != r.at-1 && name != "" {
		r.begin(r.names.find(name))
	}
	r.post.bot = !r.post.author.known()
}

// readStamp takes a line that is only a date, a time or a post's number.
func (r *reader) readStamp(text string) {
	p := &r.post
	switch {
	case p.quoting != nil && p.quoteNew: // the quote's own date
	case p.stamp != "" && r.at-p.stampAt <= 2 && !r.hasRolls() && (p.stampAt == r.at-1 || !mayBeHandle(r.text(-1))):
		r.setStamp(p.stamp[:min(len(p.stamp), longestHeading)] + text)
	case p.stamp == "" && p.author.Handle != "" && !r.hasRolls() && !p.oneLine:
		r.setStamp(text)
		p.chat = r.at-p.named <= 2 && strings.Contains(text, ":") && len(text) < len("— Yesterday at 12:00 PM")+1
	case onlyClock.MatchString(text) && (text[0] == '[' || p.chat): // the same person goes on
		author, chat := p.author, p.chat
		r.begin(author)
		r.setStamp(text)
		p.chat = chat
	default:
		r.begin(r.handleAbove())
		r.setStamp(text)
	}
}

// handleAbove guesses which of the lines over a date is its post's author. The host is asked who that is.
func (r *reader) handleAbove() Author {
	for up := 1; up <= 4 && r.at-up >= 0 && r.at-up > r.post.stampAt-1; up++ {
		if text := r.text(-up); mayBeHandle(text) {
			if who := r.names.find(text); !who.known() || who.Bystander {
				return who
			}
		}
	}
	return Author{}
}
