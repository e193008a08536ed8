package server

import (
	"context"
	"net"

	"bunco/internal/live"
	"bunco/internal/store"
)

// Parts lets a test set events up, and see what is stored of them.
func (s *Server) Parts() (*live.Service, *store.Store) { return s.events, s.store }

// Listeners returns where plain HTTP is redirected and where metrics are served, if they are.
func (s *Server) Listeners() (redirect, metrics net.Listener) {
	return s.redirectListener, s.metricsListener
}

// ExpireHourly runs that chore alone, for a test with a pretend clock.
func (s *Server) ExpireHourly(ctx context.Context) { s.expireHourly(ctx) }

// BackUpOnSchedule is the same for backups.
func (s *Server) BackUpOnSchedule(ctx context.Context) { s.backups.run(ctx) }
