package live_test

import (
	"bytes"
	"reflect"
	"slices"
	"testing"
	"testing/cryptotest"
	"testing/synctest"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/bunco/verify"
	"bunco/internal/event"
	"bunco/internal/live"
	"bunco/internal/text/names"
)

const day = 24 * time.Hour

// A forum is a game by post at three tables, whose people look in four times a day.
type forum struct {
	*room
	absent map[record.ID]bool
}

// inForum fixes the event's seed, so its tests cannot run beside others.
func inForum(t *testing.T, people int, test func(forum)) {
	cryptotest.SetGlobalRandom(t, 1)
	synctest.Test(t, func(t *testing.T) {
		f := forum{&room{T: t, dir: t.TempDir()}, map[record.ID]bool{}}
		f.up()
		defer f.down()
		plan := event.Plan{Title: "By post", Dice: rules.Rolled, Rules: rules.Forum(), Tables: 3}
		for i := range people {
			plan.Players = append(plan.Players, names.Sample(i))
		}
		var err error
		f.Created, err = f.service.Create(plan)
		f.must(err)
		f.start()
		test(f)
	})
}

// move returns what someone would do on looking in, if anything.
func move(g *game.State, id record.ID) event.Command {
	n := g.TableNumberOf(id)
	switch {
	case n == 0 || g.Finished():
	case g.Picking != nil && !g.Picking.TableOf(id).Settled:
		for _, other := range g.Picking.TableOf(id).Seats {
			if other != id && other != g.LastPartner(id) && g.Picking.Round%2 == 1 { // the clock settles the even rounds
				return game.Pick{Partner: other}
			}
		}
	case g.Phase() == game.Playing && g.MayRoll(g.Current().Table(n), game.Actor{Player: id}):
		return game.Roll{Table: n, WholeTurn: true}
	}
	return nil
}

func (f forum) playUntil(what string, reached func(*game.State) bool) {
	f.Helper()
	for range 4 * 200 {
		for _, p := range f.Players {
			var done bool
			var a event.Command
			if f.read(func(v live.View) { done, a = reached(v.Game), move(v.Game, p.ID) }); done {
				return
			}
			if a != nil && !f.absent[p.ID] {
				f.do(caller(p), a)
			}
		}
		wait(day / 4)
	}
	f.Fatalf("200 days passed without %s", what)
}

func (f forum) playUntilRound(n int) (head record.Seats) {
	f.Helper()
	f.playUntil("the next round", func(g *game.State) bool { return g.Phase() == game.Playing && g.Current().Number == n })
	return f.replay().Current().Table(1).Seats
}

// factsOf returns the record's entries of one type.
func factsOf[F record.Fact](r *room) (facts []F) {
	for _, e := range r.played() {
		if fact, ok := e.Fact.(F); ok {
			facts = append(facts, fact)
		}
	}
	return facts
}

func (f forum) wantVerified() {
	f.Helper()
	var text bytes.Buffer
	f.must(f.event().WriteRecord(f.Context(), &text))
	_, err := verify.Record(func(visit func(record.Entry) error) error { return record.Read(bytes.NewReader(text.Bytes()), visit) })
	f.must(err)
}

