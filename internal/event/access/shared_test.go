package access_test

import (
	"regexp"
	"testing"

	"bunco/internal/event/access"
)

func TestEachSharedLinkStandsForOneIdentityUnderOneKey(t *testing.T) {
	key, other := access.SharedKey(access.NewToken()), access.SharedKey(access.NewToken())
	for _, who := range []access.Identity{{Role: access.Watcher}, {Role: access.Screen}, access.AsPad(1), access.AsPad(500)} {
		if got, ok := key.Identify(key.Token(who)); !ok || got != who {
			t.Errorf("%+v came back as %+v, %t", who, got, ok)
		}
		if got, ok := other.Identify(key.Token(who)); ok {
			t.Errorf("another key took %+v as %+v", who, got)
		}
	}
	secret := key.Token(access.AsPad(1))[:access.TokenLength]
	for _, token := range []access.Token{
		"", "1", access.Token(key), secret, secret + "2", secret + "01", secret + "+1",
		key.Token(access.Identity{Role: access.Watcher}) + "1", key.Token(access.AsPad(0)),
		key.Token(access.Identity{Role: access.Host}), key.Token(access.AsPlayer("p1")),
	} {
		if got, ok := key.Identify(token); ok {
			t.Errorf("%q was taken as %+v", token, got)
		}
	}
}

func TestAPadCodeIsTypedAfterTheJoinCode(t *testing.T) {
	const join access.Code = "BCDFGHJK"
	key := access.SharedKey("a fixed key, since two codes can be alike by chance")
	printed := (join + key.PadCode(12)).Spaced()
	if !regexp.MustCompile(`^BCDF GHJK 12 [A-Z]{4} [A-Z]{2}$`).MatchString(printed) {
		t.Errorf("it is printed as %q", printed)
	}
	first, rest := access.ReadCode(printed).Split()
	if table, ok := key.PadFor(rest); first != join || !ok || table != 12 {
		t.Errorf("%q was read as %s, table %d, %t", printed, first, table, ok)
	}
	for _, code := range []access.Code{"", "12", rest[2:], rest[:5], "13" + rest[2:], "0" + rest, key.PadCode(0), access.SharedKey("another").PadCode(12)} {
		if table, ok := key.PadFor(code); ok {
			t.Errorf("%q opens table %d", code, table)
		}
	}
}

func TestOnlyAHostsTokenComesWithARecoveryCode(t *testing.T) {
	token, host := access.NewToken(), access.Identity{Role: access.Host}
	code := access.Token(token.RecoveryCode())
	if got := token.Grants(host); len(got) != 2 || got[0] != (access.Grant{Hash: token.Hash(), Identity: host}) || got[1] != (access.Grant{Hash: code.Hash(), Identity: host}) {
		t.Errorf("a host is granted %v", got)
	}
	if got := token.Grants(access.AsPlayer("p1")); len(got) != 1 {
		t.Errorf("a player is granted %v", got)
	}
	// A host who came back by the code must be shown one that works.
	if again := code.RecoveryCode(); access.Token(again) != code {
		t.Errorf("the code of %s is %s", code, again)
	}
}

// Printed cards and codes would stop working if these changed.
func TestPrintedCodesStayTheSame(t *testing.T) {
	const token = "AAAAAAAAAAAAAAAAAAAAAA"
	key := access.SharedKey(token)
	got := [3]string{string(key.Token(access.AsPad(3))), string(key.PadCode(3)), string(access.Token(token).RecoveryCode())}
	if want := [3]string{"iefX_6kA2KyCDrqXPY-UbA3", "3KRGMBQ", "HWVKQGFKKDLDSMRZ"}; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
