package live

import (
	"sync"
	"time"

	"bunco/internal/refusal"
)

const (
	maxQueue = 10_000
	// retryAfter is how long the clocks wait after a failed save.
	retryAfter = 3 * time.Second
)

// A job is one request's part of a commit.
type job struct {
	run  func(*tx) error
	err  error
	done chan struct{}
}

type queue struct {
	mu      sync.Mutex
	jobs    []*job
	writing bool
}

// write is the one way that an event changes. It runs run with the event to
// itself, and returns once what run did is on disk. If run returns an error it
// must have changed nothing. Jobs that queue up meanwhile share the next commit.
func (e *Event) write(run func(*tx) error) error {
	j := &job{run: run, done: make(chan struct{})}
	if err := e.enqueue(j); err != nil {
		return err
	}
	<-j.done
	return j.err
}

func (e *Event) enqueue(j *job) error {
	q := &e.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.jobs) >= maxQueue {
		return refusal.TooSoon.Say("The server is very busy. Please try again.").After(time.Second)
	}
	if !q.writing && !e.service.spawn(e.drain) {
		return refusal.NotSaved.Say("The server is restarting, so that was not saved. Please try again.").After(retryAfter)
	}
	q.jobs, q.writing = append(q.jobs, j), true
	return nil
}

func (e *Event) drain() {
	q := &e.queue
	for {
		q.mu.Lock()
		batch := q.jobs
		q.jobs, q.writing = nil, len(batch) > 0
		q.mu.Unlock()
		if len(batch) == 0 {
			return
		}
		err := e.commit(batch)
		for _, j := range batch {
			if err != nil {
				j.err = err // a refusal too, since it may rest on what was not saved
			}
			close(j.done)
		}
	}
}

func (e *Event) commit(batch []*job) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if err := e.load(); err != nil {
		if !refusal.NotFound.Is(err) {
			e.retryLater()
		}
		return err
	}
	t := e.service.begin(e.data)
	if err := t.run(batch); err != nil {
		e.service.log.Error("cannot save an event", "event", e.ID, "error", err)
		// Memory is now ahead of the disk, so the next reader loads it afresh.
		e.data = nil
		e.retryLater()
		return errNotSaved()
	}
	if t.change.Delete {
		e.data = nil
		e.timer.Stop()
		e.signals.send(t.play, true)
		return nil
	}
	if !t.change.Empty() {
		e.data.results = sync.OnceValue(e.data.game.Results)
		e.signals.send(t.play, t.guestsChanged)
	}
	if len(t.change.Letters) > 0 {
		select {
		case e.service.posted <- struct{}{}:
		default: // the postman has been told already
		}
	}
	e.failures = 0
	e.setTimer()
	return nil
}

func errNotSaved() error {
	return refusal.NotSaved.Say("The server could not save that, so it did not count. Nothing earlier is lost. Please try again.").After(retryAfter)
}

// retryLater wakes the clocks after a failure, less often the longer it lasts.
func (e *Event) retryLater() {
	e.timer.Reset(retryAfter << min(e.failures, 5))
	e.failures++
}
