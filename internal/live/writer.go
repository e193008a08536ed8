package live

import (
	"errors"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
	"bunco/internal/store"
	"bunco/internal/worker/panics"
)

const (
	maxQueue = 10_000
	// retryAfter is how long the clocks wait after a failed save.
	retryAfter        = 3 * time.Second
	retryDamagedAfter = time.Minute
)

// A job is one request's part of a commit.
type job struct {
	run  func(*tx) error
	err  error
	done chan struct{}
}

// write is the one way that an event changes. It runs run with the event to
// itself, and returns once what run did is on disk. If run returns an error it
// must have changed nothing. Jobs that queue up meanwhile share the next commit.
func (e *Event) write(run func(*tx) error) error {
	e.use()
	return e.submit(run)
}

func (e *Event) submit(run func(*tx) error) error {
	if e.queue.Len() >= maxQueue {
		return refusal.TooSoon.Say("The server is very busy. Please try again.").After(time.Second)
	}
	j, first := &job{run: run, done: make(chan struct{})}, false
	if !e.queue.Add(j, func() bool { first = e.service.enter(); return first }) {
		return errRestarting()
	}
	// A quiet event needs no goroutine of its own: whoever comes first does the writing.
	if first {
		e.answer(e.queue.Next())
		if more := e.queue.Next(); len(more) > 0 {
			go e.drain(more)
		} else {
			e.service.workers.Done()
		}
	}
	<-j.done
	return j.err
}

func (e *Event) drain(jobs []*job) {
	defer e.service.workers.Done()
	for ; len(jobs) > 0; jobs = e.queue.Next() {
		e.answer(jobs)
	}
}

func (e *Event) answer(jobs []*job) {
	err := e.commit(jobs)
	for _, j := range jobs {
		if err != nil {
			j.err = err // a refusal too, since it may rest on what was not saved
		}
		close(j.done)
	}
}

func (e *Event) commit(jobs []*job) (err error) {
	defer func() {
		switch {
		case refusal.Internal.Is(err):
			e.failing.Store(true)
			e.timer.Reset(retryDamagedAfter)
		case refusal.NotSaved.Is(err), refusal.MaybeSaved.Is(err):
			e.failing.Store(true)
			e.timer.Reset(retryAfter)
		}
	}()
	defer panics.Contain(&err) // or the queue would be left with no writer
	lock, err := e.lockInStore()
	if err != nil {
		return err
	}
	defer lock.Unlock()
	e.mu.Lock()
	defer e.mu.Unlock()
	if err = e.load(); err == nil && lock.Behind(e.data.head) {
		err = e.catchUp()
	}
	if err != nil {
		return err
	}
	if e.failing.Load() {
		e.data.upSince = time.Now() // nobody loses a turn for the server's trouble
	}
	change, err := e.service.begin(e.data).run(jobs, lock)
	if err != nil {
		// Memory is now ahead of the disk, so the next reader loads it afresh.
		e.unload()
		e.noteDisk(errors.Is(err, store.ErrFull))
		return e.service.notSaved(e.ID, err)
	}
	e.failing.Store(false)
	e.finish(&change)
	return nil
}

// lockInStore loads the event first, so that other servers do not wait for that.
func (e *Event) lockInStore() (store.EventLock, error) {
	if err := e.mustBeLoaded(); err != nil {
		return nil, err
	}
	lock, err := e.service.store.Lock(e.ID)
	if err != nil {
		e.service.log.Error("cannot reach the database", "event", e.ID, "error", err)
		return nil, errNoDatabase()
	}
	return lock, nil
}

func (e *Event) finish(saved *store.Change) {
	switch {
	case saved.Delete:
		e.dropDeleted()
	case saved.Empty():
		e.setTimer()
	default:
		e.data.head = saved.Head()
		e.noteDisk(false)
		e.publish(e.data, saved.Play, saved.GuestList)
	}
	if len(saved.Letters) > 0 {
		tellSender(e.service.posted)
	}
	if !saved.NewsDue.IsZero() {
		tellSender(e.service.flagged)
	}
}

func tellSender(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default: // the sender has been told already
	}
}

func errRestarting() error {
	return refusal.NotSaved.Say("The server is restarting, so that was not saved. Please try again.").After(retryAfter)
}

// noteDisk tells the room when the disk fills, and when it has room again. It needs mu.
func (e *Event) noteDisk(full bool) {
	if e.diskFull != full {
		e.diskFull = full
		e.signals.send(game.Changes{Room: true}, false)
	}
}

// DiskFull reports whether the latest change could not be saved for want of room.
func (v View) DiskFull() bool { return v.event.diskFull }

// notSaved logs why a change was not saved, and says it for a player.
func (s *Service) notSaved(id access.EventID, err error) error {
	s.log.Error("cannot save an event", "event", id, "error", err)
	switch {
	case errors.Is(err, store.ErrFull):
		return refusal.NotSaved.Say("The server’s disk is full, so that did not count. Nothing earlier is lost. Play can go on when there is room on the disk.").After(retryAfter)
	case errors.Is(err, store.ErrUnsure):
		return refusal.MaybeSaved.Say("The server lost its database while saving that, so it may not have counted. Nothing earlier is lost. Please look before you try again.").After(retryAfter)
	}
	return refusal.NotSaved.Say("The server could not save that, so it did not count. Nothing earlier is lost. Please try again.").After(retryAfter)
}

func errNoDatabase() error {
	return refusal.NotSaved.Say("The server cannot reach its database just now, so nothing was done. Nothing earlier is lost. Please try again in a moment.").After(retryAfter)
}
