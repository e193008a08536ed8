package live_test

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/store"
	"bunco/test/pgtest"
	"bunco/test/testwait"
)

// A pair is two servers on one PostgreSQL, with an event that both have loaded.
type pair struct {
	*testing.T
	live.Created
	services [2]*live.Service
	events   [2]*live.Event
}

// deaf hears no NOTIFY, as behind a transaction pooler.
type deaf struct{ live.Store }

func (deaf) Listen(context.Context, func(access.EventID, store.Revision)) {}

func newPair(t *testing.T, url string, kind rules.Dice, settings string, wrap func(live.Store) live.Store) *pair {
	t.Parallel()
	p := &pair{T: t}
	house, err := rules.Classic().With([]byte(`{"seating":"signup","goal":100,"bunco_points":3,"triple_points":1,"roll_gap":"0s",` + settings + `}`))
	p.must(err)
	for i := range p.services {
		db, err := store.OpenPostgres(t.Context(), url)
		p.must(err)
		p.services[i], err = live.Start(t.Context(), wrap(db), slog.New(slog.NewTextHandler(t.Output(), nil)))
		p.must(err)
		t.Cleanup(func() {
			p.services[i].Close()
			p.must(db.Close())
		})
	}
	p.Created, err = p.services[0].Create(event.Plan{Title: "Friday", Dice: kind, Rules: house, Players: []string{"Ann", "Bea", "Cy", "Di"}})
	p.must(err)
	p.events = [2]*live.Event{p.on(0), p.on(1)}
	return p
}

func (p *pair) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// on asks a server for the event, as a request does.
func (p *pair) on(server int) *live.Event {
	p.Helper()
	e, err := p.services[server].Event(p.Event.ID)
	p.must(err)
	return e
}

func (p *pair) do(server int, a event.Command) event.Result {
	p.Helper()
	answer, err := p.events[server].Do(p.Host, "", a)
	p.must(err)
	return answer
}

// watch follows the event as a stream does, asking the database nothing, until it shows something.
func (p *pair) watch(server int, follow func(live.View) live.Changed, shows func(live.View) bool) {
	p.Helper()
	giveUp, cancel := context.WithTimeout(p.Context(), testwait.Limit())
	defer cancel()
	for {
		var changed live.Changed
		var shown bool
		p.must(p.events[server].Read(func(v live.View) { changed, shown = follow(v), shows(v) }))
		if shown {
			return
		}
		if !firesIn(giveUp, changed) {
			p.Fatal("the watcher was never woken")
		}
	}
}

func tableOne(v live.View) live.Changed { return v.TablesChanged(1) }

