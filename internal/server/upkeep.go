package server

import (
	"context"
	"errors"
	"sync"
	"time"

	"bunco/internal/event/access"
	"bunco/internal/store"
)

// Upkeep is how a site that is left running keeps its data in bounds, and safe.
type Upkeep struct {
	MaxSize uint64 // of the database, past which nothing new is made; 0 is any
	Expiry  store.Expiry
	Backups Backups
}

func (u Upkeep) check(c Config) error {
	const century = 36_500
	switch b := u.Backups; {
	case u.Expiry < 0 || u.Expiry > century:
		return errors.New("--delete-after-days must be from 1 to 36500, or 0 to keep events for ever")
	case b.Dir == "":
	case c.Database != "":
		return errors.New("--backup-dir copies a data folder: for the PostgreSQL database in --db or BUNCO_DB, leave it out and run pg_dump on a schedule")
	case b.Every < time.Second:
		return errors.New("--backup-every must be a second or more, such as 24h")
	case b.Keep < 1:
		return errors.New("--backup-keep must be 1 or more")
	default:
		return b.prepare()
	}
	return nil
}

// keepUp runs until ctx is done.
func (s *Server) keepUp(ctx context.Context) {
	var chores sync.WaitGroup
	chores.Go(func() { s.store.OnRemoval(ctx, s.events.ForgetDeleted) })
	chores.Go(func() { s.expireHourly(ctx) })
	if s.backups != nil {
		chores.Go(func() { s.backups.run(ctx) })
	}
	chores.Wait()
}

func (s *Server) lowOnSpace(ctx context.Context) (bool, error) {
	if s.store.Shared() && s.upkeep.MaxSize == 0 {
		return false, nil
	}
	space, err := s.store.Space(ctx)
	return space.Low(s.upkeep.MaxSize), err
}

// expireHourly does nothing in its first hour, which leaves time to notice a wrong flag or an old
// backup, and for the clock of a computer that has just started to be set.
func (s *Server) expireHourly(ctx context.Context) {
	if s.upkeep.Expiry == 0 && s.expire(ctx) {
		return // it had only to end any count
	}
	for sleep(ctx, time.Hour) {
		s.expire(ctx)
	}
}

func (s *Server) expire(ctx context.Context) (done bool) {
	err := s.store.NoteTouched(ctx, s.upkeep.Expiry, s.store.Now())
	if err == nil && s.upkeep.Expiry > 0 {
		err = s.store.Expire(ctx, s.upkeep.Expiry, s.store.Now(), func(id access.EventID) {
			s.expired.Add(1)
			s.log.Info("deleted an untouched event or club", "id", id)
		})
		err = errors.Join(err, s.events.ForgetDeleted(ctx))
	}
	if err != nil && ctx.Err() == nil {
		s.log.Error("cannot look for untouched events", "error", err)
	}
	return err == nil
}

// sleep reports false if ctx is done first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
