package live

import "bunco/internal/event"

// LimitRecord stands in for the real limits, which would take minutes to reach.
func (s *Service) LimitRecord(entries, bytes int) {
	s.longest = event.Length{Entries: entries, Bytes: bytes}
}
