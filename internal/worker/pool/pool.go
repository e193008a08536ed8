// Package pool runs many short jobs on few goroutines. A goroutine for each job would
// have to grow its own stack, and one that waited for each would slow every garbage collection.
package pool

import (
	"runtime"
	"sync"
	"time"
)

// stuckAfter is how long the workers may finish nothing before more are added.
const stuckAfter = time.Millisecond

// A Pool starts jobs in the order that they come. It has no goroutines while it has no
// jobs, one for each core while they flow, and more if they block. The zero value is ready to use.
type Pool struct {
	mu       sync.Mutex
	jobs     []func()
	workers  int
	spare    bool      // one more is waiting to join them
	finished time.Time // the latest job
}

// Go queues a job, and returns at once.
func (p *Pool) Go(job func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.jobs = append(p.jobs, job)
	p.keepSpare()
}

func (p *Pool) keepSpare() {
	if len(p.jobs) > 0 && !p.spare {
		p.spare = true
		go p.work()
	}
}

func (p *Pool) work() {
	p.mu.Lock()
	p.awaitNeed()
	p.spare = false
	p.workers++
	for len(p.jobs) > 0 {
		job := p.jobs[0]
		p.jobs[0], p.jobs = nil, p.jobs[1:]
		p.keepSpare()
		p.mu.Unlock()
		job()
		p.mu.Lock()
		p.finished = time.Now()
	}
	p.workers--
	p.mu.Unlock()
}

// awaitNeed holds the spare back while every core has a worker that is getting on. It needs mu.
func (p *Pool) awaitNeed() {
	for wait := time.Duration(0); len(p.jobs) > 0 && p.workers >= runtime.GOMAXPROCS(0); wait = stuckAfter {
		p.mu.Unlock()
		time.Sleep(wait)
		runtime.Gosched() // a worker that was only preempted goes first
		p.mu.Lock()
		if time.Since(p.finished) >= stuckAfter {
			return
		}
	}
}
