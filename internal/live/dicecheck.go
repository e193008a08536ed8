package live

import (
	"bunco/internal/game"
	"bunco/internal/record"
	"bunco/internal/store"
	"bunco/internal/verify"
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
	e, d, upTo := v.event, v.data, v.data.revision
	d.checking.Do(func() {
		e.service.spawn(func() {
			d.diceCheck.Store(e.checkDice(upTo))
			// Under the lock, so that a reader has either seen the result or is waiting for it.
			e.mu.Lock()
			defer e.mu.Unlock()
			e.signals.send(game.Changes{Room: true}, false)
		})
	})
	return d.diceCheck.Load()
}

func (e *Event) checkDice(upTo store.Revision) (check *DiceCheck) {
	check = &DiceCheck{}
	defer contain(&check.Err)
	check.Report, check.Err = verify.Record(func(visit func(record.Entry) error) error { return e.entries(0, upTo, 0, visit) })
	return check
}
