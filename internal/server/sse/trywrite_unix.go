//go:build unix

package sse

import (
	"net"
	"syscall"
)

// tryWriter returns a function that writes as much as the socket takes without
// blocking, which saves a goroutine for each event. Under TLS that is nothing.
func tryWriter(conn net.Conn) func([]byte) int {
	var raw syscall.RawConn
	if socket, plain := conn.(syscall.Conn); plain {
		raw, _ = socket.SyscallConn() // nil after an error
	}
	if raw == nil {
		return func([]byte) int { return 0 }
	}
	// These are declared once, so that a write allocates nothing.
	var text []byte
	var written int
	once := func(fd uintptr) bool {
		written, _ = syscall.Write(int(fd), text)
		return true
	}
	return func(p []byte) int {
		text, written = p, 0
		_ = raw.Write(once) // any error will come again when the rest is written
		text = nil
		return max(written, 0)
	}
}
