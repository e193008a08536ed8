package web_test

import (
	"net/http"
	"testing"

	"bunco/internal/event/access"
)

// guessUntilStopped returns how many wrong codes were answered before the first refusal to look.
func guessUntilStopped(t *testing.T, v *visitor, link string, most int) int {
	t.Helper()
	for n := range most {
		if page := v.open(link); page.status == http.StatusTooManyRequests {
			if page.header.Get("Retry-After") == "" {
				t.Errorf("%s: no Retry-After", link)
			}
			return n
		}
	}
	t.Fatalf("%d wrong codes were all answered", most)
	return most
}

func TestJoinCodesCannotBeFoundByTrying(t *testing.T) {
	for _, link := range []string{"/join?code=BBBBBBBB", "/j/BBBBBBBB", "/i/BBBBBBBB"} {
		// A big hall's slips of the finger must all be answered.
		if n := guessUntilStopped(t, newSite(t).visitor(), link, 5000); n < 500 {
			t.Errorf("%s: stopped after only %d", link, n)
		}
	}
}

func TestPadCodesCannotBeFoundByTrying(t *testing.T) {
	v := newSite(t).visitor()
	door := v.open("/new").form("Create the event").with("way", "room").send()
	code := access.ReadCode(door.textAt("join-code"))
	if n := guessUntilStopped(t, v, "/join?code="+string(code)+"1AAAA", 200); n < 50 {
		t.Errorf("stopped after only %d", n)
	}
	v.open("/j/"+string(code)).want(http.StatusOK, "You’re invited")
}
