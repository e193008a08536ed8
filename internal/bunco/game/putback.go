package game

import (
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

// drift is how far two servers' clocks may disagree, or one be corrected, unremarked.
const drift = 5 * time.Second

// PutBack reports whether the time of day is well before the record's latest
// entry, so that deadlines would be that much too far off. Tick mends it.
func (s *State) PutBack(now time.Time) bool {
	latest, running := s.clock.after(s.clock.latest, 0)
	timed := s.Dice == rules.Rolled || s.Rules.RoundTime > 0
	return running && timed && s.Started() && !s.Finished() && latest.Sub(now) > drift
}

// bridge pauses at the old time of day and resumes at the new, so that every
// deadline has as long to run as it had at the latest entry.
func (s *State) bridge(out *Outcome, env Env) error {
	if !s.PutBack(env.Now) {
		return nil
	}
	old := env
	old.Now, _ = s.clock.after(s.clock.latest, 0)
	if err := s.enact(out, old, []record.Fact{record.Pause{}}); err != nil {
		return err
	}
	return s.enact(out, env, []record.Fact{record.Resume{}})
}
