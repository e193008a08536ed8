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
	defaultPort = 2121
	// portFile is the file in the data folder that holds the port, once the default has been found taken.
	portFile = "bunco.port"
)

// port returns where the site listens when it is given no address. Printed
// codes hold the port, so it does not go back to the default when that is free.
func (p location) port() uint16 {
	if p.dir != "" {
		text, _ := os.ReadFile(filepath.Join(p.dir, portFile)) // most folders have none
		if port, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 16); err == nil && port > 0 {
			return uint16(port)
		}
	}
	return defaultPort
}

func (p location) rememberPort(port uint16) error {
	return atomic.WriteFile(filepath.Join(p.dir, portFile), strings.NewReader(fmt.Sprintln(port)))
}

// freePort returns the first free port from a given one on, or 0 to let the system choose.
func freePort(ctx context.Context, from uint16) uint16 {
	const tries = 200 // Windows sets ports aside by the hundred
	for port := from; port-from < tries && port < math.MaxUint16; port++ {
		if !portInUse(ctx, port) {
			return port
		}
	}
	return 0
}

// portInUse tries loopback too. Windows and macOS would let us listen on every
// network beside a program that has only localhost, and send the browser to it.
func portInUse(ctx context.Context, port uint16) bool {
	canListen := func(host string, port uint16) bool {
		l, err := new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprintf("%s:%d", host, port))
		return err == nil && l.Close() == nil
	}
	for _, host := range []string{"", "127.0.0.1", "[::1]"} {
		// If no port at all can be bound, as with IPv6 turned off, the failure says nothing about this one.
		if !canListen(host, port) && canListen(host, 0) {
			return true
		}
	}
	return false
}
