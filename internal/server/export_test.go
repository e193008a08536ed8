package server

import (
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
