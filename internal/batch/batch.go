// Package batch lets work that arrives together share one commit.
package batch

import (
	"runtime"
	"sync"
)

// A Queue holds jobs for one worker, which runs only while there are any.
type Queue[Job any] struct {
	mu      sync.Mutex
	jobs    []Job
	working bool
}

// Add queues a job. If there is no worker it calls start, which must begin one
// that calls Next until that returns nothing. Add reports false, and has queued
// nothing, if start does.
func (q *Queue[Job]) Add(job Job, start func() bool) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.working && !start() {
		return false
	}
	q.jobs, q.working = append(q.jobs, job), true
	return true
}

// Len is how many jobs are waiting.
func (q *Queue[Job]) Len() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.jobs)
}

// Next takes all the jobs. A commit costs as much as dozens of them, so it first
// lets every request that is ready to run add its own. An idle server waits for nothing.
func (q *Queue[Job]) Next() []Job {
	const enough, patience = 256, 3
	for n, quiet := 0, 0; n < enough && quiet < patience; quiet++ {
		runtime.Gosched()
		if now := q.Len(); now > n {
			n, quiet = now, 0
		}
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	jobs := q.jobs
	q.jobs, q.working = nil, len(jobs) > 0
	return jobs
}
