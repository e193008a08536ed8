// Package lan works out how other devices can reach this one.
package lan

import (
	"net"
	"net/netip"
	"slices"
	"strings"
)

// Addresses returns where others can reach a listener, the likeliest first. It
// asks the interfaces afresh, since a laptop moves from home to the hall.
func Addresses(listening netip.AddrPort) []netip.AddrPort {
	if ip := listening.Addr().Unmap(); ip.IsLoopback() {
		return nil
	} else if !ip.IsUnspecified() {
		return []netip.AddrPort{netip.AddrPortFrom(ip, listening.Port())}
	}
	var addresses []netip.AddrPort
	for _, ip := range likeliest(interfaces()) {
		addresses = append(addresses, netip.AddrPortFrom(ip, listening.Port()))
	}
	return addresses
}

type candidate struct {
	name string // of the interface
	ip   netip.Addr
}

func interfaces() []candidate {
	var found []candidate
	all, _ := net.Interfaces() // without them there is no address to offer
	for _, i := range all {
		if i.Flags&net.FlagUp == 0 {
			continue
		}
		addresses, _ := i.Addrs()
		for _, a := range addresses {
			if prefix, err := netip.ParsePrefix(a.String()); err == nil {
				found = append(found, candidate{i.Name, prefix.Addr()})
			}
		}
	}
	return found
}

// likeliest keeps the addresses that a person could type, with Wi-Fi before
// the networks of containers, virtual machines and VPNs.
func likeliest(all []candidate) []netip.Addr {
	all = slices.DeleteFunc(all, func(c candidate) bool { return !c.ip.Is4() || !c.ip.IsGlobalUnicast() })
	slices.SortStableFunc(all, func(a, b candidate) int { return a.rank() - b.rank() })
	var ips []netip.Addr
	for _, c := range all {
		ips = append(ips, c.ip)
	}
	return ips
}

// rank is lower for an address that is likelier to work.
func (c candidate) rank() int {
	named := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(strings.ToLower(c.name), p) })
	}
	switch {
	case named("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "tun", "tap", "utun", "wg", "tailscale", "zt"):
		return 3
	case named("wl", "wi-fi", "wifi", "en0"):
		return 0
	case c.ip.IsPrivate():
		return 1
	}
	return 2
}

// A Reach is how far an address works.
type Reach int

// The reaches.
const (
	ThisComputer Reach = iota
	ThisNetwork
	Perhaps // a public IP address: a server's, or a laptop's behind a campus's firewall
	Anywhere
)

// carrierNAT is not reachable from the internet, though IsPrivate is false for it. Phone networks and some VPNs use it.
var carrierNAT = netip.MustParsePrefix("100.64.0.0/10")

// ReachOf says how far a URL's host works. It may have a port.
func ReachOf(host string) Reach {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	host = strings.ToLower(strings.Trim(host, "[]."))
	if ip, err := netip.ParseAddr(host); err == nil {
		ip = ip.Unmap()
		switch {
		case ip.IsLoopback() || ip.IsUnspecified():
			return ThisComputer
		case ip.IsPrivate() || ip.IsLinkLocalUnicast() || carrierNAT.Contains(ip):
			return ThisNetwork
		}
		return Perhaps
	}
	dot := strings.LastIndexByte(host, '.')
	switch last := host[dot+1:]; {
	case last == "localhost" || last == "":
		return ThisComputer
	case dot < 0 || slices.Contains([]string{"local", "lan", "home", "internal", "arpa", "test"}, last):
		return ThisNetwork
	}
	return Anywhere
}
