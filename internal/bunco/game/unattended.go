package game

import (
	"cmp"
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

// A game that plays itself is paused. That is measured in entries as well as in time, so
// that neither a game over days nor an outage counts as one.
const (
	// unattendedFor and unattendedAtATable must both have passed. The second is about four rounds.
	unattendedFor      = time.Hour
	unattendedAtATable = 400
	// mostUnattended is the most in any time, which only a turn of a second or so can reach.
	mostUnattended = 100_000
	// fewUnattended, and as many again for each ten tables, is the most on a disk that is nearly full.
	fewUnattended = 100
)

// attendance is how much has happened since a person last acted.
type attendance struct {
	since   time.Time
	entries int
}

// Unattended reports whether the clocks are paused because the game was playing itself.
func (s *State) Unattended() bool { return s.clock.paused && s.clock.unattended }

// attend follows an entry that has been applied.
func (s *State) attend(e record.Entry) {
	if s.Dice == rules.Rolled && s.mayBeTheClocks(e.Fact) {
		s.attendance.entries++
	} else {
		s.attendance = attendance{since: e.At}
	}
}

// mayBeTheClocks reports whether a deadline can lead to such a fact, with no person acting.
func (s *State) mayBeTheClocks(fact record.Fact) bool {
	opensByItself := func(round int) bool { return (round-1)%s.Rules.Rounds != 0 }
	switch f := fact.(type) {
	case record.Roll:
		presser := s.byID[cmp.Or(f.By, f.Player)]
		return f.By == record.ByHouse || presser != nil && presser.Computer
	case record.Round:
		return opensByItself(f.Round)
	case record.Picking:
		return opensByItself(f.Round)
	case record.Late, record.Bell, record.Tiebreak, record.Player, record.Stay, record.Replace:
		return true
	}
	return false
}

// unattendedPause returns a pause if the game has played itself for long, and would go on.
func (s *State) unattendedPause(env Env) []record.Fact {
	entries, tables := s.attendance.entries, s.tableCount()
	long := entries >= mostUnattended ||
		entries >= unattendedAtATable*tables && env.Now.Sub(s.attendance.since) >= unattendedFor ||
		entries >= fewUnattended+fewUnattended*tables/10 && env.DiskLow
	if !long {
		return nil
	}
	if _, running := s.NextDeadline(Changes{Room: true}); !running {
		return nil
	}
	return []record.Fact{record.Pause{Unattended: true}}
}

// resumeAfter starts the clocks of an unattended game again, once someone plays on.
func (s *State) resumeAfter(a Action) []record.Fact {
	switch a.(type) {
	case Roll, Pick, NextRound:
		if s.Unattended() && !s.Finished() {
			return []record.Fact{record.Resume{}}
		}
	}
	return nil
}
