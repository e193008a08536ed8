package live

// LimitEntries stands in for MaxEntries, which would take minutes to reach.
func (s *Service) LimitEntries(n int) { s.maxEntries = n }
