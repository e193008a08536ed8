package live

import (
	"errors"

	"bunco/internal/event/access"
	"bunco/internal/refusal"
	"bunco/internal/store"
)

// damageError is the refusal of an event or a club that cannot be read.
type damageError struct{ error }

func (e damageError) Unwrap() error { return e.error }

// Damaged reports whether an error is the refusal of an event or a club that cannot be read.
func Damaged(err error) bool {
	_, is := errors.AsType[damageError](err)
	return is
}

// refuseDamaged tells the log, and whoever asked, what to restore. For a club that may be one of its nights.
func (s *Service) refuseDamaged(kind string, id, restore access.EventID, cause error) error {
	command := store.RestoreCommand(restore)
	s.log.Error("cannot read damaged data", kind, id, "error", cause, "remedy", command)
	return damageError{refusal.Internal.Say("This %s cannot be read, because its data on the server is damaged. "+
		"Please tell whoever runs the server, who can restore it alone from a backup with: %s", kind, command)}
}
