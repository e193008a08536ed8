//go:build !unix

package sse

import "net"

// tryWriter returns a function that writes nothing, since here any write to a socket may block.
func tryWriter(net.Conn) func([]byte) int { return func([]byte) int { return 0 } }
