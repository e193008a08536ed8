// Package testport gives a test a port on loopback for a server that it starts later, or starts again.
package testport

import (
	"net"
	"net/netip"
	"testing"
)

// Reserve returns an address that is free to listen on, and that the system gives
// to nobody else until the test ends.
func Reserve(t testing.TB) netip.AddrPort {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	// An open connection keeps the port in use, and does not stop a new listener.
	client, err := new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() })
	accepted, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = accepted.Close() })
	return netip.MustParseAddrPort(listener.Addr().String())
}
