package event

import (
	"slices"

	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

// A Caller is whoever sends a command, or reads the event.
type Caller struct {
	access.Identity
	Token access.Token

	// A stream checks its token at every look, so Identify keeps what it worked out.
	hash   access.Hash
	madeBy access.SharedKey // if it is a shared link's
}

// These two hold no token. Only the server's own code can name them.
var (
	// Visitor has the join code, or a link from a mail.
	Visitor = Caller{Identity: access.Identity{Role: access.Visitor}}
	// Server is the program itself.
	Server = Caller{Identity: access.Identity{Role: access.Server}}
)

// Identify returns who the tokens stand for, each identity once, in order.
func (s *State) Identify(tokens ...access.Token) []Caller {
	var callers []Caller
	for _, token := range tokens {
		by, ok := s.identify(token)
		if ok && !slices.ContainsFunc(callers, func(c Caller) bool { return c.Identity == by.Identity }) {
			callers = append(callers, by)
		}
	}
	return callers
}

func (s *State) identify(token access.Token) (by Caller, ok bool) {
	by = Caller{Token: token, hash: token.Hash()}
	if by.Identity, ok = s.holder(by.hash); !ok {
		by.madeBy = s.SharedKey
		by.Identity, ok = by.madeBy.Identify(token)
	}
	return by, ok
}

// holder returns whom a stored token stands for now, through any claim or merge.
func (s *State) holder(hash access.Hash) (access.Identity, bool) {
	who, granted := s.grants.Holder(hash), s.grants.Has(hash)
	if !granted {
		who, granted = s.clubGrants[hash]
	}
	switch who.Role {
	case access.Claimant:
		g, claim := s.findClaim(who.Claim)
		if claim == nil || claim.State == guests.ClaimWaiting {
			return access.Identity{}, false
		}
		who = access.AsPlayer(g.ID)
	case access.Player:
		if g := s.Guests.Current(who.Player); g != nil {
			who.Player = g.ID
		} else if s.clubGrants != nil {
			return access.Identity{}, false // a club's token outlasts a guest whom the host removes
		}
	default:
	}
	return who, granted
}

func (by Caller) tokenHash() access.Hash {
	if by.hash == (access.Hash{}) {
		return by.Token.Hash()
	}
	return by.hash
}

// NoToken refuses someone who holds none of the event's tokens.
func NoToken() error {
	return refusal.NoToken.Say("You need a link to this event. Ask your host for yours.")
}

// CheckPastDoor refuses a door helper's link, which opens nothing that has not been opened to it by name.
func (by Caller) CheckPastDoor() error {
	if by.Role == access.Door {
		return errOnlyTheDoor()
	}
	return nil
}

func errOnlyTheDoor() error {
	return refusal.NotYours.Say("This link is only for checking people in at the door.")
}

// Check refuses a caller whose token has been cancelled.
func (s *State) Check(by Caller) error {
	var stands bool
	switch {
	case by.madeBy != "":
		stands = by.madeBy == s.SharedKey
	case by.hash != access.Hash{}:
		who, granted := s.holder(by.hash)
		stands = granted && who == by.Identity
	case by == Visitor || by == Server:
		stands = true
	default:
		now, known := s.identify(by.Token)
		stands = known && now.Identity == by.Identity
	}
	if !stands {
		return NoToken()
	}
	return nil
}

// Adopt takes in a token that another process has stored, unless this change cancels it.
func (t *Tx) Adopt(token access.Token, who access.Identity) {
	if !slices.Contains(t.change.Revoked, who) {
		t.grants.Add(token.Grants(who)...)
	}
}
