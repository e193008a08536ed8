package event

import (
	"cmp"
	"maps"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
	"bunco/internal/text/tagged"
)

// A Command is something that someone asks of an event. Its fields are its input,
// and their JSON names serve the API and the forms alike.
type Command = tagged.Typed[record.Type]

// Who lists the roles that may send a command. The command itself checks
// anything finer, such as whose table it is.
type Who []access.Role

var (
	host         = Who{access.Host}
	hostOrPlayer = Who{access.Host, access.Player}
	hostOrDoor   = Who{access.Host, access.Door}
	anyScorer    = Who{access.Host, access.Player, access.Pad}
	visitor      = Who{access.Visitor}
	server       = Who{access.Server}
)

// A Spec is one command's line in the registry.
type Spec struct {
	Who Who
	Doc string // for the API's description
	// Counted commands are limited for each player, since each can wake the whole room.
	Counted bool
	// Final commands work even when the event has reached its limits.
	Final bool

	// Input is an empty command of this type.
	Input Command
	run   func(Command, *Tx) error
}

var registry = map[record.Type]*Spec{}

// register adds a command. If run returns an error, it must have changed nothing.
func register[C Command](spec Spec, run func(C, *Tx) error) {
	var input C
	if registry[input.Type()] != nil {
		panic("two commands are called " + input.Type())
	}
	spec.Input = input
	spec.run = func(c Command, t *Tx) error {
		if c, ok := c.(C); ok {
			return run(c, t)
		}
		return errUnknown(c)
	}
	registry[input.Type()] = &spec
}

func errUnknown(c Command) error { return refusal.Malformed.Say("Unknown action %q.", c.Type()) }

// Commands lists those that any of some roles may send, by name.
func Commands(roles ...access.Role) []*Spec {
	specs := slices.DeleteFunc(slices.Collect(maps.Values(registry)), func(s *Spec) bool {
		return !slices.ContainsFunc(roles, s.Who.Has)
	})
	slices.SortFunc(specs, func(a, b *Spec) int { return cmp.Compare(a.Input.Type(), b.Input.Type()) })
	return specs
}

// Lookup returns a command's line in the registry, or nil.
func Lookup(name record.Type) *Spec { return registry[name] }

// Has reports whether a role is listed.
func (w Who) Has(role access.Role) bool { return slices.Contains(w, role) }

// People leaves out the server, as which nobody can send.
func (w Who) People() Who {
	return slices.DeleteFunc(slices.Clone(w), func(role access.Role) bool { return role == access.Server })
}

// Check refuses a role that is not listed.
func (w Who) Check(role access.Role) error {
	switch {
	case w.Has(role):
		return nil
	case slices.Equal(w.People(), host):
		return refusal.NotYours.Say("Only the host can do that.")
	case role == access.Door:
		return errOnlyTheDoor()
	case role == access.Watcher || role == access.Screen:
		return refusal.NotYours.Say("You are watching, so you cannot do that.")
	}
	return refusal.NotYours.Say("That is not yours to do.")
}
