package server

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"bunco/internal/server/cookie"
)

func TestWhatIsBelievedOfAProxy(t *testing.T) {
	trusted, err := parseProxies([]string{"127.0.0.1", " 10.0.0.0/8", "fd00::/8"})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ peer, public, sent, want string }{
		{"192.0.2.1:5", "", "For=192.0.2.9 Proto=https Host=a.test", "192.0.2.1 inner false"},
		{"127.0.0.1:5", "", "For=192.0.2.9 Proto=https Host=a.test", "192.0.2.9 a.test true"},
		{"127.0.0.1:5", "", "", "127.0.0.1 inner false"},
		{"127.0.0.1:5", "", "For=192.0.2.7,192.0.2.9,10.1.1.1", "192.0.2.9 inner false"},
		{"127.0.0.1:5", "", "For=192.0.2.7 For=192.0.2.9:80", "192.0.2.9 inner false"},
		{"127.0.0.1:5", "", "For=10.2.2.2,10.1.1.1", "10.2.2.2 inner false"},
		{"127.0.0.1:5", "", "For=192.0.2.7,unknown,10.1.1.1", "10.1.1.1 inner false"},
		{"127.0.0.1:5", "", "Proto=https,http Host=b.test,a.test", "127.0.0.1 a.test false"},
		{"127.0.0.1:5", "", "Host=a.test/path", "127.0.0.1 inner false"},
		{"[::ffff:127.0.0.1]:5", "", "For=2001:db8::1", "2001:db8::1 inner false"},
		{"[fd00::1%eth0]:5", "", "For=[2001:db8::1]:80", "2001:db8::1 inner false"},
		{"127.0.0.1:5", "https://a.test", "", "127.0.0.1 inner true"},
		{"127.0.0.1:5", "https://a.test", "Proto=http", "127.0.0.1 inner false"},
		{"192.0.2.1:5", "https://a.test", "Proto=https", "192.0.2.1 inner false"},
		{"192.0.2.1:5", "https://Inner:443/", "", "192.0.2.1 inner true"},
	} {
		r := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://inner/", nil)
		r.RemoteAddr = c.peer
		for header := range strings.FieldsSeq(c.sent) {
			name, value, _ := strings.Cut(header, "=")
			r.Header.Add("X-Forwarded-"+name, value)
		}
		public, err := ParsePublicURL(c.public)
		if err != nil {
			t.Fatal(err)
		}
		var got string
		trusted.unwrap(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			got = fmt.Sprintf("%s %s %v", addressIn(r.RemoteAddr), r.Host, cookie.IsHTTPS(r))
		}), public).ServeHTTP(nil, r)
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

// FuzzForwardedFor checks that nothing a visitor sends hides the address that the proxy adds.
func FuzzForwardedFor(f *testing.F) {
	for _, forged := range []string{"", "10.0.0.1", "[::1]:80, unknown,,", "fe80::1%eth0"} {
		f.Add(forged)
	}
	trusted := proxies{netip.MustParsePrefix("10.0.0.0/8")}
	f.Fuzz(func(t *testing.T, forged string) {
		if got := trusted.clientIP(addressIn("10.0.0.2:5"), http.Header{"X-Forwarded-For": {forged, "192.0.2.9"}}); got.String() != "192.0.2.9" {
			t.Errorf("it is believed to be from %s", got)
		}
	})
}
