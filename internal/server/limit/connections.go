package limit

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"bunco/internal/worker/lean"
)

const (
	// A connection gives way to a new one once it has waited this long for a request, or spent that long on one.
	idleAfter, slowAfter = time.Second, 20 * time.Second

	// Heads that are still arriving share headRoom, for what each takes past freeHead.
	freeHead, headRoom = 6 << 10, 16 << 20
	// perLine is what net/http keeps for a header, besides its text.
	perLine = 100
)

// Connections counts those that have no stream, since streams have their own limits. When there are
// too many, the idlest gives way. So connections that send nothing cannot keep a player out.
type Connections struct {
	Server, Address int

	heads atomic.Int64

	mu        sync.Mutex
	open      map[*conn]struct{}
	addresses counter[string]
	lean      lean.Switch
}

// Listen counts a listener's connections. The server must also use [ConnState] and [ConnContext].
// A proxy has no limit of its own. Refuse is given each connection that there is no room for.
func (all *Connections) Listen(l net.Listener, isProxy func(net.Addr) bool, refuse func(net.Conn)) net.Listener {
	return listener{l, all, isProxy, refuse}
}

type listener struct {
	net.Listener
	all     *Connections
	isProxy func(net.Addr) bool
	refuse  func(net.Conn)
}

func (l listener) Accept() (net.Conn, error) {
	for {
		accepted, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		c := &conn{Conn: accepted, all: l.all, from: addressOf(accepted.RemoteAddr().String())}
		most := l.all.Address
		if l.isProxy(accepted.RemoteAddr()) {
			most = l.all.Server
		}
		if l.all.admit(c, most) {
			return c, nil
		}
		l.refuse(accepted)
		_ = accepted.Close() // it is of no more use either way
	}
}

func (all *Connections) admit(c *conn, most int) bool {
	idlest, full := all.idlest(c.from, most)
	if full && idlest != nil && !idlest.busy.Load() && idlest.waited() < idleAfter {
		time.Sleep(idleAfter - idlest.waited()) // its request may be on the way, and the system queues those behind
		idlest, full = all.idlest(c.from, most)
	}
	if full {
		if idlest == nil {
			return false
		}
		_ = idlest.Close() // which its own goroutine then finds
	}
	c.setBusy(false)
	all.update(c, func() {})
	return true
}

// idlest reports whether an address has no room, and returns the connection that could give way.
func (all *Connections) idlest(from string, most int) (idlest *conn, full bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	own := all.addresses[from] >= most
	if !own && len(all.open) < all.Server {
		return nil, false
	}
	var idle, slow *conn
	for c := range all.open {
		oldest := &idle
		if c.busy.Load() {
			oldest = &slow
		}
		if (!own || c.from == from) && (*oldest == nil || c.since.Load() < (*oldest).since.Load()) {
			*oldest = c
		}
	}
	if (idle == nil || idle.waited() < idleAfter) && slow != nil && slow.waited() >= slowAfter {
		return slow, true
	}
	return idle, true
}

// update changes a connection, and then counts it or not.
func (all *Connections) update(c *conn, change func()) {
	all.mu.Lock()
	defer all.mu.Unlock()
	change()
	if all.open == nil {
		all.open = map[*conn]struct{}{}
	}
	switch _, counted := all.open[c]; {
	case !counted && !c.gone && c.streams == 0:
		all.open[c] = struct{}{}
		all.addresses.add(c.from, 1)
	case counted && (c.gone || c.streams > 0):
		delete(all.open, c)
		all.addresses.add(c.from, -1)
	}
	all.lean.Set(len(all.open) > all.Server*2/3)
}

type conn struct {
	net.Conn
	all  *Connections
	from string

	busy  atomic.Bool  // with a request
	since atomic.Int64 // when that last changed, in nanoseconds
	head  atomic.Int64 // the memory that the next request's head has taken so far

	// These need all.mu.
	streams int
	gone    bool
}

func (c *conn) waited() time.Duration { return time.Since(time.Unix(0, c.since.Load())) }

func (c *conn) setBusy(busy bool) {
	c.busy.Store(busy)
	c.since.Store(time.Now().UnixNano())
	c.forgetHead()
}

func (c *conn) forgetHead() {
	if taken := c.head.Swap(0); taken > freeHead {
		c.all.heads.Add(freeHead - taken)
	}
}

var errNoRoomForHead = errors.New("too many long requests are arriving")

func (c *conn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if !c.busy.Load() {
		cost := int64(n + perLine*bytes.Count(p[:n], []byte("\n")))
		if past := c.head.Add(cost) - freeHead; past > 0 && c.all.heads.Add(min(cost, past)) > headRoom {
			return 0, errors.Join(errNoRoomForHead, c.Close())
		}
	}
	return n, err
}

func (c *conn) Close() error {
	c.all.update(c, func() { c.gone = true })
	c.setBusy(true) // so that nothing more counts as a head
	return c.Conn.Close()
}

// CloseWrite lets net/http get a refusal to a client that is still sending.
func (c *conn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return errors.ErrUnsupported
}

// SyscallConn lets a stream write without blocking.
func (c *conn) SyscallConn() (syscall.RawConn, error) {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.SyscallConn()
	}
	return nil, errors.ErrUnsupported
}

func counted(c net.Conn) *conn {
	if secure, ok := c.(*tls.Conn); ok {
		c = secure.NetConn()
	}
	ours, _ := c.(*conn)
	return ours
}

// ConnState is for [http.Server.ConnState].
func ConnState(c net.Conn, state http.ConnState) {
	switch ours := counted(c); {
	case ours == nil:
	case state == http.StateHijacked:
		ours.all.update(ours, func() { ours.gone = true })
	case state == http.StateClosed:
		ours.forgetHead()
	default:
		ours.setBusy(state == http.StateActive)
	}
}

type connKey struct{}

// ConnContext is for [http.Server.ConnContext].
func ConnContext(ctx context.Context, c net.Conn) context.Context {
	return context.WithValue(ctx, connKey{}, counted(c))
}

// connOf returns nil unless the request came through [Connections.Listen].
func connOf(r *http.Request) *conn {
	c, _ := r.Context().Value(connKey{}).(*conn)
	return c
}

func (c *conn) countStream(n int) {
	if c != nil {
		c.all.update(c, func() { c.streams += n })
	}
}
