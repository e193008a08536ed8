package paste

import (
	"cmp"
	"path"
	"strings"

	"golang.org/x/net/html"

	"bunco/internal/text/lazy"
)

var (
	htmlTag = lazy.Compile(`(?i)<(?:/(?:div|p|td|span|li|blockquote|article|body)|br ?/?|img\s[^>]*)>`)

	blockTags  = setOf(`address article aside blockquote br cite dd div dl dt footer h1 h2 h3 h4 h5 h6 header hr li ol p pre section table tr ul`)
	hiddenTags = setOf(`script style title textarea select nav noscript template svg s del strike`)
	emptyTags  = setOf(`area base br col embed hr img input link meta source track wbr`)

	quoteClass = lazy.Compile(`(?i)(?:^|\s)(?:quote|bbcode_quote|quote_container|ipsQuote|mycode_quote|quoteheader|bbCodeBlock--quote|repliedMessage\S*|quoted\S*)(?:\s|$)`)
	// rollersQuote is how Discourse's and SMF's dice rollers start the plain blockquote that holds their result.
	rollersQuote = lazy.Compile(`^(?:🎲|:game_die:|Rolled \d*d\d+ :)`)
	// rollersTip is the tooltip that has the dice behind a total, as in Roll20.
	rollersTip  = lazy.Compile(`(?i)\b\d+d6 ?[=:]`)
	anyTag      = lazy.Compile(`<[^>]*>`)
	hiddenClass = lazy.Compile(`(?i)signature|pagenav|pagination|pagelinks|reactionsBar`)
)

func looksLikeHTML(text string) bool { return htmlTag.MatchString(text) }

// A region is an element that is open. Counting the tags of its name finds its end, however deep the page is.
type region struct {
	tag   string
	depth int
}

func (r *region) follow(tag string, start bool) {
	switch {
	case r.depth == 0 || tag != r.tag:
	case start:
		r.depth++
	default:
		r.depth--
	}
}

// A flattener writes HTML out as the text that a browser shows.
type flattener struct {
	out, line          strings.Builder
	quote, hidden, pre region
	lineQuoted         bool
	plainQuote         bool // the line is the first of a blockquote that has no class, and is in no other
}

// textOf returns what some HTML shows, with quotes marked by ">>", dice pictures as their faces, and no signatures.
func textOf(page string) (string, error) {
	var f flattener
	for z := html.NewTokenizer(strings.NewReader(page)); f.out.Len()+f.line.Len() <= MaxText; {
		switch kind := z.Next(); kind {
		case html.ErrorToken:
			if f.endLine(); f.out.Len() <= MaxText {
				return f.out.String(), nil
			}
		case html.TextToken:
			f.write(string(z.Text()))
		case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
			f.tag(z, kind)
		case html.CommentToken, html.DoctypeToken:
		}
	}
	return "", errTooLong()
}

func (f *flattener) write(text string) {
	if f.hidden.depth > 0 {
		return
	}
	for part := range strings.Lines(text) {
		f.lineQuoted = f.lineQuoted || f.quote.depth > 0 && strings.TrimSpace(part) != ""
		f.line.WriteString(part)
		if f.pre.depth > 0 && strings.HasSuffix(part, "\n") {
			f.endLine()
		}
	}
}

func (f *flattener) endLine() {
	if text := strings.Join(strings.Fields(withoutBlanks(f.line.String())), " "); text != "" {
		if f.lineQuoted && (!f.plainQuote || !rollersQuote.MatchString(text)) {
			f.out.WriteString(">> ") // one mark before a die would be a roller's
		}
		f.out.WriteString(text + "\n")
		f.plainQuote = false
	}
	f.line.Reset()
	f.lineQuoted = false
}

