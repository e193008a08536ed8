// Package access is who someone is. There are no accounts: a link holds a
// token, and a token stands for one identity in one event.
package access

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"strings"

	"bunco/internal/game"
	"bunco/internal/record"
)

// An EventID names an event in addresses. It is no secret.
type EventID string

// NewEventID returns an id that no other event will have.
func NewEventID() EventID { return EventID(strings.ToLower(rand.Text()[:12])) }

// A Token is a secret of 128 bits.
type Token string

const tokenBytes = 16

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
	Watcher Role = "watcher"
)

// An Identity is who a token stands for. One can have several tokens.
type Identity struct {
	Role   Role      `json:"role"`
	Player record.ID `json:"player,omitzero"`
}

// AsPlayer returns a guest's identity.
func AsPlayer(id record.ID) Identity { return Identity{Role: Player, Player: id} }

// Key is different for each of an event's identities.
func (i Identity) Key() string { return string(i.Role) + ":" + string(i.Player) }

// Actor returns the identity as the engine sees it.
func (i Identity) Actor() game.Actor { return game.Actor{Host: i.Role == Host, Player: i.Player} }

// A Grant ties a token to an identity.
type Grant struct {
	Hash Hash
	Identity
}
