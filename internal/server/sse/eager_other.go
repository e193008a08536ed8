//go:build !unix

package sse

import "net"

// eagerWriter returns nil, since here every write to a socket may wait.
func eagerWriter(net.Conn) func([]byte) int { return nil }
