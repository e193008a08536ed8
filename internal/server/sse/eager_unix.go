//go:build unix

package sse

import (
	"net"
	"syscall"
)

// eagerWriter returns a way to write what a connection will take without
// waiting, or nil if it is not a plain socket.
func eagerWriter(conn net.Conn) func([]byte) int {
	tcp, plain := conn.(*net.TCPConn)
	if !plain {
		return nil
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return nil
	}
	var text []byte
	var taken int
	once := func(fd uintptr) bool {
		taken, _ = syscall.Write(int(fd), text)
		return true
	}
	return func(p []byte) int {
		text, taken = p, 0
		_ = raw.Write(once) // any error will come again when the rest is written
		text = nil
		return max(taken, 0)
	}
}
