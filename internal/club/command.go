package club

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
)

// A Command is something that someone asks of a club. Its JSON names serve the API and the forms alike.
type Command = event.Command

// A Spec is one command's line in the registry.
type Spec struct {
	Who   []Role // the command itself checks anything finer, such as whose night it is
	Doc   string
	Input Command
	run   func(Command, *Tx) error
}

var (
	organiser = []Role{Organiser}
	anyone    = []Role{Organiser, Member}
	server    = []Role{serverRole}

	registry = map[record.Type]*Spec{}
)

// register adds a command. It works on a copy of the club, so it may be refused halfway.
func register[C Command](who []Role, doc string, run func(C, *Tx) error) {
	var input C
	registry[input.Type()] = &Spec{who, doc, input, func(c Command, t *Tx) error {
		if c, ok := c.(C); ok {
			return run(c, t)
		}
		return errUnknown(c)
	}}
}

func errUnknown(c Command) error { return refusal.Malformed.Say("Unknown action %q.", c.Type()) }

// Commands lists those that people may send, by name.
func Commands() []*Spec {
	specs := slices.DeleteFunc(slices.Collect(maps.Values(registry)), func(s *Spec) bool { return slices.Equal(s.Who, server) })
	slices.SortFunc(specs, func(a, b *Spec) int { return cmp.Compare(a.Input.Type(), b.Input.Type()) })
	return specs
}

// Env is everything from outside that a command can depend on.
type Env struct {
	Now      time.Time
	Mails    bool // the server can send e-mail
	NewToken func() access.Token
}

// A Result is what a command did.
type Result struct {
	People []Joined     `json:"people,omitempty" doc:"Those who were added, or given a new link."`
	Night  NightID      `json:"night,omitzero" doc:"The night that was added or opened."`
	Entry  int          `json:"entry,omitzero" doc:"The kitty's new entry."`
	Token  access.Token `json:"token,omitzero" doc:"An organiser's new token."`
}

// Joined is one of the club's people, with their token.
type Joined struct {
	ID    PersonID     `json:"id"`
	Name  string       `json:"name"`
	Token access.Token `json:"token"`
}

// A Tx is one command in hand.
type Tx struct {
	*State
	env    Env
	by     Caller
	key    string
	result Result

	// For whoever saves it:
	Opens   []NightID // nights that need an event
	Deletes bool
	Scrubs  bool // no copy may be left of what it removes
}

// Do carries out a command. It changes the state even if it refuses, so the state must be a copy of its own,
// which is saved only on success. A key, if not empty, makes the command safe to repeat.
func (s *State) Do(by Caller, key string, c Command, env Env) (*Tx, Result, error) {
	spec := registry[c.Type()]
	switch err := s.Check(by); {
	case err != nil:
		return nil, Result{}, err
	case spec == nil:
		return nil, Result{}, errUnknown(c)
	case slices.Contains(spec.Who, by.Role):
	case slices.Equal(spec.Who, organiser):
		return nil, Result{}, errOrganisers()
	default:
		return nil, Result{}, refusal.NotYours.Say("That is not yours to do.")
	}
	t := &Tx{State: s, env: env, by: by, key: key}
	receipt, repeated, err := t.receipt(c)
	if err == nil && !repeated {
		err = t.run(spec, c)
		receipt.Result = t.result
		t.keep(receipt)
	}
	if err != nil {
		return nil, Result{}, err
	}
	return t, t.withTokens(c, receipt.Result), nil
}

func (t *Tx) run(spec *Spec, c Command) error {
	before := map[NightID]plan{}
	for i := range t.Nights {
		before[t.Nights[i].ID] = t.planOf(&t.Nights[i])
	}
	onRota := t.onRota()
	if err := spec.run(c, t); err != nil {
		return err
	}
	if t.onRota() > onRota {
		t.dropSecondTurns()
	}
	t.derive(t.env.Now)
	for i := range t.Nights {
		if n := &t.Nights[i]; t.Events[n.ID] != nil && !t.Started(n) && t.planOf(n) != before[n.ID] {
			n.Moves++
		}
	}
	return t.checkSize()
}

func (d *Details) checkSize() error {
	scores, charges := 0, 0
	for _, n := range d.Nights {
		scores += len(n.Scores)
	}
	for _, e := range d.Entries {
		charges += len(e.People)
	}
	for _, limit := range []struct {
		has, most int
		what      string
	}{
		{len(d.People), MaxPeople, "people, counting those who have left"}, {len(d.Nights), MaxNights, "nights"}, {len(d.Seasons), MaxSeasons, "seasons"},
		{len(d.Entries), MaxEntries, "entries in its kitty"}, {scores, MaxScores, "rows typed in from paper"}, {charges, maxCharges, "dues, counting each person’s"},
	} {
		if limit.has > limit.most {
			return refusal.Full.Say("A club can have at most %d %s.", limit.most, limit.what)
		}
	}
	return nil
}

func (t *Tx) nextNumber() int {
	t.Last++
	return t.Last
}
