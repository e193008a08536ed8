package game

import (
	"cmp"
	"io"
	"slices"
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// Changes says whom some entries concern, so that a roll need not wake a hall.
type Changes struct {
	Room   bool // everyone
	Cards  bool // someone's totals, even if Room is not set
	Tables []int
}

// Add merges in more changes.
func (c *Changes) Add(more Changes) {
	c.Room, c.Cards = c.Room || more.Room, c.Cards || more.Cards
	c.Tables = append(c.Tables, more.Tables...)
}

func (c *Changes) touch(t *Table) {
	if t != nil && !slices.Contains(c.Tables, t.Number) {
		c.Tables = append(c.Tables, t.Number)
	}
}

// A stamp is an entry's place in the record and in time.
type stamp struct {
	seq  int
	at   time.Time
	game gameTime
}

// Replay checks a whole record, and returns the state it comes to.
func Replay(r io.Reader) (*State, error) {
	s := New(record.Event{})
	if err := record.Read(r, s.Apply); err != nil {
		return nil, err
	}
	if !s.Started() {
		return nil, &record.LineError{Line: 1, Err: refusal.Malformed.Say("This record is empty.")}
	}
	return s, nil
}

// Apply adds an entry to the state. If the entry is illegal it says why, and
// the state is as it was.
func (s *State) Apply(e record.Entry) error {
	if _, opens := e.Fact.(record.Event); opens == s.Started() {
		return refusal.Malformed.Say("A record has one event entry, on its first line.")
	}
	if err := s.checkDice(e.Fact.Type()); err != nil {
		return err
	}
	s.changes = Changes{Tables: s.changes.Tables[:0]}
	now := stamp{s.Version() + 1, e.At, s.clock.read(e.At)}
	if err := s.apply(e.Fact, now); err != nil {
		return err
	}
	s.clock.note(now.game)
	s.attend(e)
	s.Length++
	if s.OnApply != nil {
		s.OnApply(e)
	}
	return nil
}

// Changed says whom the latest entry concerns. It is good until the next.
func (s *State) Changed() Changes { return s.changes }

// apply lets the facts that concern one table say whom they touch. Every other
// fact concerns the room.
func (s *State) apply(fact record.Fact, now stamp) error {
	switch f := fact.(type) {
	case record.Roll:
		return s.applyRoll(f, now)
	case record.Tiebreak:
		return s.applyTiebreak(f, now)
	case record.Sheet:
		return s.applySheet(f, now)
	case record.Pick:
		return s.applyPick(f, now)
	case record.Late:
		return s.applyLate(f, now)
	}
	s.changes.Room = true
	switch f := fact.(type) {
	case record.Event:
		return s.applyEvent(f)
	case record.Player:
		return s.applyPlayer(f)
	case record.Round:
		return s.applyRound(f, now)
	case record.Picking:
		return s.applyPicking(f, now)
	case record.Bell:
		return s.applyBell(f, now)
	case record.Undo:
		return s.applyUndo(f, now)
	case record.Swap:
		return s.applySwap(f, now)
	case record.Card:
		return s.applyCard(f)
	case record.ClearCard:
		return s.applyClearCard(f)
	case record.NightCard:
		return s.applyNightCard(f)
	case record.ClearNightCard:
		return s.applyClearNightCard(f)
	case record.Credit:
		return s.applyCredit(f, now)
	case record.ConfirmSeats:
		return s.applyConfirmSeats(f)
	case record.Repick:
		return s.applyRepick(f, now)
	case record.Order:
		return s.applyOrder(f, now)
	case record.FirstRoll:
		return s.applyFirstRoll(f, now)
	case record.Retract:
		return s.applyRetract(f, now)
	case record.Stay:
		return s.applyStay(f, now)
	case record.Hold:
		return s.applyHold()
	case record.Release:
		s.Held = false
		return nil
	case record.Prizes:
		return s.applyPrizes(f)
	case record.Award:
		return s.applyAward(f)
	case record.Replace:
		return s.applyReplace(f, now)
	case record.Bear:
		return s.applyBear(f, now)
	case record.End:
		return s.applyEnd()
	case record.Rolloff:
		return s.applyRolloff(f, now)
	case record.Away:
		return s.applyAway(f.Player, &f)
	case record.Back:
		return s.applyAway(f.Player, nil)
	case record.Reveal:
		return s.applyReveal(f)
	case record.Pause:
		return s.applyPause(f, now)
	case record.Resume:
		return s.applyResume(now)
	}
	return refusal.Malformed.Say("Unknown entry type %q.", fact.Type())
}

// diceFor lists the entries that only some kinds of dice allow.
var diceFor = map[record.Type][]rules.Dice{
	record.Roll{}.Type():           {rules.Rolled, rules.Typed},
	record.Tiebreak{}.Type():       {rules.Rolled, rules.Typed},
	record.Reveal{}.Type():         {rules.Rolled},
	record.Late{}.Type():           {rules.Rolled},
	record.Undo{}.Type():           {rules.Typed},
	record.Order{}.Type():          {rules.Typed},
	record.FirstRoll{}.Type():      {rules.Typed},
	record.Sheet{}.Type():          {rules.Tallied},
	record.Swap{}.Type():           {rules.Tallied},
	record.Card{}.Type():           {rules.Cards},
	record.ClearCard{}.Type():      {rules.Cards},
	record.NightCard{}.Type():      {rules.Cards},
	record.ClearNightCard{}.Type(): {rules.Cards},
	record.Credit{}.Type():         {rules.Tallied},
	record.ConfirmSeats{}.Type():   {rules.Tallied},
	record.Retract{}.Type():        {rules.Typed, rules.Tallied, rules.Cards},
	record.Repick{}.Type():         {rules.Rolled, rules.Typed, rules.Tallied},
	record.Hold{}.Type():           {rules.Rolled, rules.Typed, rules.Tallied},
	record.Release{}.Type():        {rules.Rolled, rules.Typed, rules.Tallied},
	record.Bear{}.Type():           {rules.Tallied, rules.Cards},
	record.Picking{}.Type():        {rules.Rolled, rules.Typed, rules.Tallied},
}

func (s *State) checkDice(t record.Type) error {
	if kinds, limited := diceFor[t]; limited && !slices.Contains(kinds, s.Dice) {
		return refusal.WrongDice.Say("This event’s dice are %q, so it takes no %s.", s.Dice, t)
	}
	return nil
}

func (s *State) applyEvent(f record.Event) error {
	if f.Format != record.Format {
		return refusal.Malformed.Say("This record has format %d, but this release reads format %d. Is it from a newer release?", f.Format, record.Format)
	}
	if err := cmp.Or(f.Dice.Check(), checkNoShares(f.Rules.Prizes)); err != nil {
		return err
	}
	s.Title, s.Dice, s.Rules, s.SeedHash = f.Title, f.Dice, f.Rules, f.SeedHash
	return nil
}

func (s *State) applyPlayer(f record.Player) error {
	const maxID = 256
	if f.ID == "" || len(f.ID) > maxID {
		return refusal.Malformed.Say("A player’s id must have 1 to %d bytes.", maxID)
	}
	if p := s.byID[f.ID]; p != nil {
		p.Name, p.Label = f.Name, f.Label
		return nil
	}
	p := &Player{Player: f, order: len(s.Players)}
	s.Players = append(s.Players, p)
	s.byID[f.ID] = p
	return nil
}

func (s *State) applyEnd() error {
	if s.Finished() {
		return errOver()
	}
	if r := s.Current(); r != nil && !r.Done() {
		s.Rounds = s.Rounds[:len(s.Rounds)-1]
	}
	s.Ended, s.Picking, s.Held = true, nil, false
	s.findBear()
	return nil
}
