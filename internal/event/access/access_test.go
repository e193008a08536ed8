package access_test

import (
	"regexp"
	"testing"

	"bunco/internal/event/access"
)

func TestTokensDifferAndFitInALink(t *testing.T) {
	a, b := access.NewToken(), access.NewToken()
	seen := map[access.Hash]bool{}
	for _, token := range []access.Token{a, b, a.Derive("x"), a.Derive("y"), b.Derive("x")} {
		if seen[token.Hash()] || !regexp.MustCompile(`^[\w-]{22}$`).MatchString(string(token)) {
			t.Errorf("%q is a repeat, or is not 128 bits in URL-safe letters", token)
		}
		seen[token.Hash()] = true
	}
}

// Stored hashes of derived tokens would stop matching if this changed.
func TestDeriveIsHMACSHA256(t *testing.T) {
	// RFC 4231, test case 2, cut to 128 bits.
	if got := access.Token("Jefe").Derive("what do ya want for nothing?"); got != "W9zBRr9gdU5qBCQmCJV1xw" {
		t.Errorf("got %s", got)
	}
}

func TestAPlayerCalledHostIsNotTheHost(t *testing.T) {
	host, player := access.Identity{Role: access.Host}, access.AsPlayer("host")
	if host.Key() == player.Key() || player.Actor().Host || !host.Actor().Host {
		t.Errorf("%+v and %+v are confused", host, player)
	}
}

func TestACodeIsReadAsPeopleTypeIt(t *testing.T) {
	code := access.NewJoinCode()
	if !regexp.MustCompile(`^[^AEIOUY\W\d]{4} \w{4}$`).MatchString(code.Spaced()) || access.ReadCode(code.Spaced()) != code {
		t.Errorf("%q is written as %q", code, code.Spaced())
	}
	if got := access.ReadCode(" bcdf–ghjk\n"); got != "BCDFGHJK" {
		t.Errorf("got %q", got)
	}
}
