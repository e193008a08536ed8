package server

import (
	"bunco/internal/live"
	"bunco/internal/store"
)

// Parts lets a test set events up, and see what is stored of them.
func (s *Server) Parts() (*live.Service, *store.Store) { return s.events, s.store }
