package limit

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"bunco/internal/refusal"
)

func TestWrongPasswordsAreSlowed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPassword("right")
		try := func(given string) error {
			r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", nil)
			r.Header.Set(PasswordHeader, given)
			return p.check(r)
		}
		for i := range 10 {
			if right, none, wrong := try("right"), try(""), try("wrong"); right != nil || !refusal.HostPassword.Is(none) || !refusal.HostPassword.Is(wrong) {
				t.Fatalf("try %d: %v, %v, %v", i+1, right, none, wrong)
			}
		}
		if err := try("right"); !refusal.TooSoon.Is(err) {
			t.Errorf("after ten wrong ones: %v", err)
		}
		time.Sleep(61 * time.Second)
		if err := try("right"); err != nil {
			t.Errorf("a minute later: %v", err)
		}
	})
}
