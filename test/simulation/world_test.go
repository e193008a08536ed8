package simulation

import (
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"bunco/internal/live"
	"bunco/internal/store"
)

// maxSteps is several times what the longest event needs.
const maxSteps = 40_000

// A world is one server, its clock, and the parties that it hosts.
type world struct {
	*testing.T
	*rand.Rand
	seen    tally
	parties []*party

	connect  func() (*store.Store, error)
	db       *store.Store
	service  *live.Service
	options  []live.Option
	troubles sync.Map
	starts   int
	setBy    atomic.Int64 // how far the time of day is from the timers' clock
}

func newWorld(t *testing.T, seed uint64, seen tally, options ...live.Option) *world {
	w := &world{T: t, Rand: rand.New(rand.NewPCG(seed, 21)), seen: seen, connect: openStore(t), options: options}
	w.up()
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) oneIn(n int) bool { return w.IntN(n) == 0 }

func oneOf[T any](w *world, choices ...T) T { return choices[w.IntN(len(choices))] }

func (w *world) upTo(d time.Duration) time.Duration { return time.Duration(w.Int64N(int64(d))) }

func (w *world) now() time.Time { return time.Now().Add(time.Duration(w.setBy.Load())) }

func (w *world) up() {
	var err error
	w.db, err = w.connect()
	w.must(err)
	w.service, err = live.Start(w.Context(), faultyStore{w.db, &w.troubles, new(sync.RWMutex)}, slog.New(slog.DiscardHandler), append(w.options, live.WithTimeOfDay(w.now))...)
	w.must(err)
	w.starts++
	synctest.Wait()
}

func (w *world) down() {
	w.service.Close()
	w.must(w.db.Close())
}

func (w *world) playOut() {
	for _, plan := range w.plans() {
		w.parties = append(w.parties, w.newParty(plan))
	}
	for step := 0; ; step++ {
		playing := slices.DeleteFunc(slices.Clone(w.parties), func(p *party) bool { return p.over })
		if len(playing) == 0 {
			break
		}
		if step == maxSteps {
			playing[0].failf("it has not ended")
		}
		w.step(playing)
		w.seen["steps"]++
	}
	w.restart(time.Hour)
	for _, p := range w.parties {
		p.checkEnding()
	}
}

func (w *world) step(playing []*party) {
	p := oneOf(w, playing...)
	switch n := w.IntN(200); {
	case n < 2:
		w.restart(oneOf(w, 0, w.upTo(time.Minute), w.upTo(72*time.Hour)))
	case n < 4:
		by := w.upTo(oneOf(w, 10*time.Second, time.Hour, 1000*time.Hour))
		w.setClock(oneOf(w, by, -by))
		if w.oneIn(2) {
			w.watch(playing)
		}
	case n < 5:
		w.idle()
	case n < 8:
		w.waitFor(p)
	case n < 16:
		w.plantFaults(p.troubles)
	case n < 40:
		w.send(playing...)
	default:
		w.send(p)
	}
	w.pass(w.upTo(time.Second))
}

// pass lets time go by, and then sees what the clocks have done.
func (w *world) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
	for _, p := range w.parties {
		p.follow()
		p.checkDeadline()
	}
}

// restart compares memory with the same replay before and after, and so with itself.
func (w *world) restart(after time.Duration) {
	w.seen["world: restart"]++
	for _, p := range w.parties {
		p.checkMemory()
	}
	w.down()
	time.Sleep(after)
	for _, p := range w.parties {
		p.event, p.askedAt, p.upSince = nil, time.Time{}, w.now()
	}
	w.up()
	w.pass(0)
	for _, p := range w.parties {
		p.upSince = time.Time{}
		// The others must come back without being asked for.
		if w.oneIn(2) {
			p.checkMemory()
		}
	}
}

func (w *world) setClock(by time.Duration) {
	w.seen[map[bool]string{true: "world: clock forward", false: "world: clock back"}[by > 0]]++
	w.setBy.Add(int64(by))
	for _, p := range w.parties {
		p.troubles.with(func() { p.troubles.latest = time.Now() })
	}
}

// watch has people look at their pages and press nothing, so that the clocks must manage alone.
func (w *world) watch(parties []*party) {
	w.pass(time.Second)
	for _, p := range parties {
		p.ask()
	}
	w.pass(recovery + time.Second)
}

// idle is long enough for an event with nothing due to leave memory.
func (w *world) idle() {
	before := w.service.InMemory()
	for range 11 {
		w.pass(time.Minute)
	}
	w.seen["world: event left memory"] += max(before-w.service.InMemory(), 0)
}

// waitFor lets a party's next deadline pass. Most of a wait of hours is skipped
// by setting the clock, since a poll each minute would take most of the run.
func (w *world) waitFor(p *party) {
	const longest = 15 * time.Minute
	at, running := p.disk.deadline()
	if !running {
		return
	}
	if wait := at.Sub(w.now()); wait > longest {
		w.setClock(wait - longest)
	}
	w.pass(at.Sub(w.now()) + time.Second)
}
