package game

import (
	"slices"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

const recentThrows = 6

// A Throw is a roll with what it scored.
type Throw struct {
	record.Roll
	rules.Score
	Seq int // its place in the record
}

// A Run is the latest turn at a table, added up.
type Run struct {
	Throws, Points int
	Bunco          int // the place in the record of its latest Bunco, or 0
}

func (s *State) applyRoll(f record.Roll, now stamp) error {
	r, t, err := s.currentTable(f.Table)
	if err != nil {
		return err
	}
	bell, marks, ghostsWaited := r.Bell, len(t.Marks), t.Stage == Open && s.Rules.BuncoRingsBell
	if err := s.roll(r, f, now); err != nil {
		return err
	}
	s.logForUndo(r, f, now)
	if len(t.Marks) > marks && t.Marks[marks].Mark == s.Rules.Bear {
		s.giveBear(t.Marks[marks].Player)
	}
	s.changes.touch(t)
	s.changes.Room, s.changes.Cards = r.Bell != bell || r.Done(), len(t.Marks) > marks || t.Done()
	if ghostsWaited && t.Stage != Open && !s.anyoneCanRing(r) {
		s.changes.Room = true // tables of four ghosts must roll now
	}
	return nil
}

func (s *State) checkRolling(t *Table) error {
	switch {
	case t.Done():
		return refusal.TableDone.Say("Table %d has finished this round.", t.Number)
	case s.NeedsHighDie(t):
		return refusal.TableDone.Say("Table %d has stopped rolling. Its tie is settled by one die for each team.", t.Number)
	}
	return nil
}

// NeedsHighDie reports whether a table is waiting for one die from each team.
func (s *State) NeedsHighDie(t *Table) bool {
	return t.Stage == BreakingTie && s.Rules.Tie == rules.HighDie
}

func checkFaces(faces ...dice.Face) error {
	for _, face := range faces {
		if !face.Valid() {
			return refusal.Malformed.Say("A die shows 1 to 6, not %d.", face)
		}
	}
	return nil
}

func (s *State) errNotYourTurn(t *Table) error {
	return refusal.NotYourTurn.Say("It’s %s’s turn.", s.AnyOf(t.Rollers()...))
}

// roll plays three dice at one of r's tables. An undo plays them again on a
// fresh copy of the round, so it changes nothing outside r but the roller's
// count of missed turns, which typed dice do not use.
func (s *State) roll(r *Round, f record.Roll, now stamp) error {
	t := r.Table(f.Table)
	if err := checkFaces(f.Dice[:]...); err != nil {
		return err
	}
	if err := s.checkRolling(t); err != nil {
		return err
	}
	if !t.mayRollNext(f.Player) {
		return s.errNotYourTurn(t)
	}
	if !t.TurnKnown() {
		t.giveDiceTo(f.Player)
		s.startClock(t, now)
	}

	score, team := s.Rules.Score(r.Target, f.Dice), record.TeamOf(t.Turn)
	t.Points[team] += score.Points
	if score.Mark == rules.Wipeout {
		t.Points[team] = 0
	}
	if who := s.Credited(t.Seats, t.Holder()); score.Mark != rules.NoMark && who != "" {
		t.Marks = append(t.Marks, Marked{score.Mark, who, now.seq})
	}
	if len(t.Recent) == recentThrows {
		t.Recent = slices.Delete(t.Recent, 0, 1)
	}
	t.Recent = append(t.Recent, Throw{f, score, now.seq})
	t.Rolls++
	t.thrown += len(f.Dice)
	t.Version = now.seq

	if !t.midTurn {
		t.Run = Run{}
	}
	t.Run.Throws++
	t.Run.Points += score.Points
	if score.Mark == rules.Bunco {
		t.Run.Bunco = now.seq
	}
	t.midTurn = true
	s.rolledOnClock(t, f, now)
	if !score.KeepsTurn {
		s.pass(t, now)
	}
	s.judge(r, t, team, score.Mark, now)
	return nil
}

// Credited returns whose card gets a roller's marks, if anyone's.
func (s *State) Credited(seats record.Seats, holder record.ID) record.ID {
	partner := seats.PartnerOf(holder)
	switch {
	case !s.isGhost(holder):
		return holder
	case s.Rules.GhostCredit == rules.ToPartner && !s.isGhost(partner):
		return partner
	}
	return ""
}

func (s *State) pass(t *Table, now stamp) {
	t.Turn, t.midTurn = (t.Turn+1)%4, false
	t.Turns++
	s.startClock(t, now)
}

func (s *State) applyTiebreak(f record.Tiebreak, now stamp) error {
	r, t, err := s.currentTable(f.Table)
	if err != nil {
		return err
	}
	if err := s.tiebreak(r, f, now); err != nil {
		return err
	}
	s.logForUndo(r, f, now)
	s.changes.touch(t)
	s.changes.Room, s.changes.Cards = r.Done(), t.Done()
	return nil
}

func (s *State) tiebreak(r *Round, f record.Tiebreak, now stamp) error {
	t := r.Table(f.Table)
	if err := checkFaces(f.Dice[:]...); err != nil {
		return err
	}
	if !s.NeedsHighDie(t) {
		return refusal.NoTie.Say("Table %d has no tie to break with one die each.", t.Number)
	}
	t.Tiebreaks = append(t.Tiebreaks, f.Dice)
	t.thrown += len(f.Dice)
	t.Version = now.seq
	if f.Dice[0] != f.Dice[1] {
		r.finish(t, ahead(f.Dice), now)
	}
	return nil
}
