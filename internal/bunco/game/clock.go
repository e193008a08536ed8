package game

import (
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// gameTime is the time of day less every pause so far. Deadlines are kept in
// it, so a pause moves them all without touching any.
type gameTime time.Time

type clock struct {
	paused     bool
	pausedAt   time.Time
	unattended bool          // why, at the latest pause
	lost       time.Duration // less than nothing if the time of day was put back
	latest     gameTime      // of any entry
}

func (c *clock) read(at time.Time) gameTime {
	if c.paused {
		at = c.pausedAt
	}
	return gameTime(at.Add(-c.lost))
}

func (c *clock) note(at gameTime) {
	if time.Time(at).After(time.Time(c.latest)) {
		c.latest = at
	}
}

// after returns the time of day at which d will have run. While paused it never will.
func (c *clock) after(since gameTime, d time.Duration) (time.Time, bool) {
	return time.Time(since).Add(c.lost + d), !c.paused
}

// Paused reports whether the clocks are standing still.
func (s *State) Paused() bool { return s.clock.paused }

func (s *State) applyPause(f record.Pause, now stamp) error {
	switch {
	case s.Finished():
		return errOver()
	case s.clock.paused:
		return refusal.Paused.Say("The clocks are already paused.")
	}
	s.clock.paused, s.clock.pausedAt, s.clock.unattended = true, now.at, f.Unattended
	return nil
}

func (s *State) applyResume(now stamp) error {
	if !s.clock.paused {
		return refusal.NotPaused.Say("The clocks are not paused.")
	}
	s.clock.paused = false
	s.clock.lost += now.at.Sub(s.clock.pausedAt)
	for _, t := range s.changed(Changes{Room: true}) {
		if t.clock.lastRoll.After(now.at) {
			t.clock.lastRoll = now.at
		}
	}
	return nil
}

// turnClock is the clock of whoever holds a table's dice.
type turnClock struct {
	since    gameTime
	covered  bool // the holder is late or away, so the partner may roll
	late     bool
	housed   bool // the house has begun to roll this turn
	lastRoll time.Time
}

func (s *State) startClock(t *Table, now stamp) {
	t.clock = turnClock{since: now.game, covered: s.byID[t.Holder()].AwayAt(now.at), lastRoll: t.clock.lastRoll}
}

func (s *State) rolledOnClock(t *Table, f record.Roll, now stamp) {
	if f.By == "" {
		s.byID[f.Player].Missed = 0
		s.startClock(t, now)
	}
	t.clock.since, t.clock.housed, t.clock.lastRoll = now.game, f.By == record.ByHouse, now.at
}

func (s *State) applyLate(f record.Late, now stamp) error {
	_, t, err := s.currentTable(f.Table)
	if err != nil {
		return err
	}
	if err := s.checkRolling(t); err != nil {
		return err
	}
	if f.Player != t.Holder() {
		return s.errNotYourTurn(t)
	}
	// The version stays: a press already on its way is still good.
	t.clock.since, t.clock.covered, t.clock.late = now.game, true, true
	if !f.Excused {
		s.byID[f.Player].Missed++
	}
	s.changes.touch(t)
	return nil
}

func (s *State) applyAway(id record.ID, away *record.Away) error {
	p, err := s.declared(id)
	if err != nil {
		return err
	}
	if p.Ghost {
		return refusal.NoSuchPlayer.Say("A ghost is never away.")
	}
	p.away = away
	// The clock runs on, so that going away and coming back wins no time.
	if t, err := s.seatOf(id); err == nil && t.Holder() == id {
		t.clock.covered = t.clock.late || away != nil
	}
	return nil
}

// LastChance reports whether one more missed turn would cost someone their seat.
func (s *State) LastChance(id record.ID) bool {
	p := s.byID[id]
	return s.Dice == rules.Rolled && s.Rules.TurnTime > 0 && s.Rules.MissedTurns > 0 && s.Seated(id) && !s.Finished() &&
		!p.Ghost && !p.Computer && p.Missed+1 >= s.Rules.MissedTurns
}

// A TurnClock is how the turn at a table stands.
type TurnClock struct {
	// Deputy may roll now in the holder's place. It is empty if nobody may.
	Deputy record.ID
	// Deadline is when Next happens, or zero if the clock is not running.
	Deadline time.Time
	Next     Lapse
}

// A Lapse is what happens when a table's deadline passes.
type Lapse int

// The lapses.
const (
	TurnMissed Lapse = iota
	HouseRolls
	ComputerRolls
)

// computerPace is quick enough to be lively and slow enough to follow.
const computerPace = 1300 * time.Millisecond

// TurnClock returns the clock of a table that is rolling in the current round.
func (s *State) TurnClock(t *Table) TurnClock {
	holder, partner := s.byID[t.Holder()], s.byID[t.Seats.PartnerOf(t.Holder())]
	var c TurnClock
	if t.TurnKnown() && !partner.Ghost && (holder.Ghost || t.clock.covered) {
		c.Deputy = partner.ID
	}
	turn := s.Rules.TurnTime.Std()
	var wait time.Duration
	switch {
	case s.ghostsIn(t.Seats[:]...) == 4:
		return c
	case !t.TurnKnown() && turn == 0:
		return c
	case !t.TurnKnown():
		c.Next, wait = TurnMissed, turn
	case t.clock.housed:
		c.Next = HouseRolls
	case holder.Ghost && partner.Ghost:
		c.Next, wait = HouseRolls, turn/20
	case holder.Computer || c.Deputy != "" && partner.Computer:
		c.Next, wait = ComputerRolls, computerPace
		if t.Rolls == 0 {
			wait *= 3 // time to see who won the die-off
		}
	case turn == 0:
		return c
	case holder.Ghost:
		c.Next, wait = HouseRolls, 2*turn
	case t.clock.covered:
		c.Next, wait = HouseRolls, turn
	default:
		c.Next, wait = TurnMissed, turn
	}
	at, running := s.clock.after(t.clock.since, wait)
	if ready := s.ReadyAt(t); c.Next != TurnMissed && ready.After(at) {
		at = ready
	}
	if running {
		c.Deadline = at
	}
	return c
}

// ReadyAt returns the earliest time for a table's next server roll.
func (s *State) ReadyAt(t *Table) time.Time { return t.clock.lastRoll.Add(s.Rules.RollGap.Std()) }
