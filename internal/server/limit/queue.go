package limit

import (
	"context"
	"sync"
	"time"

	"bunco/internal/worker/lean"
)

// maxWaiting in one lane leaves room for every phone in a hall.
const maxWaiting = 2500

// lanes are a semaphore for each key that is in use.
type lanes[K comparable] struct {
	mu    sync.Mutex
	inUse map[K]*lane
}

type lane struct {
	slots chan struct{}
	users int
}

// enter waits for one of a key's slots. It returns nil if too many are waiting, or ctx ends first.
func (all *lanes[K]) enter(ctx context.Context, key K, slots, waiting int) (leave func()) {
	l, ahead := all.join(key, slots)
	if ahead < slots+waiting && acquire(ctx, l.slots) {
		return func() {
			<-l.slots
			all.part(key, l)
		}
	}
	all.part(key, l)
	return nil
}

func (all *lanes[K]) join(key K, slots int) (l *lane, ahead int) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.inUse == nil {
		all.inUse = map[K]*lane{}
	}
	if l = all.inUse[key]; l == nil {
		l = &lane{slots: make(chan struct{}, slots)}
		all.inUse[key] = l
	}
	l.users++
	return l, l.users - 1
}

func (all *lanes[K]) part(key K, l *lane) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if l.users--; l.users == 0 {
		delete(all.inUse, key)
	}
}

func acquire(ctx context.Context, slots chan<- struct{}) bool {
	select {
	case slots <- struct{}{}:
		return true
	default: // a context makes its channel only when it is asked for it
	}
	select {
	case slots <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

// A Queue runs work that takes much memory: two at once, and one for an address. So however
// much one address asks for, another waits for at most one piece of it.
type Queue struct {
	what      string // is being worked on, for a refusal
	timeout   time.Duration
	slots     chan struct{}
	addresses lanes[string]

	mu      sync.Mutex
	waiting int
	lean    lean.Switch
}

// NewQueue returns a queue in which work may wait up to the timeout.
func NewQueue(what string, timeout time.Duration) *Queue {
	return &Queue{what: what, timeout: timeout, slots: make(chan struct{}, 2)}
}

// Take runs work in its turn, and has its garbage collected promptly.
func (q *Queue) Take(ctx context.Context, from string, work func() error) error {
	leave, err := q.enter(ctx, from, nil)
	if err != nil {
		return err
	}
	defer leave()
	lean.Begin()
	defer lean.End()
	return work()
}

// enter waits for a turn. If ready is not nil, the address also waits for that, and holds up no other meanwhile.
func (q *Queue) enter(ctx context.Context, from string, ready func(context.Context, string) bool) (leave func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, q.timeout)
	defer cancel()
	q.countWaiting(1)
	defer q.countWaiting(-1)
	leaveLane := q.addresses.enter(ctx, from, 1, maxWaiting)
	if leaveLane == nil {
		return nil, errBusy(q.what)
	}
	if ready != nil && !ready(ctx, from) || !acquire(ctx, q.slots) {
		leaveLane()
		return nil, errBusy(q.what)
	}
	return sync.OnceFunc(func() {
		<-q.slots
		leaveLane()
	}), nil
}

// countWaiting has garbage collected sooner while there is a backlog, which makes it without a pause.
func (q *Queue) countWaiting(n int) {
	const backlog = 4
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting += n
	q.lean.Set(q.waiting >= backlog)
}
