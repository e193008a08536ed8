package live

import (
	"context"
	"errors"
	"slices"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/event"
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

// noteDamage stops an event in memory once its record on disk is found to be damaged,
// since nothing that is added to that record could be read again.
func (e *Event) noteDamage(err error) error {
	if !errors.Is(err, store.ErrDamaged) {
		return err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.unload()
	defer e.signals.send(game.Changes{Room: true}, true)
	return e.cannotLoad(err)
}

// HostedBy reports whether any of the tokens is a host's. It needs nothing else of the event to be sound.
func (e *Event) HostedBy(ctx context.Context, tokens ...access.Token) bool {
	return slices.ContainsFunc(tokens, func(token access.Token) bool {
		who, err := e.service.store.Grant(ctx, e.ID, token.Hash())
		return err == nil && who.Role == access.Host
	})
}

// DeleteDamaged deletes an event that cannot be read. The caller must have checked who asks.
func (e *Event) DeleteDamaged() error {
	if !e.service.enter() {
		return errRestarting()
	}
	defer e.service.workers.Done()
	lock, err := e.service.store.Lock(e.ID)
	if err != nil {
		return e.service.notSaved(e.ID, err)
	}
	defer lock.Unlock()
	e.mu.Lock()
	defer e.mu.Unlock()
	if err := lock.Save(&store.Change{ID: e.ID, Stamp: store.NewStamp(), Change: event.Change{Delete: true, Scrub: true}}); err != nil {
		return e.service.notSaved(e.ID, err)
	}
	e.loadAgain = time.Time{}
	e.dropDeleted()
	return nil
}
