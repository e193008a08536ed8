// Package pool runs many short jobs on few goroutines. A goroutine for each job would
// have to grow its own stack, and one that waited for each would slow every garbage collection.
package pool

import "sync"

// A Pool starts jobs in the order that they come. It has no goroutines while it has
// no jobs, and a job that blocks holds up no other. The zero value is ready to use.
type Pool struct {
	mu    sync.Mutex
	jobs  []func()
	spare bool // a worker has been started, and has not run yet
}

// Go queues a job, and returns at once.
func (p *Pool) Go(job func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.jobs = append(p.jobs, job)
	p.keepSpare()
}

// keepSpare leaves it to the scheduler how many workers there are: the spare
// runs only once a core is free, or another worker blocks.
func (p *Pool) keepSpare() {
	if len(p.jobs) > 0 && !p.spare {
		p.spare = true
		go p.work()
	}
}

func (p *Pool) work() {
	p.mu.Lock()
	p.spare = false
	for len(p.jobs) > 0 {
		job := p.jobs[0]
		p.jobs[0], p.jobs = nil, p.jobs[1:]
		p.keepSpare()
		p.mu.Unlock()
		job()
		p.mu.Lock()
	}
	p.mu.Unlock()
}
