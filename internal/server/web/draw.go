package web

import (
	"runtime"
	"sync"
	"time"

	"bunco/internal/worker/panics"
)

// Templates nest deeply. If each of a hall's thousands of connections drew its
// own page, each would keep a stack to match, so a few goroutines draw them all.

type drawing struct {
	do   func() error
	done chan error
}

var drawings = sync.OnceValue(func() chan<- drawing {
	queue := make(chan drawing)
	for range 4 * runtime.GOMAXPROCS(0) {
		go func() {
			for d := range queue {
				d.done <- d.run()
			}
		}()
	}
	return queue
})

// draw runs do on one of those goroutines, unless they all stay busy: one
// event's huge pages must not hold up another's rolls for long.
func draw(do func() error) error {
	d := drawing{do, make(chan error, 1)}
	select {
	case drawings() <- d:
	default: // most need no timer
		select {
		case drawings() <- d:
		case <-time.After(200 * time.Millisecond):
			return d.run()
		}
	}
	return <-d.done
}

func (d drawing) run() (err error) {
	defer panics.Contain(&err)
	return d.do()
}
