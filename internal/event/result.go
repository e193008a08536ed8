package event

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
)

// A Result is what a command did.
type Result struct {
	Entries []record.Entry `json:"entries" doc:"What the action added to the record."`
	Player  *Joined        `json:"player,omitzero" doc:"Whoever was added, joined or replied."`
	Waiting *Joined        `json:"waiting,omitzero" doc:"In place of player, for a name that has a link already. Its token works once the claim is confirmed."`
	Party   []Joined       `json:"party,omitzero" doc:"Those whom a guest's reply has just brought, less any who have a link of their own."`
	Link    *Link          `json:"link,omitzero" doc:"For new-link."`
	Added   []record.ID    `json:"added,omitzero" doc:"Those whom a sale has put on the list."`
	Payment int            `json:"payment,omitzero" doc:"The number of the payment or refund that was recorded."`
}

// Joined is a guest, with a new token.
type Joined struct {
	ID    record.ID    `json:"id"`
	Name  string       `json:"name"`
	Token access.Token `json:"token"`
}

// A Link is a new token, and whom it stands for.
type Link struct {
	access.Identity
	Token access.Token `json:"token"`
}

// guestToken returns a token for a guest whom the command in hand adds. With a key it
// is worked out, so that a repeated request can be given it though it is not stored.
func (t *Tx) guestToken() access.Token {
	switch {
	case t.key == "":
		return t.env.NewToken()
	case t.by.Role == access.Visitor:
		return t.MailKey.Derive("visitor " + t.key)
	}
	return t.by.Token.Derive("player " + t.key)
}

// linkToken mixes in the event's key, so that a cancelled link does not give away the one that replaced it.
func (t *Tx) linkToken() access.Token { return t.MailKey.Derive("link " + string(t.guestToken())) }

// tokenDigest identifies a token in a receipt without storing it.
func tokenDigest(token access.Token) access.Token { return token.Derive("receipt") }

// StoredKey is what may be stored of a request's key. A visitor's is all that guards their new token.
func (by Caller) StoredKey(key string) string {
	if by.Role == access.Visitor {
		return string(tokenDigest(access.Token(key)))
	}
	return key
}

// Redacted is the result with a digest in place of each token, to be stored as a receipt.
func (r Result) Redacted() Result {
	if p := r.Player; p != nil {
		r.Player = &Joined{p.ID, p.Name, tokenDigest(p.Token)}
	}
	if p := r.Waiting; p != nil {
		r.Waiting = &Joined{p.ID, p.Name, tokenDigest(p.Token)}
	}
	if l := r.Link; l != nil {
		r.Link = &Link{l.Identity, tokenDigest(l.Token)}
	}
	r.Party = slices.Clone(r.Party)
	for i := range r.Party {
		r.Party[i].Token = tokenDigest(r.Party[i].Token)
	}
	return r
}

// Repeat answers a request again from its Redacted result.
func (t *Tx) Repeat(by Caller, key string, first Result) Result {
	t.by, t.key = by, key
	if p := first.Player; p != nil {
		p.Token = t.reissue(t.guestToken(), p.Token, access.AsPlayer(p.ID))
	}
	if p := first.Waiting; p != nil {
		p.Token = t.guestToken()
	}
	if l := first.Link; l != nil {
		l.Token = t.reissue(t.linkToken(), l.Token, l.Identity)
	}
	party := first.Party
	first.Party = nil
	for _, member := range party {
		member.Token = t.guestToken().Derive(string(member.ID))
		if t.grants.Has(member.Token.Hash()) { // they may have a link of their own by now
			first.Party = append(first.Party, member)
		}
	}
	return first
}

// reissue grants a token only if it differs from the first answer's, as a co-host's
// does. The first is not granted again, since it may have been cancelled.
func (t *Tx) reissue(token, firstDigest access.Token, who access.Identity) access.Token {
	granted := t.grants.Has(token.Hash())
	exists := who.Role != access.Player || t.Guests.Get(who.Player) != nil
	if !granted && exists && tokenDigest(token) != firstDigest && t.roomForLink(who) == nil {
		t.grant(token, who)
	}
	return token
}
