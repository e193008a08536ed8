package handle

import (
	"context"
	"io"
	"runtime"
	"sync"
	"time"

	"github.com/a-h/templ"

	"bunco/internal/worker/panics"
)

// Templates nest deeply. If each of a hall's thousands of connections rendered its
// own page, each would keep a stack to match, so a pool of goroutines renders them all.

type renderJob struct {
	html      io.Writer
	component templ.Component
	done      chan error
}

var renderQueue = sync.OnceValue(func() chan<- renderJob {
	queue := make(chan renderJob)
	for range 4 * runtime.GOMAXPROCS(0) {
		go func() {
			for job := range queue {
				job.done <- job.run()
			}
		}()
	}
	return queue
})

// Render writes a component on one of the pool's goroutines. If they all stay busy
// it uses the caller's, so that one event's huge pages cannot hold up another's rolls.
func Render(html io.Writer, c templ.Component) error {
	job := renderJob{html, c, make(chan error, 1)}
	select {
	case renderQueue() <- job:
	default: // a timer is made only when no goroutine is free
		select {
		case renderQueue() <- job:
		case <-time.After(200 * time.Millisecond):
			return job.run()
		}
	}
	return <-job.done
}

func (job renderJob) run() (err error) {
	defer panics.Contain(&err)
	return job.component.Render(context.Background(), job.html)
}
