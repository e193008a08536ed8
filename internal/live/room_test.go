package live_test

import (
	"bytes"
	"context"
	"database/sql"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/store"
)

const turn = 20 * time.Second

// A room is one event on a real store, with a pretend clock.
type room struct {
	*testing.T
	live.Created
	dir     string
	db      *store.Store
	service *live.Service
	options []live.Option
}

// inRoom runs a test on four people with the server's dice, before play starts.
// The goal is out of one roll's reach, so no test hangs on what the dice show.
func inRoom(t *testing.T, settings string, test func(*room)) {
	t.Parallel()
	house, err := rules.Classic().With([]byte(`{"goal":100,"bunco_points":3,"triple_points":1}`))
	if err == nil {
		house, err = house.With([]byte("{" + settings + "}"))
	}
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		r := &room{T: t, dir: t.TempDir()}
		r.up()
		defer r.down()
		r.Created = r.create(house)
		test(r)
	})
}

func (r *room) create(house rules.Rules) live.Created {
	r.Helper()
	c, err := r.service.Create(event.Plan{Title: "Friday", Dice: rules.Rolled, Rules: house, Players: []string{"Ann", "Bea", "Cy", "Di"}})
	r.must(err)
	return c
}

func (r *room) up() {
	r.open()
	synctest.Wait()
}

func (r *room) open() {
	var err error
	r.db, err = store.Open(r.Context(), r.dir)
	r.must(err)
	r.service, err = live.Start(r.Context(), r.db, slog.New(slog.NewTextHandler(r.Output(), nil)), r.options...)
	r.must(err)
}

func (r *room) down() {
	r.service.Close()
	r.must(r.db.Close())
}

// restart does not ask for the event, so its clocks must come back by themselves.
func (r *room) restart(after time.Duration) {
	r.down()
	time.Sleep(after)
	r.up()
}

func (r *room) event() *live.Event {
	r.Helper()
	e, err := r.service.Event(r.Event.ID)
	r.must(err)
	return e
}

func (r *room) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *room) refused(reason refusal.Reason, err error) {
	r.Helper()
	if !reason.Is(err) {
		r.Errorf("got %v, want the refusal %s", err, reason)
	}
}

func (r *room) do(by event.Caller, a event.Command) event.Result {
	r.Helper()
	answer, err := r.event().Do(by, "", a)
	r.must(err)
	return answer
}

func (r *room) try(by event.Caller, a event.Command) error {
	_, err := r.event().Do(by, "", a)
	return err
}

func (r *room) start() { r.do(r.Host, game.NextRound{}) }

func (r *room) read(look func(live.View)) {
	r.Helper()
	r.must(r.event().Read(look))
}

// holder returns who has the dice, and the table's version.
func (r *room) holder() (by event.Caller, version int) {
	r.read(func(v live.View) {
		t := v.Game.Current().Table(1)
		for _, p := range r.Players {
			if p.ID == t.Holder() {
				by, version = caller(p), t.Version
			}
		}
	})
	return by, version
}

func caller(p event.Joined) event.Caller {
	return event.Caller{Identity: access.AsPlayer(p.ID), Token: p.Token}
}

// wait lets the time pass, and whatever is due then happen.
func wait(d time.Duration) {
	time.Sleep(d + 5*time.Millisecond)
	synctest.Wait()
}

// played returns what is on disk after round 1 opened, without waking the event.
func (r *room) played() []record.Entry {
	r.Helper()
	var entries []record.Entry
	latest, err := r.db.Latest(r.Context(), r.Event.ID)
	r.must(err)
	r.must(r.db.Lines(r.Context(), r.Event.ID, 0, latest.Revision, func(line []byte) error {
		entries = append(entries, record.Entry{})
		return entries[len(entries)-1].UnmarshalJSON(line)
	}))
	const opening = 6 // the event, four players and the round
	return entries[min(opening, len(entries)):]
}

func (r *room) wantPlayed(want string) {
	r.Helper()
	var words []string
	for _, e := range r.played() {
		word := string(e.Fact.Type())
		if roll, ok := e.Fact.(record.Roll); ok && roll.By == record.ByHouse {
			word = "house"
		}
		if late, ok := e.Fact.(record.Late); ok && late.Excused {
			word = "excused"
		}
		words = append(words, word)
	}
	if got := strings.Join(words, " "); got != want {
		r.Fatalf("played %q, want %q", got, want)
	}
}

func (r *room) replay() *game.State {
	r.Helper()
	var text bytes.Buffer
	r.must(r.event().WriteRecord(r.Context(), &text))
	state, err := game.Replay(&text)
	r.must(err)
	return state
}

// exec reaches the database from outside the service.
func (r *room) exec(query string) {
	r.Helper()
	db, err := sql.Open("sqlite", filepath.Join(r.dir, store.FileName))
	r.must(err)
	defer db.Close()
	_, err = db.ExecContext(r.Context(), query)
	r.must(err)
}

// fill makes the database refuse a table's new rows until the returned function is called.
func (r *room) fill(table string) (free func()) {
	r.exec(`CREATE TRIGGER disk_full BEFORE INSERT ON ` + table + ` BEGIN SELECT RAISE(FAIL, 'the disk is full'); END`)
	return func() { r.exec(`DROP TRIGGER disk_full`) }
}

// fired reports whether a watcher would look again, given a moment.
func fired(c live.Changed) bool {
	moment, cancel := context.WithTimeout(context.Background(), 100*time.Millisecond)
	defer cancel()
	return firesIn(moment, c)
}

func firesIn(ctx context.Context, c live.Changed) bool {
	due := make(chan struct{})
	defer c.Then(func() { close(due) })()
	select {
	case <-due:
		return true
	case <-ctx.Done():
		return false
	}
}
