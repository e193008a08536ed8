package event_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/thread"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// newForum is a game by post at three tables, which has started.
func newForum(t tester, people int) *party {
	plan := event.Plan{Title: "By post", Dice: rules.Rolled, Rules: rules.Forum(), Tables: 3}
	for i := range people {
		plan.Players = append(plan.Players, names.Sample(i))
	}
	p := create(t, plan)
	p.start()
	return p
}

// playUntilRound has everyone but one look in four times a day. The clock settles the partners.
func (p *party) playUntilRound(round int, absent record.ID) {
	p.t.Helper()
	for range 4 * 200 {
		for _, who := range p.players {
			g, table := p.Game, p.Game.TableNumberOf(who.ID)
			switch {
			case g.Phase() != game.Playing:
			case g.Current().Number == round:
				return
			case who.ID != absent && table != 0 && g.MayRoll(g.Current().Table(table), game.Actor{Player: who.ID}):
				p.do(caller(who), game.Roll{Table: table, WholeTurn: true})
			}
		}
		p.after(6 * time.Hour)
	}
	p.t.Fatalf("200 days passed without round %d", round)
}

func (p *party) thread(table int) []thread.Post { return slices.Clone(p.Threads.Of(table)) }

func TestThreadsAreTheSameAfterLoading(t *testing.T) {
	p := newForum(t, 13)
	for round := 1; round <= 3; round++ {
		p.playUntilRound(round, "p1")
		p.do(p.host, event.Say{Table: round, Text: fmt.Sprint("Round ", round)})
		p.do(p.host, event.Say{Table: 1, Text: "rude"})
	}
	p.do(p.host, event.RemoveMessage{Message: 2})
	before := [][]thread.Post{p.thread(1), p.thread(2), p.thread(3)}
	p.reload()
	if after := [][]thread.Post{p.thread(1), p.thread(2), p.thread(3)}; !reflect.DeepEqual(before, after) {
		t.Errorf("the threads were\n%+v\nand are\n%+v", before, after)
	}
	rolls, notices := 0, ""
	for _, post := range slices.Concat(before...) {
		if notices += post.Notice + "\n"; post.Roll != nil {
			rolls++
		}
	}
	if want := strings.Count(p.lines, `"type":"roll"`); rolls != want {
		t.Errorf("the threads show %d rolls of %d", rolls, want)
	}
	for _, want := range []string{"Round 2 begins", "The bell!", "move to the High Table", "move to the Low Table", "has the Bear", "takes the seat of"} {
		if !strings.Contains(notices, want) {
			t.Errorf("no notice says %q:\n%s", want, notices)
		}
	}
}

func TestWhoMayWriteAndRemove(t *testing.T) {
	p := newForum(t, 13)
	ann, say := caller(p.players[0]), event.Say{Table: 1, Text: " Good\tluck\r\n\r\n\r\nall\u202e "}
	watcher := p.shared(access.Identity{Role: access.Watcher})
	for _, outsider := range []event.Caller{caller(p.players[4]), caller(p.players[12]), watcher} {
		p.refused(outsider, say, refusal.NotYours)
	}
	p.refused(caller(p.players[12]), event.Say{Text: "from the waiting list"}, refusal.NoSuchTable)
	p.refused(p.host, event.Say{Table: 4, Text: "Hello"}, refusal.NoSuchTable)
	p.refused(ann, event.Say{Table: 1, Text: " \n"}, refusal.Malformed)
	p.refused(ann, event.Say{Table: 1, Text: strings.Repeat("é", thread.MaxText+1)}, refusal.Malformed)
	p.do(ann, say)
	last := func() thread.Message { return *p.thread(1)[len(p.thread(1))-1].Message }
	if m := last(); m.Author != "p1" || m.Text != "Good luck\n\nall" {
		t.Errorf("got %+v", m)
	}
	p.refused(ann, event.RemoveMessage{Message: 1}, refusal.NotYours)
	p.refused(p.host, event.RemoveMessage{Message: 2}, refusal.NotFound)
	p.do(p.host, event.RemoveMessage{Message: 1})
	if p.reload(); !last().Removed || last().Text != "" {
		t.Errorf("after its removal, got %+v", last())
	}
}
