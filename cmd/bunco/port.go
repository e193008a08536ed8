package main

import (
	"context"
	"fmt"
	"math"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/natefinch/atomic"
)

const (
	usualPort = 2121
	// portName is the file in the data folder that holds the port, once the usual one has been found taken.
	portName = "bunco.port"
)

// port returns where the site listens when it is given no address. Printed
// codes hold the port, so it does not go back to the usual one when that is free.
func (p place) port() uint16 {
	if p.dir != "" {
		text, _ := os.ReadFile(filepath.Join(p.dir, portName)) // most folders have none
		if port, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 16); err == nil && port > 0 {
			return uint16(port)
		}
	}
	return usualPort
}

func (p place) rememberPort(port uint16) error {
	return atomic.WriteFile(filepath.Join(p.dir, portName), strings.NewReader(fmt.Sprintln(port)))
}

// freePort returns the first free port from a given one on, or 0 to let the system choose.
func freePort(ctx context.Context, from uint16) uint16 {
	const tries = 200 // Windows sets ports aside by the hundred
	for port := from; port-from < tries && port < math.MaxUint16; port++ {
		if !taken(ctx, port) {
			return port
		}
	}
	return 0
}

// taken tries loopback too. Windows and macOS would let us listen on every
// network beside a program that has only localhost, and send the browser to it.
func taken(ctx context.Context, port uint16) bool {
	canListen := func(host string, port uint16) bool {
		l, err := new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprintf("%s:%d", host, port))
		return err == nil && l.Close() == nil
	}
	for _, host := range []string{"", "127.0.0.1", "[::1]"} {
		// Where no port at all can be had, as with IPv6 turned off, this one is not to blame.
		if !canListen(host, port) && canListen(host, 0) {
			return true
		}
	}
	return false
}
