// Package server puts the store, the service, the API and the site together
// behind one listener.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"time"

	"bunco/internal/api"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/store"
	"bunco/internal/web"
)

// Config is how to run.
type Config struct {
	Addr    string
	DataDir string
	Log     *slog.Logger
}

// A Server is listening, with its data open.
type Server struct {
	Addr netip.AddrPort

	listener net.Listener
	store    *store.Store
	events   *live.Service
	log      *slog.Logger
}

// Open takes the port and the data folder. Serve must follow.
func Open(ctx context.Context, c Config) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Addr)
	if err != nil {
		return nil, err
	}
	s := &Server{listener: listener, log: c.Log}
	if tcp, ok := listener.Addr().(*net.TCPAddr); ok {
		s.Addr = tcp.AddrPort()
	}
	if s.store, err = store.Open(ctx, c.DataDir); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	if s.events, err = live.Start(ctx, s.store, c.Log); err != nil {
		return nil, errors.Join(err, listener.Close(), s.store.Close())
	}
	return s, nil
}

// Serve answers until ctx is done, then finishes the actions in hand and closes.
func (s *Server) Serve(ctx context.Context) error {
	// There is no WriteTimeout, which would cut the streams: they set their own.
	server := &http.Server{
		Handler:           s.handler(),
		ReadHeaderTimeout: 20 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		// Shutdown waits for streams, so they must end with ctx.
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		err = errors.Join(err, server.Close())
	}
	s.events.Close()
	return errors.Join(err, s.store.Close())
}

func (s *Server) handler() http.Handler {
	programs, people := api.New(s.events, s.log), web.New(s.events, s.Addr, s.log)
	mux := http.NewServeMux()
	mux.Handle("/api/", programs)
	mux.Handle("/healthz", programs)
	mux.Handle("/", people)

	sameOrigin := http.NewCrossOriginProtection()
	sameOrigin.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		api.Refuse(w, refusal.NotYours.Say("That came from another site, so it was refused."))
	}))
	return withHeaders(sameOrigin.Handler(mux))
}

func withHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		// With no-referrer, forms on plain HTTP would send "Origin: null" and be refused.
		h.Set("Referrer-Policy", "same-origin")
		next.ServeHTTP(w, r)
	})
}
