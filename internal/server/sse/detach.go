package sse

import (
	"bytes"
	"context"
	"net"
	"net/http"
	"time"
)

// For as long as a handler runs, net/http keeps 10 KB of buffers and a deep stack
// that every garbage collection must walk. For a hall's thousands of streams that
// is a third of the memory and most of the slowest rolls, so an HTTP/1.1 stream
// takes its connection and lets the handler return.

// A detached is an outlet that has a request's connection to itself.
type detached struct {
	net.Conn
	keeper   *keeper
	head     []byte           // of the answer, until the first event takes it
	writeNow func([]byte) int // as much as it can without waiting
}

// detach returns nil if the connection cannot be taken.
func (k *keeper) detach(w http.ResponseWriter, r *http.Request) *detached {
	if k.detached == nil || r.Proto != "HTTP/1.1" {
		return nil
	}
	head := bytes.NewBufferString("HTTP/1.1 200 OK\r\nConnection: close\r\nTransfer-Encoding: chunked\r\nDate: " + time.Now().UTC().Format(http.TimeFormat) + "\r\n")
	_ = w.Header().Write(head) // a buffer takes anything
	head.WriteString("\r\n")

	k.detached.Add(1) // while the server still counts the request as in hand
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		k.detached.Done()
		return nil
	}
	return &detached{conn, k, head.Bytes(), eagerWriter(conn)}
}

func (d *detached) offer(e message) int {
	if d.writeNow == nil || d.head != nil {
		return 0
	}
	return d.writeNow(e)
}

func (d *detached) write(e message, taken int) error {
	rest := e[taken:]
	if d.head != nil {
		rest, d.head = append(d.head, rest...), nil
	}
	_, err := d.Write(rest)
	if err != nil {
		_ = d.Close() // so that nothing follows half an event
	}
	return err
}

func (d *detached) hangUp() { _ = d.SetReadDeadline(time.Now()) }

func (d *detached) hold(leave func()) {
	go func() {
		defer d.keeper.detached.Done()
		defer d.Close()
		defer context.AfterFunc(d.keeper.lifetime, d.hangUp)()
		// The reader has nothing more to say, so this returns when it leaves.
		_, _ = d.Read(make([]byte, 1))
		leave()
		_ = d.SetWriteDeadline(time.Now().Add(farewell))
		_, _ = d.Write([]byte("0\r\n\r\n")) // an empty chunk is the end
	}()
}
