// Package server puts the store, the service, the API and the site together,
// and on the network.
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"sync/atomic"

	"bunco/internal/live"
	"bunco/internal/notify/discord"
	"bunco/internal/notify/email"
	"bunco/internal/server/api"
	"bunco/internal/server/limit"
	"bunco/internal/server/web"
	"bunco/internal/store"
)

// A Server is listening, with its data open.
type Server struct {
	Addr netip.AddrPort

	listener net.Listener
	site     http.Handler
	store    *store.Store
	events   *live.Service
	log      *slog.Logger
	limits   *limit.Set
	upkeep   Upkeep
	expired  atomic.Uint64 // events and clubs

	// These are nil unless they were asked for.
	public           *url.URL
	proxies          proxies
	certificates     *certificates
	redirectListener net.Listener
	backups          *backupRunner
	meters           *meters
	metricsListener  net.Listener
	mailSender       *email.Sender
	posted           chan struct{}
	newsSender       *discord.Sender
	flagged          chan struct{}
}

// Open takes the ports and opens the data, whose folder the caller holds with LockFolder. Serve must follow.
func Open(ctx context.Context, c Config) (*Server, error) {
	s := &Server{log: c.Log, upkeep: c.Upkeep, limits: cmp.Or(c.Limits, limit.Standard())}
	if err := s.configure(c); err != nil {
		return nil, err
	}
	if err := s.listen(ctx, c); err != nil {
		return nil, errors.Join(err, s.closeListeners())
	}
	if err := s.openStore(ctx, c); err != nil {
		return nil, errors.Join(err, s.closeListeners())
	}
	if b := c.Upkeep.Backups; b.Dir != "" {
		s.backups = &backupRunner{Backups: b, dataDir: c.DataDir, store: s.store, log: s.log}
	}
	if err := s.startEvents(ctx); err != nil {
		return nil, errors.Join(err, s.closeListeners(), s.store.Close())
	}
	s.site = s.handler()
	return s, nil
}

// HTTPS returns the site's address if it has a certificate of its own, or else "".
func (s *Server) HTTPS() string {
	if s.certificates == nil {
		return ""
	}
	return s.public.String()
}

func (s *Server) openStore(ctx context.Context, c Config) (err error) {
	if c.Database != "" {
		s.store, err = store.OpenPostgres(ctx, c.Database)
		return err
	}
	s.store, err = store.Open(ctx, c.DataDir)
	return err
}

func (s *Server) startEvents(ctx context.Context) (err error) {
	var db live.Store = s.store
	if s.metricsListener != nil {
		s.meters = newMeters(s)
		db = meteredStore{db, s.meters}
	}
	options := []live.Option{live.WithSpace(s.lowOnSpace), live.WithExpiry(s.upkeep.Expiry)}
	if s.mailSender != nil {
		options = append(options, live.WithMail(s.posted))
	}
	if s.newsSender != nil {
		options = append(options, live.WithNews(s.flagged))
	}
	s.events, err = live.Start(ctx, db, s.log, options...)
	return err
}

func (s *Server) handler() http.Handler {
	programs := api.New(s.events, s.limits, s.log)
	people := web.New(s.events, s.limits, s.Addr, s.public, s.log)
	mux := http.NewServeMux()
	mux.Handle("/api/", programs)
	mux.Handle("/healthz", programs)
	mux.Handle("/", rotatingCookies(people))
	site := protect(mux, s.public)
	if s.meters != nil {
		site = s.meters.measure(site)
	}
	return s.proxies.unwrap(site, s.public)
}
