package e2e

import (
	_ "embed"
	"testing"
)

//go:embed testdata/lettering.js
var letteringScript string

// largeText is the site's 112.5% on a phone whose text is set to 130%.
const largeText = "146%"

// reaching has letters that reach beyond their line: under it, over it and to its left.
var reaching = []string{"Jo Gray", "Peggy Jay", "Émile Joy", "Jacqueline Å", "jo quigley", "Judy", "Gigi", "Jerry"}

func (p *phone) setTextSize(size string) {
	p.t.Helper()
	evaluate[string](p, "document.documentElement.style.fontSize = "+encode(p.t, size))
}

// wantNo fails the test if a function of lettering.js finds anything.
func (p *phone) wantNo(fault, name string) {
	p.t.Helper()
	if found := evaluate[[]string](p, letteringScript+"document.fonts.ready.then(lettering."+fault+")"); len(found) > 0 {
		p.t.Errorf("%s, at %v: %s: %q", name, p.screen, fault, found)
	}
}

// scoresTour shows a table whose scores have two digits, to a player and to someone watching.
func scoresTour(t *testing.T, at stop) {
	t.Helper()
	s := newSite(t)
	e := s.create(fields{"title": "Judy’s party", "dice": "typed", "players": reaching, "rules": fields{"seating": "signup", "goal": 100, "turn_time": "0s"}})
	e.nextRound()
	for range 2 {
		for _, faces := range [][]int{{1, 1, 1}, {1, 1, 1}, {2, 3, 4}} {
			e.act(fields{"type": "roll", "table": 1, "dice": faces})
		}
	}
	at.visit(s.phone("a player").open(e.playerLink(0)), "player", "Them 42")
	at.visit(s.phone("a guest").open(e.watchLink()).open(e.page("tables/1")), "watching", "42")
}

func (p *phone) wantWholeWordsInLargeText(name string) {
	p.t.Helper()
	usual := p.screen
	p.setTextSize(largeText)
	p.resize(narrowest)
	p.screenshot(name + "-large")
	p.wantNo("brokenWords", name)
	p.setTextSize("")
	p.resize(usual)
}

func (p *phone) wantNoLetterClipped(name string) {
	p.t.Helper()
	p.glimpse(name)
	p.wantNo("clippedLetters", name)
}

// The online pages get their large text in TestEveryPageIsAccessibleAndFitsAndKeepsNamesAsText.
func TestNoLetterIsClippedAndWordsStayWholeInLargeText(t *testing.T) {
	t.Parallel()
	both := func(p *phone, name string) {
		p.wantNoLetterClipped(name)
		p.wantWholeWordsInLargeText(name)
	}
	t.Run("scores", func(t *testing.T) { scoresTour(t, both) })
	t.Run("pad", func(t *testing.T) { padTour(t, reaching, both) })
}

func TestNoLetterIsClippedOnTheBigScreen(t *testing.T) {
	t.Parallel()
	screenTour(t, reaching, func(p *phone, name string) {
		p.resize(bigTV)
		p.wantNoLetterClipped(name)
	})
}
