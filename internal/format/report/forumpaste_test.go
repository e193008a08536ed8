package report_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/poststyle"
	"bunco/internal/format/paste"
	"bunco/internal/format/report"
)

// wantNoRollsInPosts pastes each post back with one real roll after it, which must be all that is found.
func (g *forumGame) wantNoRollsInPosts(seen map[report.PostKind]bool) {
	g.t.Helper()
	who := paste.NamesOf(g.Game, g.Details)
	for _, p := range g.posts() {
		seen[p.Kind] = true
		for _, markup := range poststyle.Markups() {
			// The game master may play too.
			for _, author := range []string{"Gwen", "Ann"} {
				text := fmt.Sprintf("%s\nToday at 9:02 AM\n%s\nBea\nToday at 9:05 AM\nI rolled 6 5 6\n", author, p.Text(markup))
				page, err := paste.Read(text, "", who)
				if err != nil || len(page.Rolls) != 1 || !slices.Equal(page.Rolls[0].Dice, []dice.Face{6, 5, 6}) || page.Rolls[0].Author.Handle != "Bea" {
					g.t.Fatalf("%s\nreads as %+v, %v", text, page.Rolls, err)
				}
			}
		}
	}
}

func TestHerOwnPostsHoldNoRolls(t *testing.T) {
	for name, players := range map[string][]string{
		"a full room": twelve, "ghosts": twelve[:9], "numbered tables": slices.Concat(twelve, strings.Fields("Mo Ned Oz Pat")),
		"handles": strings.Fields("Ann Bea cy123 Di_456 [url] **x** @everyone dice6 Roll Jo2 Kit Lu"),
	} {
		t.Run(name, func(t *testing.T) {
			// Three digits that could be dice are among the prizes, and some table's score passes through them.
			g := newForumGame(t, `"games":2,"rounds":1,"prizes":[{"for":"buncos","amounts":[1234,456]},{"for":"wins","amounts":[333,111]},{"for":"everyone","amounts":[125]}]`, players...)
			g.do(event.FirstRoll{On: name == "handles"})
			seen := map[report.PostKind]bool{}
			for step := 0; !g.Game.Finished(); step++ {
				g.wantNoRollsInPosts(seen)
				g.env.Now = g.env.Now.Add(9*time.Hour + 11*time.Minute)
				g.playOn(step)
			}
			g.wantNoRollsInPosts(seen)
			if len(seen) != 8 {
				t.Errorf("only these kinds were tried: %v", seen)
			}
		})
	}
}

// playOn takes one step. Table 3 never rolls, so it is late and then tied.
func (g *forumGame) playOn(step int) {
	g.t.Helper()
	if g.Game.Phase() != game.Playing {
		g.do(game.NextRound{})
		return
	}
	r := g.Game.Current()
	bunco, miss := strings.Repeat(fmt.Sprint(int(r.Target)), 3), strings.Repeat(fmt.Sprint(int(r.Target%6+1)), 2)+fmt.Sprint(int((r.Target+1)%6+1))
	switch {
	case r.Bell != 0:
		tied := slices.IndexFunc(r.Tables, func(t *game.Table) bool { return !t.Done() })
		g.do(game.Tiebreak{Tiebreak: record.Tiebreak{Table: tied + 1, Dice: [2]dice.Face{dice.Face(step%6 + 1), 3}}})
	case r.Table(2).Rolls < 6:
		g.roll(2, bunco)
	case r.Table(2).Rolls < 9:
		g.roll(2, miss)
	default:
		g.roll(1, bunco)
	}
}

func TestHerOpeningPostMarksTheRollsAboveItAsLate(t *testing.T) {
	g := newForumGame(t, `"rounds":2`, twelve...)
	for step := 0; len(g.Game.Rounds) < 2; step++ {
		g.playOn(step)
	}
	opening := g.posts()[0]
	late := g.Game.Names(g.Game.Current().Table(opening.Table).Holder()) + ": 6 5 6\n"
	for _, markup := range poststyle.Markups() {
		page, err := paste.Read(late+opening.Text(markup), "", paste.NamesOf(g.Game, g.Details))
		if err == nil {
			_, err = page.NewIn(g.State)
		}
		if err == nil || !strings.Contains(err.Error(), "posted before") {
			t.Errorf("in %s, got %v", markup, err)
		}
	}
}
