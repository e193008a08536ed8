package live

import (
	"errors"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/verify"
	"bunco/internal/refusal"
	"bunco/internal/store"
	"bunco/internal/worker/panics"
)

// A DiceCheck is what came of checking a finished event's record against its seed.
type DiceCheck struct {
	verify.Report
	Err error
}

// DiceCheck returns nil until the check is done, and then wakes the room. The
// first call starts it, since it reads the whole record.
func (v View) DiceCheck() *DiceCheck {
	if v.Game.Seed == nil {
		return nil
	}
	e, d, upTo := v.event, v.data, v.data.head.Revision
	if !d.checking.Swap(true) {
		e.service.spawn(func() {
			check := e.checkDice(upTo)
			if _, verdict := errors.AsType[*refusal.Error](check.Err); check.Err == nil || verdict {
				d.diceCheck.Store(check)
				e.wakeRoom()
				return
			}
			e.service.log.Error("cannot check an event's dice", "event", e.ID, "error", check.Err)
			time.AfterFunc(retryAfter, func() {
				d.checking.Store(false)
				e.wakeRoom()
			})
		})
	}
	return d.diceCheck.Load()
}

// wakeRoom takes the lock, so that a reader has either seen what is new or is waiting for it.
func (e *Event) wakeRoom() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.signals.send(game.Changes{Room: true}, false)
}

func (e *Event) checkDice(upTo store.Revision) (check *DiceCheck) {
	check = &DiceCheck{}
	defer panics.Contain(&check.Err)
	check.Report, check.Err = verify.Record(func(visit func(record.Entry) error) error {
		return e.entries(0, upTo, 0, func(entry record.Entry, _ int) error { return visit(entry) })
	})
	return check
}
