package sse

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"runtime/debug"
	"strconv"
	"sync"
	"time"
)

// For as long as a handler runs, net/http keeps 10 KB of buffers and a deep stack
// that every garbage collection must walk. For a hall's thousands of streams that
// is a third of the memory and most of the slowest rolls, so an HTTP/1.1 stream
// takes its connection and lets the handler return.

type keeperKey struct{}

type keeper struct {
	lifetime context.Context
	log      *slog.Logger
	streams  sync.WaitGroup
}

// Detaching returns a server's base context, under which streams leave their
// handlers and end with ctx, though other requests do not. Once the server has
// stopped, wait for them.
func Detaching(ctx context.Context, log *slog.Logger) (base context.Context, wait func()) {
	k := &keeper{lifetime: ctx, log: log}
	return context.WithValue(context.WithoutCancel(ctx), keeperKey{}, k), k.streams.Wait
}

// lifeOf is how long a stream that stays in its handler may last.
func lifeOf(r *http.Request) context.Context {
	ctx, end := context.WithCancel(r.Context())
	stop := func() bool { return false }
	if k, kept := ctx.Value(keeperKey{}).(*keeper); kept {
		stop = context.AfterFunc(k.lifetime, end)
	}
	context.AfterFunc(ctx, func() { stop(); end() })
	return ctx
}

// detach runs a stream on the request's own connection, or reports that it cannot.
func detach(w http.ResponseWriter, r *http.Request, stream func(out outlet, gone <-chan struct{})) bool {
	k, kept := r.Context().Value(keeperKey{}).(*keeper)
	if !kept || r.Proto != "HTTP/1.1" {
		return false
	}
	head := borrow()
	defer buffers.Put(head)
	head.WriteString("HTTP/1.1 200 OK\r\nConnection: close\r\nTransfer-Encoding: chunked\r\nDate: " + time.Now().UTC().Format(http.TimeFormat) + "\r\n")
	_ = w.Header().Write(head) // a buffer takes anything
	head.WriteString("\r\n")

	k.streams.Add(1) // while the server still counts the request as in hand
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		k.streams.Done()
		return false
	}
	_, _ = conn.Write(head.Bytes()) // if this fails, so will the first event
	go k.run(conn, stream)
	return true
}

func (k *keeper) run(conn net.Conn, stream func(outlet, <-chan struct{})) {
	defer k.streams.Done()
	defer conn.Close()
	defer func() {
		// As net/http would have: one stream's fault must not stop the server.
		if p := recover(); p != nil {
			k.log.Error("a stream failed", "panic", p, "stack", debug.Stack())
		}
	}()
	gone := make(chan struct{})
	go func() {
		// The reader has nothing more to say, so this returns when it leaves.
		_, _ = conn.Read(make([]byte, 1))
		close(gone)
	}()
	defer context.AfterFunc(k.lifetime, func() {
		_ = conn.SetReadDeadline(time.Now())
		_ = conn.SetWriteDeadline(time.Now().Add(time.Second))
	})()
	out := chunked{conn}
	stream(out, gone)
	_ = out.send(nil) // an empty chunk is the end
}

type chunked struct{ net.Conn }

func (c chunked) send(event []byte) error {
	chunk := borrow()
	defer buffers.Put(chunk)
	chunk.Write(strconv.AppendInt(chunk.AvailableBuffer(), int64(len(event)), 16))
	chunk.WriteString("\r\n")
	chunk.Write(event)
	chunk.WriteString("\r\n")
	_, err := c.Write(chunk.Bytes())
	return err
}
