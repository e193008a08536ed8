package event_test

import (
	"slices"
	"strings"
	"testing"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
)

var roles = []access.Role{access.Host, access.Player, access.Pad, access.Door, access.Screen, access.Watcher, access.Visitor, access.Server}

func TestEveryCommandHasADocAndRoles(t *testing.T) {
	if len(event.Registered()) == 0 {
		t.Fatal("there are no commands")
	}
	for name, spec := range event.Registered() {
		if !strings.HasSuffix(spec.Doc, ".") {
			t.Errorf("%s has the description %q, want a sentence", name, spec.Doc)
		}
		if len(spec.Who) == 0 || slices.ContainsFunc(spec.Who, func(r access.Role) bool { return !slices.Contains(roles, r) }) {
			t.Errorf("%s has the roles %q", name, spec.Who)
		}
		if event.Lookup(spec.Input.Type()) != spec {
			t.Errorf("%s is not found by its input's type", name)
		}
		for _, role := range roles {
			if listed := slices.Contains(event.Commands(role), spec); listed != slices.Contains(spec.Who, role) {
				t.Errorf("%s is listed for %s: %t", name, role, listed)
			}
		}
	}
}

func TestARoleThatIsNotListedIsRefused(t *testing.T) {
	p := newParty(t, "")
	p.start()
	for _, by := range []event.Caller{
		p.host, caller(p.players[0]), event.Visitor, event.Server,
		p.shared(access.AsPad(1)), p.shared(access.Identity{Role: access.Screen}), p.shared(access.Identity{Role: access.Watcher}),
	} {
		for _, spec := range event.Commands(roles...) {
			if !slices.Contains(spec.Who, by.Role) {
				p.refused(by, spec.Input, refusal.NotYours)
			}
		}
	}
}

func TestARoleCannotBeClaimedWithoutItsToken(t *testing.T) {
	p := newParty(t, "")
	for _, token := range []access.Token{"", "made-up", p.players[0].Token} {
		p.refused(event.Caller{Identity: p.host.Identity, Token: token}, event.Delete{}, refusal.NoToken)
	}
}

type unregistered record.Type

func (c unregistered) Type() record.Type { return record.Type(c) }

func TestAnUnknownCommandIsRefused(t *testing.T) {
	p := newParty(t, "")
	p.refused(p.host, unregistered("juggle"), refusal.Malformed)
	p.refused(p.host, unregistered("delete"), refusal.Malformed) // a known name on the wrong type
	if spec := event.Lookup("juggle"); spec != nil {
		t.Errorf("found %+v", spec)
	}
}
