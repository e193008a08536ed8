package sse

import (
	"context"
	"log/slog"
	"net/http"
	"sync"
)

// A server is what streams need of the HTTP server that they run in.
type server struct {
	running  context.Context
	log      *slog.Logger
	hijacked *sync.WaitGroup // nil if nobody would wait for hijacked connections
}

type serverKey struct{}

// BaseContext returns a context for [http.Server.BaseContext]. Under it streams end
// with ctx, though other requests do not. They may also outlive their handlers, so
// call wait once the server has stopped.
func BaseContext(ctx context.Context, log *slog.Logger) (base context.Context, wait func()) {
	s := &server{ctx, log, new(sync.WaitGroup)}
	return context.WithValue(context.WithoutCancel(ctx), serverKey{}, s), s.hijacked.Wait
}

func serverOf(r *http.Request) *server {
	if s, ok := r.Context().Value(serverKey{}).(*server); ok {
		return s
	}
	return &server{running: r.Context(), log: slog.Default()}
}
