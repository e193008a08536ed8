package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"syscall"
)

// listen binds every port before the data is touched, so that a wrong one changes nothing.
func (s *Server) listen(ctx context.Context, c Config) (err error) {
	if s.listener, err = listenOn(ctx, c.Addr, "--addr"); err == nil && s.certificates != nil {
		s.redirectListener, err = listenOn(ctx, c.HTTPS.RedirectAddr, "--http-addr")
	}
	if err == nil && c.MetricsAddr != "" {
		s.metricsListener, err = listenOn(ctx, c.MetricsAddr, "--metrics-addr")
	}
	if err != nil {
		return err
	}
	if tcp, ok := s.listener.Addr().(*net.TCPAddr); ok {
		s.Addr = tcp.AddrPort()
	}
	return nil
}

func listenOn(ctx context.Context, addr, flag string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	const inUseOnWindows = syscall.Errno(10048)
	switch {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, inUseOnWindows):
		return nil, fmt.Errorf("another program is using %s: stop that program, or choose another port with %s", addr, flag)
	case errors.Is(err, os.ErrPermission):
		return nil, fmt.Errorf("%w: a port below 1024 needs root or CAP_NET_BIND_SERVICE, or choose another with %s", err, flag)
	case err != nil:
		return nil, fmt.Errorf("%w: choose another address with %s, such as 127.0.0.1:8080 or :8080", err, flag)
	}
	return listener, nil
}

// counted keeps a listener within the limit on connections.
func (s *Server) counted(l net.Listener, refuse func(net.Conn)) net.Listener {
	return s.limits.Connections.Listen(l, func(peer net.Addr) bool { return s.proxies.trust(addressIn(peer.String())) }, refuse)
}

// sayFull answers a connection that there is no room for, without reading its request.
func sayFull(c net.Conn) {
	const problem = `{"title":"Too Many Requests","status":429,"code":"too-soon","detail":"The server has too many connections. Please try again in a moment."}`
	// A new connection takes this much without blocking.
	_, _ = fmt.Fprintf(c, "HTTP/1.1 429 Too Many Requests\r\nRetry-After: 5\r\nConnection: close\r\n"+
		"Content-Type: application/problem+json\r\nContent-Length: %d\r\n\r\n%s", len(problem), problem)
}

func (s *Server) closeListeners() (err error) {
	for _, listener := range []net.Listener{s.listener, s.redirectListener, s.metricsListener} {
		if listener != nil {
			err = errors.Join(err, listener.Close())
		}
	}
	return err
}
