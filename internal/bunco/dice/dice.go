// Package dice throws the server's dice. Every die follows from an event's
// secret seed and from where in the game it falls, so a restart or a second
// try cannot change one.
package dice

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	mathrand "math/rand/v2"
	"strconv"

	"bunco/internal/refusal"
)

// A Face is what one die shows, from 1 to 6.
type Face int

// Valid reports whether a die has this face.
func (f Face) Valid() bool { return f >= 1 && f <= 6 }

// A Seed is the secret behind all of one event's dice.
type Seed [32]byte

// NewSeed returns a seed that nobody can guess.
func NewSeed() Seed {
	var s Seed
	rand.Read(s[:])
	return s
}

// SeedFrom returns the same seed for the same number, for repeatable play.
func SeedFrom(n int64) Seed {
	return sha256.Sum256(strconv.AppendInt(nil, n, 10))
}

func (s Seed) String() string { return hex.EncodeToString(s[:]) }

// MarshalText writes the seed in hex.
func (s Seed) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (s *Seed) UnmarshalText(text []byte) error {
	raw, err := hex.AppendDecode(nil, text)
	if err != nil || len(raw) != len(s) {
		return refusal.Malformed.Say("A seed is %d hex digits.", 2*len(s))
	}
	copy(s[:], raw)
	return nil
}

// Hash binds the server to the seed without giving it away.
func (s Seed) Hash() string { return fmt.Sprintf("%x", sha256.Sum256([]byte(s.String()))) }

// Die returns a table's count-th die of a round, counting from 0. Table 0
// draws the round's target.
func (s Seed) Die(round, table, count int) Face {
	text := hex.AppendEncode(make([]byte, 0, 96), s[:])
	for _, n := range [...]int{round, table, count} {
		text = strconv.AppendInt(append(text, ':'), int64(n), 10)
	}
	for sum := sha256.Sum256(text); ; sum = sha256.Sum256(sum[:]) {
		for _, b := range sum {
			// 252 is the largest multiple of 6 in a byte: the rest would favour low faces.
			if b < 252 {
				return Face(b%6 + 1)
			}
		}
	}
}

// Shuffle puts items in an order that follows from the seed and the purpose.
func Shuffle[T any](s Seed, purpose string, items []T) {
	key := sha256.Sum256(fmt.Appendf(nil, "%x:%s", s[:], purpose))
	mathrand.New(mathrand.NewChaCha8(key)).Shuffle(len(items), func(i, j int) { //nolint:gosec // ChaCha8, keyed by the secret seed
		items[i], items[j] = items[j], items[i]
	})
}
