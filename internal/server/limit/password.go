package limit

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"bunco/internal/refusal"
)

// Where a program, and a form, give the password for hosting.
const (
	PasswordHeader = "Bunco-Host-Password" //nolint:gosec // The header's name.
	PasswordField  = "host-password"
)

// A Password keeps strangers from making events. A nil one lets anyone.
type Password struct {
	digest  [sha256.Size]byte
	guesses *Rate // by address
}

// NewPassword returns a Password that requires this text.
func NewPassword(text string) *Password {
	return &Password{digestOf(text), NewRate(10, time.Minute, "There have been too many wrong passwords. Please wait a minute, and try again.")}
}

// digestOf gives every password one length, and ignores the spaces and Unicode forms that a phone's keyboard adds.
func digestOf(text string) [sha256.Size]byte {
	return sha256.Sum256([]byte(norm.NFC.String(strings.TrimSpace(text))))
}

func (p *Password) check(r *http.Request) error {
	if p == nil {
		return nil
	}
	given := cmp.Or(r.Header.Get(PasswordHeader), r.PostForm.Get(PasswordField))
	if given == "" {
		return refusal.HostPassword.Say("Making an event here takes a password. Please ask whoever runs this site.")
	}
	digest := digestOf(given)
	return p.guesses.Guess(Address(r), func() error {
		if subtle.ConstantTimeCompare(digest[:], p.digest[:]) == 1 {
			return nil
		}
		return refusal.HostPassword.Say("That isn’t the password for hosting. Please check its capital letters, and try again.")
	})
}
