package access

import (
	"math/big"
	"regexp"
	"strings"
	"unicode"
)

// A Code is a secret short enough to read out across a room.
type Code string

// Consonants only: they spell no words, and none looks like a digit.
const codeLetters = "BCDFGHJKLMNPQRSTVWXZ"

// JoinLength is how many letters a join code has. The longer codes, for a pad
// and for a host's way back in, begin with it so that one box takes them all.
const JoinLength = 8

const recoveryLength = 16

// NewJoinCode returns a random join code.
func NewJoinCode() Code { return NewToken().code(JoinLength) }

// RecoveryCode returns letters that a host can type in place of their token.
// The code is also a token, and is its own recovery code.
func (t Token) RecoveryCode() Code {
	if len(t) == recoveryLength {
		return Code(t)
	}
	return t.Derive("recovery").code(recoveryLength)
}

// code spells a token in n letters.
func (t Token) code(n int) Code {
	hash := t.Hash()
	number, letters, letter := new(big.Int).SetBytes(hash[:]), make([]byte, n), new(big.Int)
	for i := range letters {
		number.DivMod(number, big.NewInt(int64(len(codeLetters))), letter)
		letters[i] = codeLetters[letter.Int64()]
	}
	return Code(letters)
}

// Split divides a typed code into the join code and whatever follows it.
func (c Code) Split() (join, rest Code) {
	n := min(len(c), JoinLength)
	return c[:n], c[n:]
}

// ReadCode takes a code as it was typed: in either case, with spaces or dashes.
func ReadCode(typed string) Code {
	return Code(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, typed))
}

var codeGroup = regexp.MustCompile(`\d+|\D{1,4}`)

// Spaced writes the code in groups of four letters, with any number apart.
func (c Code) Spaced() string { return strings.Join(codeGroup.FindAllString(string(c), -1), " ") }
