package limit_test

import (
	"bufio"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"bunco/internal/event/access"
	"bunco/internal/server/limit"
	"bunco/test/testwait"
)

// A door is a server on loopback with room for a few connections. It answers
// each request with its first line, and goes on for /busy and /stream.
type door struct {
	*testing.T
	address string
}

func newDoor(t *testing.T, room int) door {
	limits, over := limit.Standard(), make(chan struct{})
	limits.Connections.Address = room
	s := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/stream" {
			leave, _ := limits.Streams.Enter(r, "e", access.AsPad(1))
			defer leave()
		}
		if _ = http.NewResponseController(w).Flush(); r.URL.Path != "/" {
			<-over
		}
	}))
	s.Listener = limits.Connections.Listen(s.Listener, func(net.Addr) bool { return false }, func(c net.Conn) { _, _ = io.WriteString(c, "full\n") })
	s.Config.ConnState, s.Config.ConnContext = limit.ConnState, limit.ConnContext
	s.Start()
	t.Cleanup(func() {
		close(over)
		s.Close()
	})
	return door{t, s.Listener.Addr().String()}
}

func (d door) send(text string) net.Conn {
	d.Helper()
	c, err := new(net.Dialer).DialContext(d.Context(), "tcp", d.address)
	if err != nil {
		d.Fatal(err)
	}
	d.Cleanup(func() { c.Close() })
	_ = c.SetDeadline(time.Now().Add(testwait.Limit()))
	_, _ = io.WriteString(c, text) // if this fails, so will the reading
	return c
}

func (d door) want(c net.Conn, start string) {
	d.Helper()
	if line, err := bufio.NewReader(c).ReadString('\n'); !strings.HasPrefix(line, start) {
		d.Errorf("got %q (%v), want %q", line, err, start)
	}
}

func (d door) get(path string) {
	d.Helper()
	d.want(d.send("GET "+path+" HTTP/1.1\r\nHost: bunco\r\n\r\n"), "HTTP/1.1 200")
}

func isClosed(c net.Conn) bool {
	_, err := io.Copy(io.Discard, c)
	return !errors.Is(err, os.ErrDeadlineExceeded)
}

func TestASilentConnectionGivesWayToAPlayer(t *testing.T) {
	d := newDoor(t, 3)
	d.get("/busy")
	first, second := d.send(""), d.send("GET / HTTP/1.1\r\n")
	d.get("/")
	if !isClosed(first) {
		t.Error("the idlest is still open")
	}
	_, _ = io.WriteString(second, "Host: bunco\r\n\r\n")
	d.want(second, "HTTP/1.1 200")
}

func TestStreamsTakeNoRoomButBusyConnectionsDo(t *testing.T) {
	d := newDoor(t, 2)
	for range 5 {
		d.get("/stream")
	}
	d.get("/busy")
	d.get("/busy")
	d.want(d.send(""), "full")
}

func TestUnfinishedHeadsShareAFixedRoom(t *testing.T) {
	d := newDoor(t, 100)
	if !isClosed(d.send("GET / HTTP/1.1\r\n" + strings.Repeat("a:\n", 200_000))) {
		t.Error("a head that would take 20 MB is still being read")
	}
	d.want(d.send("GET / HTTP/1.1\r\nHost: bunco\r\nCookie: "+strings.Repeat("a", 12<<10)+"\r\n\r\n"), "HTTP/1.1 200")
}