func (f *flattener) tag(z *html.Tokenizer, kind html.TokenType) {
	name, more := z.TagName()
	tag, start := string(name), kind == html.StartTagToken
	var p picture
	keepsLines := tag == "pre"
	for more {
		var key, value []byte
		key, value, more = z.TagAttr()
		switch string(key) {
		case "alt":
			p.alt = string(value)
		case "title", "aria-label":
			p.title = string(value)
		case "src":
			p.source = string(value)
		case "class", "data-role":
			p.class += " " + string(value[:min(len(value), longestName)])
			if len(p.class) > 2*longestName {
				more = false
			}
		case "style":
			keepsLines = keepsLines || strings.Contains(string(value), "white-space: pre") || strings.Contains(string(value), "white-space: break-spaces")
		}
	}
	if blockTags[tag] {
		f.endLine()
	}
	switch {
	case tag == "img":
		f.write(cmp.Or(p.text(), p.blank()))
	case tag == "td" || tag == "th" || tag == "time" || tag == "button":
		f.write(" ")
	case start && tag == "blockquote":
		f.plainQuote = p.class == "" && f.quote.depth == 0
	case start && tag == "span" && rollersTip.MatchString(p.title):
		f.write(" " + anyTag.ReplaceAllString(p.title, "") + " = ")
	case start && dieClass.MatchString(p.class):
		f.write(" ") // or three dice, each in a span, would run together
	}
	if emptyTags[tag] || kind == html.SelfClosingTagToken {
		return
	}
	for r, opens := range map[*region]bool{
		&f.quote:  tag == "blockquote" && !strings.Contains(p.class, "messageText") && !strings.Contains(p.class, "postcontent") || tag != "a" && quoteClass.MatchString(p.class),
		&f.hidden: hiddenTags[tag] || hiddenClass.MatchString(p.class),
		&f.pre:    keepsLines,
	} {
		if r.follow(tag, start); start && opens && r.depth == 0 {
			*r = region{tag, 1}
		}
	}
}

// A picture is an image in a post.
type picture struct{ alt, title, source, class string }

var (
	dieClass = lazy.Compile(`(?i)(?:^|[^a-z])(?:dic?e|d6)`)
	// faceName is "4", "Die 4", "d6_4", "dice-six-faces-four" or "rolled a 4".
	faceName  = lazy.Compile(`(?i)^\W*((?:(?:dic?e|d6|six[-_ ](?:sided|faces)|6[-_ ]sided|face|roll(?:ed)?|showing|shows|a|of|white|red|black)[\W_]*)*)([1-6]|one|two|three|four|five|six)\W*$`)
	notOfDice = lazy.Compile(`(?i)avatar|emoji|smil|badge|rank|logo|game_die`)
)

// text is the face that a picture shows, or unseenDie if it is a die that does not say, or else nothing.
func (p picture) text() string {
	file := ""
	if !strings.HasPrefix(p.source, "data:") && len(p.source) < 2000 {
		address, _, _ := strings.Cut(p.source, "?")
		file = strings.TrimSuffix(path.Base(address), path.Ext(address))
		p.class += " " + path.Base(path.Dir(address)) + " " + file
	}
	if alt := strings.TrimSpace(p.alt); strings.ContainsAny(alt, "⚀⚁⚂⚃⚄⚅🎲\u20e3") || alt == ":game_die:" {
		return " " + alt + " "
	}
	isDie := dieClass.MatchString(p.class+" "+p.alt+" "+p.title) && !notOfDice.MatchString(p.class+" "+p.alt)
	for i, name := range []string{p.alt, p.title, file} {
		m := faceName.FindStringSubmatch(name)
		// A file called "d6" is any die, and one called "4" may be anything.
		if m != nil && !strings.Contains(strings.ToLower(p.class), "avatar") && (i < 2 || isDie) {
			return " " + string([]rune("⚀⚁⚂⚃⚄⚅")[valueOf(strings.ToLower(m[2]))-1]) + " "
		}
	}
	if isDie {
		return " " + unseenDie + " "
	}
	return ""
}

// blankPicture stands for a picture that says nothing of itself, until its line has been seen whole.
const blankPicture = "\uf8fe"

var (
	blankRun   = lazy.Compile(blankPicture + `(?:[\s\x{a0}]*` + blankPicture + `)*`)
	decoration = lazy.Compile(`(?i)star|pip|icon|award|medal|troph|reputation|spacer|button`)
)

func (p picture) blank() string {
	about := p.class + " " + p.source[:min(len(p.source), longestHeading)]
	if strings.TrimSpace(p.alt+p.title) != "" && !strings.Contains(strings.ToLower(p.alt), "image") || notOfDice.MatchString(about) || decoration.MatchString(about) {
		return ""
	}
	return blankPicture
}

// withoutBlanks takes pictures that stand side by side in threes for dice, and drops the rest.
func withoutBlanks(line string) string {
	return blankRun.ReplaceAllStringFunc(line, func(run string) string {
		if n := strings.Count(run, blankPicture); n%3 == 0 {
			return strings.Repeat(" "+unseenDie+" ", n)
		}
		return strings.ReplaceAll(run, blankPicture, "")
	})
}
