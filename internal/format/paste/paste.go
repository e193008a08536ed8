// Package paste reads the rolls in a page that a host has copied from a forum or a chat.
//
// [Read] finds the posts, who wrote them and the dice in them. It needs only the
// players' [Names]. [Page.Plan] then sets those rolls against the game: which are
// saved already, which are new, and which are in doubt. Neither changes anything.
package paste

import (
	"fmt"
	"strings"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
)

// MaxRolls is the most in one paste, counting those that are skipped.
const MaxRolls = 2000

// MaxText and MaxHTML are the longest paste, in bytes. A browser writes out every style in the HTML that it copies.
const (
	MaxText = 1 << 20
	MaxHTML = 4 << 20
)

// A Page is what was found in a paste.
type Page struct {
	Text  string // that was read. Reading it again gives the same page
	Rolls []Roll

	stages    []stageLine
	roundWord string
}

// A Roll is some dice in a post, or the place where they should be.
type Roll struct {
	Key    string // tells it from the page's others
	Line   int
	Text   string // of that line
	Author Author
	Dice   []dice.Face // three, or one for a tie-break. With a Flaw, any number
	Total  int         // as the post gives it, or 0
	Flaw   string      // why the dice cannot be taken as they are
	Unseen bool        // the flaw is that the post does not show them
	// Nickname is true if someone typed the author's name, so that the forum may know them by another.
	Nickname bool

	proxy         proxy
	voice         voice
	quoting       Author // whose roll it may only repeat
	machine       bool   // a dice roller wrote it
	inPlayersPost bool
	post          int    // the line on which its post began
	stamp         string // its post's date, time and number
}

// A voice is how a post brings up some dice.
type voice int

const (
	rolled     voice = iota
	unclear          // in a sentence that may or may not report a roll
	talk             // wished for, or remembered
	quoted           // certainly inside a quote
	afterQuote       // after the start of a quote that has no visible end
	retold           // under another name than the post's
	signature
)

// A proxy is whom a post says that it rolls for.
type proxy struct {
	player  record.ID
	partner bool
}

// A stageLine is a heading such as "Stage 2", and how many rolls come before it.
type stageLine struct {
	game, round, after int
	hers               bool // it is worded as the game master's ready posts are
	opens              bool // and as the first of a round
}

// Read finds the rolls in a paste. The HTML is optional, and is preferred since it marks quotes and describes pictures.
func Read(text, html string, who *Names) (Page, error) {
	if len(text) > MaxText || len(html) > MaxHTML {
		return Page{}, errTooLong()
	}
	if html == "" && looksLikeHTML(text) {
		html = text
	}
	if html != "" {
		shown, err := textOf(html)
		if err != nil {
			return Page{}, err
		}
		if page, err := readText(shown, who); err != nil || len(page.Rolls) > 0 {
			return page, err
		}
	}
	page, err := readText(text, who)
	if err == nil && len(page.Rolls) == 0 {
		err = refusal.Malformed.Say("There are no rolls in that. Paste a thread’s page, or lines such as “Ann: 4 4 2”. " +
			"If the dice are pictures, copy the page in a browser and paste it straight into the box.")
	}
	return page, err
}

func errTooLong() error {
	return refusal.TooLarge.Say("Please paste at most %d MB of text at a time.", MaxText>>20)
}

func readText(text string, who *Names) (Page, error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "").Replace(strings.ToValidUTF8(text, "\ufffd"))
	r := reader{names: who, lines: linesOf(text)}
	for ; r.at < len(r.lines); r.at++ {
		if r.readLine(); len(r.page.Rolls) > MaxRolls {
			return Page{}, refusal.TooLarge.Say("Please paste at most %d rolls at a time.", MaxRolls)
		}
	}
	r.settleCue()
	nth := map[int]int{}
	for i := range r.page.Rolls {
		roll := &r.page.Rolls[i]
		roll.Key = fmt.Sprintf("%d-%d", roll.Line, nth[roll.Line])
		nth[roll.Line]++
		if handle := roll.Author.Handle; handle != "" && !roll.Author.known() {
			roll.Author.Like = who.like(handle)
		}
	}
	r.page.Text, r.page.roundWord = text, who.roundWord
	return r.page, nil
}