func TestTwoServersOnOnePostgreSQL(t *testing.T) {
	t.Parallel()
	postgres := pgtest.Start(t)
	hearing := func(db live.Store) live.Store { return db }
	for name, wrap := range map[string]func(live.Store) live.Store{"told": hearing, "polling": func(db live.Store) live.Store { return deaf{db} }} {
		url := postgres.NewDatabase()
		t.Run("news reaches the other's watchers, "+name, func(t *testing.T) {
			p := newPair(t, url, rules.Rolled, `"turn_time":"0s"`, wrap)
			p.do(0, event.SetInvitation{Title: "Saturday"})
			p.watch(1, live.View.RoomChanged, func(v live.View) bool { return v.Game.Title == "Saturday" })
			p.do(1, game.NextRound{})
			p.watch(0, tableOne, func(v live.View) bool { return v.Game.Started() })
			p.do(1, event.Unstart{})
			p.watch(0, tableOne, func(v live.View) bool { return !v.Game.Started() })
			p.do(1, game.NextRound{})
			p.do(0, game.Roll{Table: 1})
			p.watch(1, tableOne, func(v live.View) bool { return v.Game.Current().Table(1).Rolls == 1 })
			p.do(1, event.Say{Table: 1, Text: "Well rolled"})
			p.watch(0, tableOne, func(v live.View) bool { return v.Threads.Of(1)[len(v.Threads.Of(1))-1].Message != nil })
			p.do(1, event.RemoveMessage{Message: 1})
			p.watch(0, tableOne, func(v live.View) bool { return v.Threads.Messages[0].Removed })
		})
	}

	url := postgres.NewDatabase()
	t.Run("a request sees all that the other has answered", func(t *testing.T) {
		p := newPair(t, url, rules.Rolled, `"turn_time":"0s"`, func(db live.Store) live.Store { return deaf{db} })
		mo := p.do(0, event.AddPlayer{Name: "Mo"}).Player
		if nan := p.do(1, event.AddPlayer{Name: "Mo"}).Player; nan.ID == mo.ID {
			p.Errorf("both were given the id %s", mo.ID)
		}
		_, err := p.on(1).Identify(mo.Token)
		p.must(err)
		p.do(0, event.RemovePlayer{Player: mo.ID})
		if _, err := p.events[1].Do(caller(*mo), "", game.Rename{Player: mo.ID, Name: "Maud"}); !refusal.NoToken.Is(err) {
			p.Errorf("a cancelled token gave %v", err)
		}
		first, err := p.events[0].Do(p.Host, "k", game.NextRound{})
		p.must(err)
		if again, err := p.events[1].Do(p.Host, "k", game.NextRound{}); err != nil || len(again.Entries) != len(first.Entries) {
			p.Errorf("the same key on the other server gave %d entries, %v", len(again.Entries), err)
		}
		p.do(0, event.Delete{})
		if _, err := p.services[1].Event(p.Event.ID); !refusal.NotFound.Is(err) {
			p.Errorf("a deleted event gave %v", err)
		}
	})

	t.Run("a deadline fires once", func(t *testing.T) {
		p := newPair(t, url, rules.Tallied, `"round_ends":"timer","round_time":"1s"`, hearing)
		p.do(0, game.NextRound{})
		for server := range p.events {
			p.watch(server, tableOne, func(v live.View) bool { return v.Game.Started() && v.Game.Current().Bell != 0 })
			p.do(server, game.Pause{}) // it acts on any deadline first
			p.do(server, game.Resume{})
		}
		var text strings.Builder
		p.must(p.on(0).WriteRecord(t.Context(), &text))
		if bells := strings.Count(text.String(), `"type":"bell"`); bells != 1 {
			p.Errorf("%d bells", bells)
		}
	})

	rewound := postgres.NewDatabase()
	t.Run("a database that goes back is followed, though its numbers are used again", func(t *testing.T) {
		p := newPair(t, rewound, rules.Rolled, `"turn_time":"0s"`, func(db live.Store) live.Store { return deaf{db} })
		p.do(1, game.NextRound{})
		p.do(0, game.Roll{Table: 1})
		postgres.Exec(rewound, `DELETE FROM revisions WHERE number = (SELECT MAX(number) FROM revisions);
			UPDATE heads SET revision = revision - 1, record_checksum = (SELECT checksum FROM revisions ORDER BY number DESC LIMIT 1)`)
		p.do(1, game.Pause{})
		if _, err := p.events[0].Do(p.Host, "", game.Pause{}); !refusal.Paused.Is(err) {
			p.Errorf("a second pause gave %v", err)
		}
	})

	alone := postgres.NewDatabase()
	t.Run("a dead server's deadline fires on one that was never asked", func(t *testing.T) {
		p := newPair(t, alone, rules.Tallied, `"round_ends":"timer","round_time":"5s"`, hearing)
		made, err := p.services[0].Create(event.Plan{Title: "Sunday", Dice: rules.Tallied, Rules: p.rules(), Players: []string{"Ann"}})
		p.must(err)
		_, err = made.Event.Do(made.Host, "", game.NextRound{})
		p.must(err)
		p.services[0].Close()
		for giveUp := time.Now().Add(testwait.Limit()); p.services[1].InMemory() < 2; time.Sleep(10 * time.Millisecond) {
			if time.Now().After(giveUp) {
				p.Fatal("the other server never took it up")
			}
		}
		p.Created = made
		p.events[1] = p.on(1)
		p.watch(1, tableOne, func(v live.View) bool { return v.Game.Current().Bell != 0 })
	})
}

func (p *pair) rules() (house rules.Rules) {
	p.must(p.on(0).Read(func(v live.View) { house = v.Game.Rules }))
	return house
}
