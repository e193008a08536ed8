package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/api"
)

func TestForumEventAcrossARestart(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ann := s.phone("Ann").open("/")
	ann.tap("Host an event")
	ann.tap("Right now")
	ann.tap("Over days")
	ann.tap("Its name and rules")
	ann.fill("What’s it called?", "Spring Bunco")
	ann.tap("Create the event")
	link, code := ann.value("Or send this link"), ann.texts("#join-code")[0]
	ann.fill("Playing too?", "Ann")
	ann.tap("I’m in")
	ann.seeNo("Playing too?")

	phones := []*phone{ann}
	for _, name := range []string{"Bea", "Cyd", "Dot"} {
		phones = append(phones, s.phone(name).open(link).join(name))
	}
	for _, name := range []string{"Eve", "Flo", "Gus"} {
		p := s.phone(name).open("/")
		p.fill("Type the code", strings.ToLower(code))
		p.press(kb.Enter)
		p.see("Spring Bunco")
		phones = append(phones, p.join(name))
	}
	ann.see("Bea", "Gus", "7 playing")
	ann.tap("Start playing")
	ann.see("Picking partners")
	ann.tap("Play")
	ann.see("Pick your partner")
	g := s.eventOn(ann).party(phones...)
	g.host = ann
	var loadedAt []float64
	for _, p := range phones {
		loadedAt = append(loadedAt, p.loadedAt())
	}

	bea, cyd, dot := phones[1], phones[2], phones[3]
	ann.tap("Dot")
	dot.see("Your partner is Ann")
	bea.see("Your partner is Cyd")
	cyd.see("Your partner is Bea")

	before := g.playUntil("the middle of a round", func(now api.State) bool {
		return now.Round >= 2 && now.Phase == game.Playing && !now.Tables[0].Done && now.Tables[0].Points != [2]int{}
	})
	s.stop()
	for _, p := range phones {
		p.see("Reconnecting")
	}
	s.start()
	for _, p := range phones {
		p.seeNo("Reconnecting")
	}
	if after := g.state(); encode(t, after) != encode(t, before) {
		t.Fatalf("the restart went from %s to %s", encode(t, before), encode(t, after))
	}

	g.playUntil("the end", inPhase(game.Finished))
	g.wantResultsOfRecord(s.phone("a watcher").open(watchingLink(s, g.event)))
	for i, p := range phones {
		if p.loadedAt() != loadedAt[i] {
			t.Errorf("%s’s page was loaded again", p.owner)
		}
	}
}

// watchingLink reads the link off the host's page, on a second device of theirs.
func watchingLink(s *site, e *event) string {
	s.t.Helper()
	host := s.phone("the host").open("/go/" + e.id + "/" + e.token)
	host.goTo("Links")
	return host.value("They can see everything")
}

func TestHallEventWithItsBreak(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	// A whole night is some 1,300 taps, which take minutes.
	half, goal := 3, 7
	if os.Getenv("BUNCO_WHOLE_NIGHT") != "" {
		half, goal = rules.Hall().Rounds, rules.Hall().Goal
	}
	guests := []string{"Ann", "Bea", "Cyd", "Dot", "Eve", "Flo", "Gus"}
	e := s.create(fields{
		"title": "Hall night", "preset": "hall", "dice": "rolled", "players": guests,
		"rules": fields{"roll_gap": "0s", "rounds": half, "goal": goal},
	})
	var phones []*phone
	for i, name := range guests {
		phones = append(phones, s.phone(name).open(e.playerLink(i)))
	}
	g := e.party(phones...)
	g.host = s.phone("the host").open(e.hostLink())
	g.host.tap("Start playing")

	g.playUntil("the break", func(now api.State) bool { return now.Round == half && now.Phase == game.Between })
	told := map[record.ID]string{}
	for id, p := range g.phones {
		p.see("Time for a break", "Your partner is")
		told[id] = p.text()
	}
	g.host.tap("Start game 2")
	g.host.see("Game 2, round 1")
	for _, table := range e.state().Tables {
		where := fmt.Sprintf("table %d", table.Table)
		if table.Table == 1 {
			where = "the head table"
		}
		for _, id := range table.Seats {
			want := where + ". Your partner is "
			if partner := g.phones[table.Seats.PartnerOf(id)]; partner != nil {
				want += partner.owner
			}
			if p := g.phones[id]; p != nil && !strings.Contains(told[id], want) {
				t.Errorf("%s should have been told %q, but saw: %s", p.owner, want, told[id])
			}
		}
	}

	g.playUntil("the end", inPhase(game.Finished))
	g.wantResultsOfRecord(g.host)
	g.host.tap("Ann")
	g.host.see("Scorecard", "Game 1", "Game 2")
	if lines := g.host.texts(".rounds li"); len(lines) != 2*half {
		t.Errorf("Ann’s scorecard has %d lines: %q", len(lines), lines)
	}
}

func TestTryItNow(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	you := s.phone("a visitor")
	you.allowMotion()
	you.open("/").tap("Try it now")
	you.see("Head table", "Round 1 of 2")
	e := s.eventOn(you)
	g := e.party(you)
	if tables, players := e.state().Tables, e.replay().Standings(); len(tables) != 2 || len(players) != 8 {
		t.Fatalf("dealt into %v with %v", tables, players)
	}
	g.playUntil("the visitor and both tables’ computer players had rolled", func(api.State) bool {
		rolls := e.rolls()
		rolled := func(table int, visitor bool) bool {
			return slices.ContainsFunc(rolls, func(r record.Roll) bool {
				return r.Table == table && r.By == "" && (g.phones[r.Player] == you) == visitor
			})
		}
		return (rolled(1, true) || rolled(2, true)) && rolled(1, false) && rolled(2, false)
	})
	you.open("/").see("A practice game")
}
