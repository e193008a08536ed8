package main

import (
	"cmp"
	"fmt"
	"io"
	"net/netip"

	"bunco/internal/lan"
	"bunco/internal/server/qrcode"
)

// A startupBanner is what a server prints once it is listening.
type startupBanner struct {
	addr      netip.AddrPort
	publicURL string
	ownHTTPS  bool // so addr does not speak plain HTTP
	data      location
	movedFrom uint16 // the port that was taken, if it had to find another
	colour    bool
}

// url is where to send this computer's browser.
func (g startupBanner) url() string { return cmp.Or(g.publicURL, ownURL(g.addr)) }

func ownURL(addr netip.AddrPort) string {
	if addr.Addr().IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", addr.Port())
	}
	return "http://" + addr.String()
}

func (g startupBanner) write(w io.Writer) {
	if g.publicURL != "" {
		fmt.Fprintf(w, "Bunco is running at %s\n", g.publicURL)
		if !g.ownHTTPS {
			fmt.Fprintf(w, "\n  On this computer:  %s\n", ownURL(g.addr))
		}
	} else {
		g.writeForAHall(w)
	}
	if g.movedFrom != 0 {
		fmt.Fprintf(w, "\n  Another program has port %d, so Bunco has moved to %d.\n", g.movedFrom, g.addr.Port())
		if g.publicURL == "" {
			fmt.Fprintf(w, "  If you have printed table cards already, print them again.\n")
		}
	}
	fmt.Fprintf(w, "\n  Events are kept in %s\n  Press Ctrl+C to stop. Nothing will be lost.\n", g.data)
}

func (g startupBanner) writeForAHall(w io.Writer) {
	fmt.Fprintf(w, "Bunco is running. Leave this window open while you play.\n\n")
	fmt.Fprintf(w, "  On this computer:  %s\n", ownURL(g.addr))
	others := lan.Addresses(g.addr)
	if len(others) == 0 {
		fmt.Fprintf(w, "  Phones cannot reach it: it is not listening on any Wi-Fi or other network.\n")
		return
	}
	url := "http://" + others[0].String()
	fmt.Fprintf(w, "  On phones on the same Wi-Fi:  %s\n", url)
	for _, other := range others[1:] {
		fmt.Fprintf(w, "    or, if that does not open:  http://%s\n", other)
	}
	if code, err := qrcode.Text(url, g.colour); err == nil {
		fmt.Fprint(w, "\n", code)
	}
}
