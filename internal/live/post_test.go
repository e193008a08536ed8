package live_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/thread"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

func (r *room) try(by event.Caller, a event.Command) error {
	_, err := r.event().Do(by, "", a)
	return err
}

func TestOnePressPlaysAWholeTurn(t *testing.T) {
	inRoom(t, `"roll_gap":"0s"`, func(r *room) {
		r.start()
		for turns := 1; turns <= 20; turns++ {
			by, _ := r.holder()
			entries := r.do(by, game.Roll{Table: 1, WholeTurn: true}).Entries
			g := r.replay()
			for i, e := range entries {
				roll, _ := e.Fact.(record.Roll)
				if keeps := g.Rules.Score(1, roll.Dice).KeepsTurn; roll.Player != by.Player || keeps == (i == len(entries)-1) {
					r.Fatalf("%s's turn was %+v", by.Player, entries)
				}
			}
			if got := g.Current().Table(1).Turns; got != turns {
				r.Fatalf("%d presses played %d turns", turns, got)
			}
		}
	})
}

func TestAWholeTurnCannotBeatTheGapBetweenRolls(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.start()
		by, _ := r.holder()
		r.refused(refusal.WrongDice, r.try(by, game.Roll{Table: 1, WholeTurn: true}))
		r.wantPlayed("")
	})
}

func TestAPlayerAndAPartnerPressingTogetherMakeOneRoll(t *testing.T) {
	inRoom(t, `"roll_gap":"0s"`, func(r *room) {
		r.start()
		wait(turn)
		t := r.replay().Current().Table(1)
		var presses sync.WaitGroup
		errs := make([]error, 2)
		for i, id := range []record.ID{t.Holder(), t.Seats.PartnerOf(t.Holder())} {
			by := caller(r.Players[slices.IndexFunc(r.Players, func(p event.Joined) bool { return p.ID == id })])
			presses.Go(func() { errs[i] = r.try(by, game.Roll{Table: 1, Seen: game.Saw(t.Version)}) })
		}
		presses.Wait()
		r.wantPlayed("late roll")
		if !slices.Contains(errs, nil) || !slices.ContainsFunc(errs, refusal.Stale.Is) {
			r.Errorf("got %v, want one roll and one refusal as stale", errs)
		}
	})
}

func (r *room) wantWaiting(want string) {
	r.Helper()
	var waiting []string
	r.read(func(v live.View) {
		for _, g := range v.Guests.All {
			if g.Waiting {
				waiting = append(waiting, g.Name)
			}
		}
	})
	if got := strings.Join(waiting, " "); got != want {
		r.Errorf("%q wait, want %q", got, want)
	}
}

func TestTheTableLimitDecidesWhoWaits(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.refused(refusal.NotYours, r.try(caller(r.Players[0]), event.SetTables{Tables: 1}))
		r.refused(refusal.Malformed, r.try(r.Host, event.SetTables{Tables: -1}))
		r.do(r.Host, event.SetTables{Tables: 1})
		for _, name := range []string{"Mo", "Nell", "Oz"} {
			r.do(r.Host, event.AddPlayer{Name: name})
		}
		r.wantWaiting("Mo Nell Oz")
		r.do(r.Host, event.SetTables{Tables: 2})
		r.wantWaiting("")
		r.do(r.Host, event.SetTables{Tables: 1})
		r.do(r.Host, event.RemovePlayer{Player: "p2"})
		r.restart(0)
		r.wantWaiting("Nell Oz")
		r.start()
		if g := r.replay(); len(g.Tables()) != 1 || !g.Seated("p5") || len(g.Players) != 4 {
			r.Errorf("the tables are %v, want one, with Mo", g.Tables())
		}
		r.refused(refusal.Started, r.try(r.Host, event.SetTables{Tables: 2}))
	})
}

func (r *room) thread(table int) (posts []thread.Post) {
	r.read(func(v live.View) { posts = slices.Clone(v.Threads.Of(table)) })
	return posts
}

func TestThreadsAreTheSameAfterARestart(t *testing.T) {
	inForum(t, 13, func(f forum) {
		f.absent["p1"] = true
		for round := 1; round <= 3; round++ {
			f.playUntilRound(round)
			f.do(f.Host, event.Say{Table: round, Text: fmt.Sprint("Round ", round)})
			f.do(f.Host, event.Say{Table: 1, Text: "rude"})
		}
		f.do(f.Host, event.RemoveMessage{Message: 2})
		before := [][]thread.Post{f.thread(1), f.thread(2), f.thread(3)}
		f.restart(0)
		if after := [][]thread.Post{f.thread(1), f.thread(2), f.thread(3)}; !reflect.DeepEqual(before, after) {
			f.Errorf("the threads were\n%+v\nand are\n%+v", before, after)
		}
		rolls, notices := 0, ""
		for _, p := range slices.Concat(before...) {
			if notices += p.Notice + "\n"; p.Roll != nil {
				rolls++
			}
		}
		if want := len(factsOf[record.Roll](f.room)); rolls != want {
			f.Errorf("the threads show %d rolls of %d", rolls, want)
		}
		for _, want := range []string{"Round 2 begins", "The bell!", "move to the High Table", "move to the Low Table", "has the Bear", "takes the seat of"} {
			if !strings.Contains(notices, want) {
				f.Errorf("no notice says %q:\n%s", want, notices)
			}
		}
	})
}

func TestWhoMayWriteAndRemove(t *testing.T) {
	inForum(t, 13, func(f forum) {
		ann, say := caller(f.Players[0]), event.Say{Table: 1, Text: " Good\tluck\r\n\r\n\r\nall\u202e "}
		watcher := event.Caller{Identity: access.Identity{Role: access.Watcher}, Token: f.Watch}
		for _, outsider := range []event.Caller{caller(f.Players[4]), caller(f.Players[12]), watcher} {
			f.refused(refusal.NotYours, f.try(outsider, say))
		}
		f.refused(refusal.NoSuchTable, f.try(caller(f.Players[12]), event.Say{Text: "from the waiting list"}))
		f.refused(refusal.NoSuchTable, f.try(f.Host, event.Say{Table: 4, Text: "Hello"}))
		f.refused(refusal.Malformed, f.try(ann, event.Say{Table: 1, Text: " \n"}))
		f.refused(refusal.Malformed, f.try(ann, event.Say{Table: 1, Text: strings.Repeat("é", thread.MaxText+1)}))
		f.do(ann, say)
		last := func() thread.Message { return *f.thread(1)[len(f.thread(1))-1].Message }
		if m := last(); m.Author != "p1" || m.Text != "Good luck\n\nall" {
			f.Errorf("got %+v", m)
		}
		f.refused(refusal.NotYours, f.try(ann, event.RemoveMessage{Message: 1}))
		f.refused(refusal.NotFound, f.try(f.Host, event.RemoveMessage{Message: 2}))
		f.do(f.Host, event.RemoveMessage{Message: 1})
		if f.restart(0); !last().Removed || last().Text != "" {
			f.Errorf("after its removal, got %+v", last())
		}
	})
}
