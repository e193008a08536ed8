package limit

import (
	"net/http"
	"net/netip"
)

// Address returns where a request comes from. One IPv6 customer has a whole /64.
func Address(r *http.Request) string {
	from, err := netip.ParseAddrPort(r.RemoteAddr)
	if err != nil {
		return r.RemoteAddr
	}
	ip := from.Addr().Unmap()
	return netip.PrefixFrom(ip, min(ip.BitLen(), 64)).Masked().String()
}
