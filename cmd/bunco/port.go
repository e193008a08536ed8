package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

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

// explainListening says what to do about an address that could not be had. Other errors pass through.
func explainListening(err error) error {
	const inUseOnWindows = syscall.Errno(10048)
	e, ok := errors.AsType[*net.OpError](err)
	switch {
	case !ok || e.Op != "listen":
		return err
	case errors.Is(e, syscall.EADDRINUSE), errors.Is(e, inUseOnWindows):
		return fmt.Errorf("another program is using %s: stop that program, or give Bunco another port, as in --addr :8080", e.Addr)
	case errors.Is(e, os.ErrPermission):
		return fmt.Errorf("this user may not listen on %s: give Bunco a port above 1023, as in --addr :8080, or the right to use lower ones", e.Addr)
	}
	return fmt.Errorf("%w: give an address of this computer and a port, as in --addr 127.0.0.1:8080, or only the port, as in --addr :8080", err)
}
