package live

import (
	"bunco/internal/club"
	"bunco/internal/event"
)

// LimitRecord stands in for the real limits, which would take minutes to reach.
func (s *Service) LimitRecord(entries, bytes int) {
	s.longest = event.Length{Entries: entries, Bytes: bytes}
}

// ForgetClub makes the next read of a club go to the database for all of it, as after a restart.
func (s *Service) ForgetClub(id club.ID) { s.clubs.drop(id) }

// LimitRoom stands in for the memory that loaded events may take.
func (s *Service) LimitRoom(bytes int64) { s.crowding.room = bytes }
