package sse

import (
	"context"
	"net"
	"net/http"
	"time"
)

// A transport carries events to one client.
type transport interface {
	// tryWrite sends as much of a chunk as it can without blocking, and write sends the rest.
	tryWrite(chunk) (written int)
	write(c chunk, written int) error
	SetWriteDeadline(time.Time) error
}

// A response is a transport that stays in its handler, as it must with HTTP/2.
type response struct {
	*http.ResponseController
	w http.ResponseWriter
}

func (response) tryWrite(chunk) int { return 0 }

func (r response) write(c chunk, _ int) error {
	if _, err := r.w.Write(c.text()); err != nil {
		return err
	}
	return r.Flush()
}

// A hijacked is an HTTP/1.1 connection whose handler has returned, which frees
// net/http's buffers and stacks. docs/performance.md has the memory that this saves.
type hijacked struct {
	net.Conn
	server *server
	try    func([]byte) int
}

// hijack has net/http send the headers, and takes over the connection. It returns nil if it cannot.
func (s *server) hijack(w http.ResponseWriter, r *http.Request) *hijacked {
	if s.hijacked == nil || r.Proto != "HTTP/1.1" {
		return nil
	}
	control := http.NewResponseController(w)
	_ = control.SetWriteDeadline(time.Now().Add(writeTimeout)) // for the headers
	w.Header().Set("Connection", "close")
	w.WriteHeader(http.StatusOK)
	s.hijacked.Add(1) // before http.Server.Shutdown stops waiting for this request
	conn, _, err := control.Hijack()
	if err != nil {
		s.hijacked.Done()
		return nil
	}
	return &hijacked{conn, s, tryWriter(conn)}
}

func (h *hijacked) tryWrite(c chunk) int { return h.try(c) }

func (h *hijacked) write(c chunk, written int) error {
	_, err := h.Write(c[written:])
	if err != nil {
		_ = h.Close() // so that nothing follows half a chunk
	}
	return err
}

// run waits until the client disconnects or ctx is done. Then it calls leave, and ends the response.
func (h *hijacked) run(ctx context.Context, leave func()) {
	defer h.server.hijacked.Done()
	defer h.Close()
	defer context.AfterFunc(ctx, func() { _ = h.SetReadDeadline(time.Now()) })()
	_, _ = h.Read(make([]byte, 1)) // the client sends nothing more
	leave()
	const lastChunk = "0\r\n\r\n"
	_ = h.SetWriteDeadline(time.Now().Add(closeTimeout))
	_, _ = h.Write([]byte(lastChunk))
}
