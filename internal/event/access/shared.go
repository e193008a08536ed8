package access

import (
	"crypto/hmac"
	"strconv"
	"strings"
)

// A SharedKey makes the links that are printed and passed around: for watching,
// for the big screen, the door and each table. The host must be able to see those
// again, so they are worked out from it rather than stored. A new key cancels them all.
type SharedKey Token

// Token returns the link's token for a watcher, the big screen, the door or a pad.
func (k SharedKey) Token(who Identity) Token {
	token := Token(k).Derive(who.Key())
	if who.Role == Pad {
		token += Token(strconv.Itoa(who.Table))
	}
	return token
}

// Identify returns who a shared link's token stands for.
func (k SharedKey) Identify(token Token) (Identity, bool) {
	candidates := []Identity{{Role: Watcher}, {Role: Screen}, {Role: Door}}
	if table, err := strconv.Atoi(string(token[min(len(token), TokenLength):])); err == nil && table > 0 {
		candidates = []Identity{AsPad(table)}
	}
	for _, who := range candidates {
		if hmac.Equal([]byte(token), []byte(k.Token(who))) {
			return who, true
		}
	}
	return Identity{}, false
}

// PadCode is what follows the join code on a table's card, for typing when the
// camera will not read it: the table's number and six letters. Anyone with the
// invitation may guess at it for weeks, so four would be too few.
func (k SharedKey) PadCode(table int) Code {
	return Code(strconv.Itoa(table)) + k.Token(AsPad(table)).code(6)
}

// PadFor returns the table that a typed PadCode is for.
func (k SharedKey) PadFor(code Code) (int, bool) {
	table, err := strconv.Atoi(strings.TrimRight(string(code), codeLetters))
	return table, err == nil && table > 0 && hmac.Equal([]byte(code), []byte(k.PadCode(table)))
}