func TestAForumGameRunsToItsPrizesWhoeverIsMissing(t *testing.T) {
	inForum(t, 14, func(f forum) {
		f.missOneTurn(f.playUntilRound(1)[0])
		f.playUntilRound(2)
		f.beDownAcrossADeadline()
		head := f.playUntilRound(3)
		f.sendTeamAway(head[0], head[2])

		head = f.playUntilRound(4)
		silent := head[:3]
		for _, id := range silent {
			f.absent[id] = true
		}
		f.playUntil("the prizes", (*game.State).Finished)

		end := f.replay()
		swaps := factsOf[record.Replace](f.room)
		if len(swaps) != 3 || swaps[0].With != "p13" || swaps[1].With != "p14" || !end.Player(swaps[2].With).Ghost ||
			slices.ContainsFunc(silent, end.Seated) {
			f.Errorf("got %+v, want %v replaced by the two who waited, and then a ghost", swaps, silent)
		}
		results, prizes := end.Results(), map[string]int{}
		for _, a := range results.Awards {
			prizes[string(a.For)]++
		}
		if results.Rounds != 6 || len(end.Tables()) != 3 || prizes["everyone"] != 14 || prizes["wins"] < 2 || prizes["losses"] < 2 {
			f.Errorf("got %+v", results)
		}
		f.read(func(v live.View) {
			if !reflect.DeepEqual(v.Results(), results) {
				f.Errorf("the server has %+v, and its record %+v", v.Results(), results)
			}
		})
		f.wantVerified()
		f.Logf("%d entries in %.0f days", end.Length, time.Since(f.played()[0].At).Hours()/24)
	})
}

func (f forum) missOneTurn(id record.ID) {
	f.absent[id] = true
	f.playUntil("the dice passing", func(g *game.State) bool { return g.Current().Table(1).Turns > 0 })
	delete(f.absent, id)
	g := f.replay()
	if t := g.Current().Table(1); g.Player(id).Missed != 1 || t.Recent[0].By != t.Seats.PartnerOf(id) {
		f.Errorf("%s missed %d turns and the rolls are %+v, want one, rolled by the partner", id, g.Player(id).Missed, t.Recent)
	}
}

func (f forum) beDownAcrossADeadline() {
	before := len(f.played())
	f.restart(3 * day)
	wait(0)
	after := f.played()[before:]
	for _, e := range after {
		if late, ok := e.Fact.(record.Late); !ok || !late.Excused {
			f.Errorf("the outage led to %+v", e.Fact)
		}
	}
	if len(after) == 0 || len(after) > 3 {
		f.Errorf("the outage led to %d entries, want at most one for each table", len(after))
	}
}

func (f forum) sendTeamAway(team ...record.ID) {
	before := len(f.played())
	for _, id := range team {
		f.do(f.Host, game.Away{Player: id})
		f.absent[id] = true
	}
	f.playUntil("the round ending", func(g *game.State) bool { return g.RoundsDone() == 3 })
	housed := 0
	for _, e := range f.played()[before:] {
		if late, ok := e.Fact.(record.Late); ok && slices.Contains(team, late.Player) {
			f.Errorf("%s missed a turn while away", late.Player)
		}
		if roll, ok := e.Fact.(record.Roll); ok && slices.Contains(team, roll.Player) && roll.By == record.ByHouse {
			housed++
		}
	}
	if housed < 2 {
		f.Errorf("the house rolled %d times for the team that was away", housed)
	}
	for _, id := range team {
		f.do(f.Host, game.Back{Player: id})
		delete(f.absent, id)
	}
}

func TestAnAbandonedGamePausesAndCanBeResumed(t *testing.T) {
	inForum(t, 12, func(f forum) {
		for _, p := range f.Players {
			f.absent[p.ID] = true
		}
		f.playUntil("a pause", (*game.State).Paused)
		paused := f.replay()
		left := slices.DeleteFunc(slices.Clone(f.Players), func(p event.Joined) bool { return !paused.Seated(p.ID) })
		if len(left) != 1 || paused.Finished() {
			f.Fatalf("it paused with %v seated, want one person", left)
		}
		f.restart(30 * day)
		if wait(30 * day); f.replay().Length != paused.Length {
			f.Fatal("it played on while paused")
		}
		clear(f.absent)
		f.do(f.Host, game.Resume{})
		f.playUntil("the prizes", (*game.State).Finished)
		if end := f.replay(); end.RoundsDone() != 6 || !end.Seated(left[0].ID) {
			f.Errorf("got %+v, want six rounds with %s still seated", end.Results(), left[0].Name)
		}
		f.wantVerified()
	})
}
