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
	busy    bool // the latest batch had several jobs
}

// Add queues a job. If there is no worker it calls start, after which someone
// must call Next until that returns nothing. Add reports false, and has queued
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
// yields until runnable requests stop adding jobs. On an idle server that takes no time.
func (q *Queue[Job]) Next() []Job {
	const fullBatch = 256
	maxIdleYields := 1
	if q.busy {
		maxIdleYields = 3
	}
	for n, idleYields := q.Len(), 0; (n > 0 || q.busy) && n < fullBatch && idleYields < maxIdleYields; idleYields++ {
		runtime.Gosched()
		if now := q.Len(); now > n {
			n, idleYields = now, -1
		}
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	jobs := q.jobs
	q.jobs, q.working = nil, len(jobs) > 0
	if len(jobs) > 0 {
		q.busy = len(jobs) > 1
	}
	return jobs
}
