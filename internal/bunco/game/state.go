// Package game is the engine: seating, rolling, the bell, ties, the turn clock,
// standings and prizes. It has no I/O, clock or randomness of its own.
//
// [State.Apply] takes one entry of the record, or says why it is illegal. Play,
// replay, the simulator and a restart all go through it. [State.Do] and
// [State.Tick] decide which entries an action or a deadline comes to.
//
// Other packages may read the exported fields, and must not change them.
package game

import (
	"cmp"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// State is one event's play so far.
type State struct {
	Title string
	Dice  rules.Dice
	Rules rules.Rules

	Length  int       // how many entries the record has
	Dropped int       // how many it had before starts that were taken back
	Players []*Player // in sign-up order, ghosts too
	Rounds  []*Round
	Picking *Picking  // nil unless partners are being picked
	Bear    record.ID // empty if nobody has it
	Ended   bool      // by the host
	Held    bool      // the coming round waits for the host, who is reseating

	FirstRoll bool // rounds open with no die-off, and each table's first roll says who starts

	SeedHash string
	Seed     *dice.Seed // nil until it is revealed

	// OnApply, if set, is called after each entry is applied.
	OnApply func(record.Entry)

	byID     map[record.ID]*Player
	seating  *Round // the latest round with tables, even one that was dropped
	cards    map[cardKey]record.Totals
	marked   bool                   // a card was typed, even if it has been taken back
	rolloffs map[tie][]record.ID    // the latest order
	given    map[string][]record.ID // each prize's latest award, by its name
	drawn    map[record.ID]bool     // was ever a winner of a draw
	clock    clock
	changes  Changes

	attendance attendance
}

// A Player is a person or a ghost that the record has declared.
type Player struct {
	record.Player
	Played      bool // was ever seated
	Stays       bool // never changes table
	Substituted int  // how often they have taken over a seat
	Missed      int  // turns missed in a row

	order int
	away  *record.Away
}

// AwayAt reports whether the player is marked away at a time.
func (p *Player) AwayAt(at time.Time) bool {
	return p.away != nil && (p.away.Until.IsZero() || at.Before(p.away.Until))
}

// AwayUntil returns when an absence ends by itself, or zero if it does not.
func (p *Player) AwayUntil() time.Time {
	if p.away == nil {
		return time.Time{}
	}
	return p.away.Until
}

// New returns an event that has not started. The record's first entry replaces
// the plan, so a replay can begin from an empty one.
func New(plan record.Event) *State {
	plan.Rules.Prizes = plan.Rules.Prizes.WithoutShares()
	return &State{
		Title: plan.Title, Dice: plan.Dice, Rules: plan.Rules,
		byID:     map[record.ID]*Player{},
		cards:    map[cardKey]record.Totals{},
		rolloffs: map[tie][]record.ID{},
		given:    map[string][]record.ID{},
		drawn:    map[record.ID]bool{},
	}
}

// Phase is where an event stands.
type Phase string

// The phases.
const (
	Signup       Phase = "signup"
	PickingPhase Phase = "picking"
	Playing      Phase = "playing"
	Between      Phase = "between"
	Finished     Phase = "finished"
)

// Phase says where the event stands.
func (s *State) Phase() Phase {
	r := s.Current()
	switch {
	case s.Finished():
		return Finished
	case s.Picking != nil:
		return PickingPhase
	case r == nil:
		return Signup
	case r.Done() && s.Dice != rules.Cards:
		return Between
	default:
		return Playing
	}
}

// Started reports whether the record has begun.
func (s *State) Started() bool { return s.Length > 0 }

// Version names this moment of play. It never repeats, even after a start is taken back.
func (s *State) Version() int { return s.Dropped + s.Length }

// Current returns the round being played or just done. There is none before
// the first round, or after the host has ended the event.
func (s *State) Current() *Round {
	if s.Ended || len(s.Rounds) == 0 {
		return nil
	}
	return s.Rounds[len(s.Rounds)-1]
}

// Seating returns the round that says who is seated now, or nil before any.
func (s *State) Seating() *Round { return s.seating }

// Finished reports whether the prizes are due.
func (s *State) Finished() bool {
	return s.Ended || len(s.Rounds) > 0 && s.finishedBy(s.Current())
}

func (s *State) finishedBy(r *Round) bool {
	return s.Dice != rules.Cards && r.Number == s.Rules.TotalRounds() && r.Done()
}

// AtBreak reports whether one game is over and the next has not begun.
func (s *State) AtBreak() bool {
	return s.Phase() == Between && len(s.Rounds)%s.Rules.Rounds == 0
}

// Player returns a declared player, or nil.
func (s *State) Player(id record.ID) *Player { return s.byID[id] }

// Seated reports whether someone holds a seat now.
func (s *State) Seated(id record.ID) bool {
	return s.seating != nil && s.seating.TableOf(id) != nil
}

func (s *State) isGhost(id record.ID) bool { return s.byID[id].Ghost }

func (s *State) ghostsIn(ids ...record.ID) int {
	n := 0
	for _, id := range ids {
		if s.isGhost(id) {
			n++
		}
	}
	return n
}

// name is how a refusal speaks of someone.
func (s *State) name(id record.ID) string {
	if p := s.byID[id]; p != nil {
		return names.InSentence(names.OneLine(cmp.Or(p.Label, p.Name)))
	}
	return names.OneLine(string(id))
}

func (s *State) declared(id record.ID) (*Player, error) {
	if p := s.byID[id]; p != nil {
		return p, nil
	}
	return nil, refusal.NoSuchPlayer.Say("There is no player %.64q in this event.", string(id))
}

// checkHasCard refuses anyone but a person who was ever seated.
func (s *State) checkHasCard(id record.ID) error {
	p, err := s.declared(id)
	switch {
	case err != nil:
		return err
	case p.Ghost:
		return refusal.NoSuchPlayer.Say("%s is a ghost, and ghosts have no card.", s.name(id))
	case !p.Played:
		return refusal.NotSeated.Say("%s did not play in this event.", s.name(id))
	}
	return nil
}

func (s *State) seatOf(id record.ID) (*Table, error) {
	if _, err := s.declared(id); err != nil {
		return nil, err
	}
	if !s.Seated(id) {
		return nil, refusal.NotSeated.Say("%s has no seat.", s.name(id))
	}
	return s.seating.TableOf(id), nil
}

func (s *State) current() (*Round, error) {
	switch {
	case s.Ended:
		return nil, errOver()
	case len(s.Rounds) == 0:
		return nil, refusal.NotStarted.Say("The first round has not started yet.")
	}
	return s.Current(), nil
}

func (s *State) round(n int) (*Round, error) {
	if n < 1 || n > len(s.Rounds) {
		return nil, refusal.NoSuchRound.Say("There is no round %d.", n)
	}
	return s.Rounds[n-1], nil
}

func (s *State) currentTable(n int) (*Round, *Table, error) {
	r, err := s.current()
	if err != nil {
		return nil, nil, err
	}
	t, err := r.table(n)
	return r, t, err
}

func (s *State) tableIn(round, table int) (*Round, *Table, error) {
	r, err := s.round(round)
	if err != nil {
		return nil, nil, err
	}
	t, err := r.table(table)
	return r, t, err
}

func errOver() error { return refusal.Finished.Say("This event is over.") }
