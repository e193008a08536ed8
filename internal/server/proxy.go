package server

import (
	"cmp"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"bunco/internal/server/cookie"
)

// proxies are the addresses whose X-Forwarded headers are trusted.
type proxies []netip.Prefix

func parseProxies(list []string) (all proxies, _ error) {
	for _, text := range list {
		text = strings.TrimSpace(text)
		prefix, err := netip.ParsePrefix(text)
		if ip, ipErr := netip.ParseAddr(text); ipErr == nil {
			prefix, err = ip.Unmap().Prefix(ip.Unmap().BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("a trusted proxy must be an address or a range, like 127.0.0.1 or 10.0.0.0/8, not %q", text)
		}
		all = append(all, prefix)
	}
	return all, nil
}

func (p proxies) trust(ip netip.Addr) bool {
	return slices.ContainsFunc(p, func(prefix netip.Prefix) bool { return prefix.Contains(ip) })
}

// unwrap gives next each request as the visitor made it: from their address, to
// the name that they typed, and over HTTPS if it was.
func (p proxies) unwrap(next http.Handler, public *url.URL) http.Handler {
	if p == nil && public == nil {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The same server may also be reached directly, where a Secure cookie would be dropped.
		forPublic, scheme := public != nil && strings.EqualFold(r.Host, public.Host), ""
		if peer := addressIn(r.RemoteAddr); p.trust(peer) {
			r = r.WithContext(r.Context()) // a copy, to change
			r.RemoteAddr = netip.AddrPortFrom(p.clientIP(peer, r.Header), 0).String()
			if host := lastValue(r.Header, "X-Forwarded-Host"); httpguts.ValidHostHeader(host) {
				r.Host = cmp.Or(host, r.Host)
			}
			forPublic, scheme = public != nil, lastValue(r.Header, "X-Forwarded-Proto")
		}
		if forPublic {
			scheme = cmp.Or(scheme, public.Scheme)
		}
		if strings.EqualFold(scheme, "https") {
			r = cookie.OverHTTPS(r)
		}
		next.ServeHTTP(w, r)
	})
}

// clientIP reads X-Forwarded-For from the right, past trusted proxies only. The client could forge the rest.
func (p proxies) clientIP(from netip.Addr, h http.Header) netip.Addr {
	for _, hop := range slices.Backward(listIn(h, "X-Forwarded-For")) {
		ip := addressIn(strings.TrimSpace(hop))
		if !p.trust(from) || !ip.IsValid() {
			break
		}
		from = ip
	}
	return from
}

func listIn(h http.Header, name string) []string {
	return strings.Split(strings.Join(h.Values(name), ","), ",")
}

// lastValue returns what the last proxy put in a header.
func lastValue(h http.Header, name string) string {
	list := listIn(h, name)
	return strings.TrimSpace(list[len(list)-1])
}

// addressIn reads an address with or without a port. For anything else it is not valid.
func addressIn(text string) netip.Addr {
	withPort, err := netip.ParseAddrPort(text)
	ip := withPort.Addr()
	if err != nil {
		ip, _ = netip.ParseAddr(text)
	}
	return ip.Unmap().WithZone("")
}
