package live

// LimitRecord stands in for the real limits, which would take minutes to reach.
func (s *Service) LimitRecord(entries, bytes int) { s.longest = length{entries, bytes} }
