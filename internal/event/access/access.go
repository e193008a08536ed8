// Package access defines identities and tokens. There are no accounts: a link holds a
// token, and a token stands for one identity in one event.
package access

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"encoding/base64"
	"strconv"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
)

// An EventID names an event in addresses. It is no secret.
type EventID string

const eventIDLength = 12

// NewEventID returns an id that no other event will have.
func NewEventID() EventID { return EventID(strings.ToLower(rand.Text()[:eventIDLength])) }

// Valid reports whether NewEventID could have returned the id.
func (id EventID) Valid() bool {
	return len(id) == eventIDLength && strings.Trim(string(id), "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// EventID returns an id that only a holder of the token can predict.
func (t Token) EventID() EventID {
	hash := t.Derive("event").Hash()
	return EventID(strings.ToLower(base32.StdEncoding.EncodeToString(hash[:])[:12]))
}

// A Token is a secret of 128 bits.
type Token string

const (
	tokenBytes = 16
	// TokenLength is how many characters a token has.
	TokenLength = 22
)

// NewToken returns a random token.
func NewToken() Token {
	secret := make([]byte, tokenBytes)
	rand.Read(secret)
	return Token(base64.RawURLEncoding.EncodeToString(secret))
}

// Derive returns a token that only a holder of this one can work out, so that
// it can be shown again without being stored.
func (t Token) Derive(purpose string) Token {
	mac := hmac.New(sha256.New, []byte(t))
	mac.Write([]byte(purpose))
	return Token(base64.RawURLEncoding.EncodeToString(mac.Sum(nil)[:tokenBytes]))
}

// A Hash is all that is stored of a token.
type Hash [sha256.Size]byte

// Hash returns what is stored of the token.
func (t Token) Hash() Hash { return sha256.Sum256([]byte(t)) }

// A Role is a kind of identity.
type Role string

// The roles.
const (
	Host    Role = "host"
	Player  Role = "player"
	Pad     Role = "pad"    // keeps one table's score, round after round
	Screen  Role = "screen" // watches, and shows the room how to join
	Watcher Role = "watcher"
	Door    Role = "door" // checks people in and takes their money, and can do nothing else

	// A Claimant's token stands for a player for as long as their claim does.
	Claimant Role = "claimant"

	// These two have no token.
	Visitor Role = "visitor" // has the join code, or a link from a mail
	Server  Role = "server"
)

// An Identity is who a token stands for. One can have several tokens.
type Identity struct {
	Role   Role      `json:"role"`
	Player record.ID `json:"player,omitzero"`
	Table  int       `json:"table,omitzero"`
	Claim  ClaimID   `json:"claim,omitzero"`
}

// A ClaimID names one time that someone said "that name on the list is me".
type ClaimID string

// AsPlayer returns a guest's identity.
func AsPlayer(id record.ID) Identity { return Identity{Role: Player, Player: id} }

// AsPad returns the identity of a table's tally pad.
func AsPad(table int) Identity { return Identity{Role: Pad, Table: table} }

// Key is different for each of an event's identities.
func (i Identity) Key() string {
	if i.Role == Pad {
		return string(i.Role) + ":" + strconv.Itoa(i.Table)
	}
	return string(i.Role) + ":" + string(i.Player) + string(i.Claim)
}

// Actor returns the identity as the engine sees it.
func (i Identity) Actor() game.Actor {
	return game.Actor{Host: i.Role == Host, Player: i.Player, Table: i.Table}
}

// A Grant ties a token to an identity.
type Grant struct {
	Hash Hash
	Identity
}

// Grants returns what must be stored for a token to work. A host's token comes
// with its recovery code.
func (t Token) Grants(who Identity) []Grant {
	grants := []Grant{{t.Hash(), who}}
	if who.Role == Host {
		grants = append(grants, Grant{Token(t.RecoveryCode()).Hash(), who})
	}
	return grants
}

// LinkPath is the part of a link that follows the site's address.
func LinkPath(event EventID, token Token) string { return "/go/" + string(event) + "/" + string(token) }

// MailPath is where a mail's reader confirms their address, or stops the mail.
func MailPath(event EventID, guest record.ID, proof Token, what string) string {
	return "/mail/" + string(event) + "/" + string(guest) + "/" + string(proof) + "/" + what
}
