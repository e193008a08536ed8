package game

import (
	"cmp"
	"slices"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// MaxTables bounds a round, far above any real hall.
const MaxTables = 25_000

// A Round is all the tables rolling for one number.
type Round struct {
	Number     int // from 1, across games
	Target     dice.Face
	Tables     []*Table
	Unfinished int // tables that are not done
	Bell       int // the place in the record of its latest bell; 0 until one rings

	Substitutions []record.Replace

	RungBy    int // the table whose pad rang the bell, if one did
	opening   record.Round
	opened    stamp
	closed    gameTime // when the last table was done
	tableOf   map[record.ID]*Table
	newcomers []*Player // who had never had a seat before it
	handovers []Marked
	undoLog   []logged // what an undo must play again, and what a paste may repeat
}

// Opened returns the place in the record of the round's opening.
func (r *Round) Opened() int { return r.opened.seq }

// Done reports whether every table has its winner.
func (r *Round) Done() bool { return r.Unfinished == 0 }

// TableOf returns where someone sits, or nil.
func (r *Round) TableOf(id record.ID) *Table { return r.tableOf[id] }

// Table returns a table by its number, or nil.
func (r *Round) Table(n int) *Table {
	if n < 1 || n > len(r.Tables) {
		return nil
	}
	return r.Tables[n-1]
}

func (r *Round) table(n int) (*Table, error) {
	if t := r.Table(n); t != nil {
		return t, nil
	}
	return nil, refusal.NoSuchTable.Say("There is no table %d.", n)
}

// A Stage is how far a table has got in its round.
type Stage int

// The stages. A table that stops passes through those before Done that it needs, in order. Under
// each-table, winning the race can bring OwedTurns and BreakingTie before the bell.
const (
	Open Stage = iota
	FinishingTurn
	OwedTurns // with everyone_rolls: see [State.Owed]
	BreakingTie
	Done
)

// A Table is four seats and their score in one round.
type Table struct {
	Number  int
	Version int // the place in the record of the last entry that changed it
	Seats   record.Seats
	Stage   Stage
	Points  [2]int
	Marks   []Marked

	// Once done:
	Winner    record.Team
	Finishers record.Seats

	// With tallied dice, in the current round: what Undo goes back to, oldest first.
	Earlier []record.Sheet

	// Where the product follows every roll:
	OrderBy   OrderBy
	DieOff    record.DieOff
	Turn      int     // the seat that holds the dice
	Turns     int     // how often the dice have passed
	Rolls     int     // how many there have been
	Recent    []Throw // the last few, oldest first
	Run       Run
	Tiebreaks [][2]dice.Face

	starters   record.Seats  // who had each seat when the round opened
	credited   record.Seats  // for each seat that has a credit, who gets its result
	typedOver  *record.Sheet // what its pad had, if the final score came from paper
	overturned bool          // its winner changed after the next round opened, and the host has not said where they sat
	irregular  bool          // when the next round opened, one of its four stayed put or was a stand-in
	sat        []record.ID   // who may be credited with a mark here
	thrown     int           // server dice used, which numbers the next
	midTurn    bool          // the holder has rolled, and kept the dice
	lapTurns   int
	clock      turnClock
}

// A Marked is a mark on someone's card, or the Bear handed to them.
type Marked struct {
	Mark   rules.Mark
	Player record.ID
	Seq    int // its place in the record
}

// Done reports whether the table has its winner.
func (t *Table) Done() bool { return t.Stage == Done }

// Lineup returns whose round this is at each seat. Someone who has taken a seat
// over only for later rounds is in Seats, and not here.
func (t *Table) Lineup() record.Seats {
	if t.Done() {
		return t.Finishers
	}
	return t.Credited()
}

// Credited is Seats, with each leaver in place of whoever takes over from the next round.
func (t *Table) Credited() record.Seats { return t.withCredits(t.Seats) }

func (t *Table) withCredits(seats record.Seats) record.Seats {
	for i, id := range t.credited {
		seats[i] = cmp.Or(id, seats[i])
	}
	return seats
}

// AtOpening returns who had each seat when the round opened.
func (t *Table) AtOpening() record.Seats { return t.starters }

// Untouched reports whether nothing has been rolled or scored at the table.
func (t *Table) Untouched() bool {
	return !t.Done() && t.Rolls+len(t.Tiebreaks)+len(t.Marks) == 0 && t.Points == [2]int{}
}

// Holder returns who holds the dice, if [Table.TurnKnown].
func (t *Table) Holder() record.ID { return t.Seats[t.Turn] }

// Level reports whether the teams have the same points.
func (t *Table) Level() bool { return t.Points[0] == t.Points[1] }

// ahead returns the team with the higher of two different numbers.
func ahead[N ~int](pair [2]N) record.Team {
	if pair[1] > pair[0] {
		return 1
	}
	return 0
}

func (t *Table) admit(ids ...record.ID) {
	for _, id := range ids {
		if !slices.Contains(t.sat, id) {
			t.sat = append(t.sat, id)
		}
	}
}

func (r *Round) finish(t *Table, winner record.Team, now stamp) {
	t.Stage, t.Winner, t.Finishers, t.Version = Done, winner, t.Credited(), now.seq
	r.Unfinished--
	r.closed = now.game
}

func (s *State) applyRound(f record.Round, now stamp) error {
	if err := s.checkComing(f.Round); err != nil {
		return err
	}
	if err := s.checkTarget(f.Round, f.Target); err != nil {
		return err
	}
	if err := s.checkSeating(f); err != nil {
		return err
	}
	r := s.newRound(f, now)
	if s.FirstRoll {
		for _, t := range r.Tables {
			t.setOrderBy(ByFirstRoll)
		}
	}
	if before := s.Current(); before != nil {
		for _, t := range before.Tables {
			t.Earlier, t.irregular = nil, s.irregular(t, r)
		}
		for i, t := range r.Tables[:min(len(r.Tables), len(before.Tables))] {
			t.clock.lastRoll = before.Tables[i].clock.lastRoll
		}
	}
	s.Rounds, s.Picking, s.Held = append(s.Rounds, r), nil, false
	if len(r.Tables) > 0 {
		s.seating = r
		for _, seats := range f.Tables {
			for _, id := range seats {
				if p := s.byID[id]; !p.Played {
					p.Played, r.newcomers = true, append(r.newcomers, p)
				}
			}
		}
		s.findBear()
	}
	return nil
}

func (s *State) newRound(f record.Round, now stamp) *Round {
	r := &Round{
		Number: f.Round, Target: f.Target, Unfinished: len(f.Tables),
		opening: f, opened: now, tableOf: make(map[record.ID]*Table, 4*len(f.Tables)),
	}
	for i, seats := range f.Tables {
		t := &Table{Number: i + 1, Version: now.seq, Seats: seats, starters: seats, sat: slices.Clone(seats[:])}
		if i < len(f.DieOffs) {
			t.DieOff, t.thrown = f.DieOffs[i], diceIn(f.DieOffs[i])
		}
		for _, id := range seats {
			r.tableOf[id] = t
		}
		s.startClock(t, now)
		r.Tables = append(r.Tables, t)
	}
	if s.Dice == rules.Cards {
		r.Unfinished = 0
	}
	return r
}

// checkComing refuses a round that cannot be the next to open.
func (s *State) checkComing(n int) error {
	r := s.Current()
	switch {
	case s.Finished():
		return errOver()
	case r != nil && !r.Done():
		i := slices.IndexFunc(r.Tables, func(t *Table) bool { return !t.Done() })
		return refusal.StillPlaying.Say("Table %d is still playing round %d.", i+1, r.Number)
	case len(s.Rounds) == s.Rules.TotalRounds():
		return refusal.NoSuchRound.Say("Round %d is the last one.", len(s.Rounds))
	case n != len(s.Rounds)+1:
		return refusal.NoSuchRound.Say("The next round is %d, not %d.", len(s.Rounds)+1, n)
	}
	return nil
}

// FixedTarget returns the number for the coming round, or 0 if it is to be drawn.
func (s *State) FixedTarget() dice.Face {
	_, nth := s.Rules.GameOf(len(s.Rounds) + 1)
	switch {
	case s.Rules.Target == rules.InOrder:
		return s.Rules.TargetOrder[(nth-1)%len(s.Rules.TargetOrder)]
	case s.Rules.Target == rules.DrawnEachGame && nth > 1:
		return s.Rounds[len(s.Rounds)-1].Target
	}
	return 0
}

func (s *State) checkTarget(round int, target dice.Face) error {
	if !target.Valid() {
		return refusal.Malformed.Say("The number to roll for must be 1 to 6, not %d.", target)
	}
	if want := s.FixedTarget(); want != 0 && want != target {
		return refusal.WrongTarget.Say("The number for round %d is %d, not %d.", round, want, target)
	}
	return nil
}

// BellAt returns when the timer will ring the current round's bell.
func (s *State) BellAt() (time.Time, bool) {
	r := s.Current()
	if s.Rules.RoundTime == 0 || s.Phase() != Playing || r.Bell != 0 {
		return time.Time{}, false
	}
	return s.clock.after(r.opened.game, s.Rules.RoundTime.Std())
}
