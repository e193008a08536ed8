package game

import (
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
)

// Env is everything from outside that a decision can depend on.
type Env struct {
	Now     time.Time
	UpSince time.Time // a deadline before this passed while the server was down
	DiskLow bool      // so a game that plays itself is paused sooner
	Seed    dice.Seed
	// Waiting lists the people who want a seat and have none, in order.
	Waiting func() []record.Player
	// HasPlace says which of them are seated at the start. If it is nil, all are.
	HasPlace func(record.ID) bool

	// Planned seats those people as the host has planned, with an empty id for a ghost.
	// It may be nil, or return nil, and then the rules seat them.
	Planned func(people []record.ID) []record.Seats
	// Stays says whether someone whom the record is about to declare never changes table. It may be nil.
	Stays func(record.ID) bool
	// FirstRoll starts a typed event with the first roll at each table saying who starts.
	FirstRoll bool
}

// An Actor is who asks for an action. The zero Actor may only watch.
type Actor struct {
	Host   bool
	Player record.ID
	Table  int // the tally pad of this table
}

// MustHost refuses anyone but the host.
func (a Actor) MustHost() error {
	if !a.Host {
		return refusal.NotYours.Say("Only the host can do that.")
	}
	return nil
}

// An Action is something that a person asks for.
type Action interface {
	Type() record.Type
	// decide returns the facts that the action comes to. It changes nothing, and
	// leaves it to Apply to refuse the first of them.
	decide(*State, Actor, Env) ([]record.Fact, error)
}

// An Outcome is what was added to the record, and whom it concerns.
type Outcome struct {
	Entries []record.Entry
	Changes
}

// mostAtOnce is where the house stops adding to one outcome. What is left is due at once.
const mostAtOnce = 10_000

func (o *Outcome) atLimit() bool { return len(o.Entries) >= mostAtOnce }

// Do carries out an action, with whatever must follow it at once. A refusal
// changes nothing. An error that comes with entries is a fault in the engine,
// and the state must be rebuilt from the record.
func (s *State) Do(by Actor, a Action, env Env) (Outcome, error) {
	var out Outcome
	facts, err := a.decide(s, by, env)
	if err != nil {
		return out, err
	}
	finished := s.Finished()
	err = s.enact(&out, env, facts)
	if finished && err == nil {
		err = s.bridge(&out, env) // a correction may have restarted clocks that Tick had no cause to mend
	}
	if roll, ok := a.(Roll); ok && roll.WholeTurn && err == nil {
		first, _ := facts[0].(record.Roll)
		err = s.rollOn(&out, env, first)
	}
	if err == nil {
		err = s.enact(&out, env, s.resumeAfter(a))
	}
	return out, err
}

func (s *State) enact(out *Outcome, env Env, facts []record.Fact) error {
	var changes Changes
	defer func() { out.Add(changes) }()
	for ; len(facts) > 0; facts = s.followUp(changes, env, out.atLimit()) {
		for _, f := range s.withStays(facts, env) {
			e := record.Entry{At: env.Now, Fact: f}
			if err := s.Apply(e); err != nil {
				return err
			}
			out.Entries = append(out.Entries, e)
			changes.Add(s.changes)
		}
	}
	return nil
}

// Seen is the version of a table that an action's sender saw, if they say.
type Seen struct {
	Version *int `json:"version,omitzero" doc:"The table's version as the sender saw it. The action is refused if that is stale."`
}

// Saw makes a Seen.
func Saw(version int) Seen { return Seen{&version} }

func (seen Seen) check(version int) error {
	if seen.Version != nil && *seen.Version != version {
		return refusal.Stale.Say("This table has moved on since you last saw it.")
	}
	return nil
}

// checkSince is check for a table that the sender cannot have seen alone. A
// version names a moment in the record, so any since the table changed will do.
func (seen Seen) checkSince(version, latest int) error {
	if seen.Version != nil && *seen.Version >= version && *seen.Version <= latest {
		return nil
	}
	return seen.check(version)
}
