package live

import (
	"cmp"
	"slices"
	"sync/atomic"
	"time"
)

const (
	// roomForEvents is the memory that events may take before idle ones leave early. It is some 20,000 people.
	roomForEvents = 32 << 20
	trimEvery     = 250 * time.Millisecond
	// Loading a long game again would hold up its next score, so one in play stays through a lull.
	crowdedIdle, crowdedIdleInPlay = time.Second, 30 * time.Second
)

// crowding adds up the memory of the events that are loaded.
type crowding struct {
	room     int64
	weight   atomic.Int64
	trimming atomic.Bool
}

// weight is roughly how many bytes an event takes.
func (d *data) weight() int64 {
	const base, perGuest, perPost, perMessage = 20 << 10, 1500, 200, 1000
	perTable := 700
	if d.Game.Dice.ByRoll() {
		perTable = 2500 // with its last few throws
	}
	bytes := base + perGuest*len(d.Guests.All) + perTable*len(d.Game.Rounds)*len(d.Game.Players)/4 + perMessage*len(d.Threads.Messages)
	if d.Threads.Kept() {
		bytes += perPost * d.Game.Length
	}
	return int64(bytes)
}

// weigh notes what the event takes now. It needs mu.
func (e *Event) weigh(weight int64) {
	if was := e.weight.Swap(weight); was != weight && e.service.crowding.weight.Add(weight-was) > e.service.crowding.room {
		e.service.trimSoon()
	}
}

func (s *Service) trimSoon() {
	if !s.crowding.trimming.Swap(true) {
		time.AfterFunc(trimEvery, func() { s.spawn(s.trim) })
	}
}

// trim lets idle events go until the rest fit. The largest stays, or one that is too large by itself would be loaded for every request.
func (s *Service) trim() {
	events := slices.DeleteFunc(s.held(), func(e *Event) bool { return !e.loaded.Load() })
	slices.SortFunc(events, func(a, b *Event) int { return cmp.Compare(b.weight.Load(), a.weight.Load()) })
	crowded := func() bool { return len(events) > 1 && s.crowding.weight.Load() > s.crowding.room }
	for i := 1; i < len(events) && crowded(); i++ {
		events[i].giveWay()
	}
	if s.crowding.trimming.Store(false); crowded() {
		s.trimSoon()
	}
}

// giveWay unloads an event that nobody has used for a moment, and whose clocks will not need it soon.
func (e *Event) giveWay() {
	const worthIt = 100 << 10 // so a party of a few tables is not disturbed
	if e.weight.Load() < worthIt || !e.mu.TryLock() {
		return
	}
	defer e.mu.Unlock()
	unused := e.idleFor()
	if e.data == nil || e.failing.Load() || e.data.due(e.service.timeOfDay().Add(idleAfter)) {
		return
	}
	idle := crowdedIdle
	if g := e.data.Game; g.Started() && !g.Finished() {
		idle = crowdedIdleInPlay
	}
	if unused >= idle {
		e.timer.Stop() // which would load it again
		e.unload()
	}
}
