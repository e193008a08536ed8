package limit

import (
	"net/http"
	"net/netip"
)

// Address returns where a request comes from. One IPv6 customer has a whole /64.
func Address(r *http.Request) string { return addressOf(r.RemoteAddr) }

func addressOf(remote string) string {
	from, err := netip.ParseAddrPort(remote)
	if err != nil {
		return remote
	}
	ip := from.Addr().Unmap()
	return netip.PrefixFrom(ip, min(ip.BitLen(), 64)).Masked().String()
}
