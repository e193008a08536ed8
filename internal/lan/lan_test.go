package lan

import (
	"fmt"
	"net/netip"
	"testing"
)

func TestWiFiComesFirst(t *testing.T) {
	var all []candidate
	for _, c := range [][2]string{
		{"lo", "127.0.0.1"}, {"docker0", "172.17.0.1"}, {"eth1", "203.0.113.9"}, {"eth0", "10.0.0.7"},
		{"wlan0", "fd00::1"}, {"eth2", "169.254.3.4"}, {"Wi-Fi", "192.168.1.20"},
	} {
		all = append(all, candidate{c[0], netip.MustParseAddr(c[1])})
	}
	if got := fmt.Sprint(likeliest(all)); got != "[192.168.1.20 10.0.0.7 203.0.113.9 172.17.0.1]" {
		t.Errorf("got %s", got)
	}
}

func TestAListenerOnOneAddressIsReachedOnlyThere(t *testing.T) {
	for listening, want := range map[string]string{
		"127.0.0.1:2121": "[]", "[::1]:2121": "[]",
		"192.168.1.20:80": "[192.168.1.20:80]", "[::ffff:192.168.1.20]:80": "[192.168.1.20:80]",
	} {
		if got := fmt.Sprint(Addresses(netip.MustParseAddrPort(listening))); got != want {
			t.Errorf("%s: got %s, want %s", listening, got, want)
		}
	}
}

func TestHowFarAnAddressWorks(t *testing.T) {
	for want, hosts := range map[Reach][]string{
		ThisComputer: {"localhost:2121", "LOCALHOST.", "bunco.localhost", "127.0.0.1", "[::1]:2121", "[::1]", "0.0.0.0:80", ""},
		ThisNetwork:  {"192.168.1.20:2121", "10.0.0.7", "100.70.1.2", "[fe80::1]:80", "anns-laptop:2121", "anns-laptop.local"},
		Anywhere:     {"bunco.example.org", "localhost.example.org:443"},
		Perhaps:      {"203.0.113.9:2121", "[2001:db8::1]:2121"},
	} {
		for _, host := range hosts {
			if got := ReachOf(host); got != want {
				t.Errorf("%q: got %d, want %d", host, got, want)
			}
		}
	}
}
