package sse

import (
	"context"
	"log/slog"
	"net/http"
	"sync"
	"time"
)

// An outlet is where one reader's events go.
type outlet interface {
	// offer sends what it can of an event without waiting, and write sends the rest.
	offer(message) (taken int)
	write(e message, taken int) error
	SetWriteDeadline(time.Time) error
	// hold keeps the outlet open until the reader leaves, the server stops or hangUp
	// is called, and then calls leave. It may return before that.
	hold(leave func())
	hangUp()
}

func open(w http.ResponseWriter, r *http.Request) outlet {
	k := keeperOf(r)
	if out := k.detach(w, r); out != nil {
		return out
	}
	ctx, cancel := context.WithCancel(r.Context())
	return &response{http.NewResponseController(w), w, k, ctx.Done(), cancel}
}

// A response is an outlet that stays in its handler, as it must with HTTP/2.
type response struct {
	*http.ResponseController
	w      http.ResponseWriter
	keeper *keeper
	gone   <-chan struct{}
	cancel func()
}

func (*response) offer(message) int { return 0 }
func (r *response) hangUp()         { r.cancel() }

func (r *response) write(e message, _ int) error {
	if _, err := r.w.Write(e.text()); err != nil {
		return err
	}
	return r.Flush()
}

func (r *response) hold(leave func()) {
	defer context.AfterFunc(r.keeper.lifetime, r.hangUp)()
	<-r.gone
	leave()
}

type keeperKey struct{}

// A keeper is what a server's streams need of it.
type keeper struct {
	lifetime context.Context
	log      *slog.Logger
	detached *sync.WaitGroup // nil if nobody would wait for them
}

// Detaching returns a server's base context, under which streams leave their
// handlers and end with ctx, though other requests do not. Once the server has
// stopped, wait for them.
func Detaching(ctx context.Context, log *slog.Logger) (base context.Context, wait func()) {
	k := &keeper{ctx, log, new(sync.WaitGroup)}
	return context.WithValue(context.WithoutCancel(ctx), keeperKey{}, k), k.detached.Wait
}

func keeperOf(r *http.Request) *keeper {
	if k, kept := r.Context().Value(keeperKey{}).(*keeper); kept {
		return k
	}
	return &keeper{lifetime: r.Context(), log: slog.Default()}
}
