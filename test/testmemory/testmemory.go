// Package testmemory holds some work to a cap on memory.
package testmemory

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

// Cap is the most that any one input may add to a server.
const Cap = 150 << 20

// Within fails a test if the heap and stacks grow by more than some bytes during work. It counts the whole
// process, garbage too, so no other test may run meanwhile. The race detector's own memory is not counted.
func Within(t *testing.T, most int, work func()) {
	t.Helper()
	runtime.GC()
	before, done, peak := inUse(), make(chan struct{}), make(chan uint64, 1)
	go func() {
		ticker, highest := time.NewTicker(time.Millisecond), before
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				highest = max(highest, inUse())
			case <-done:
				peak <- max(highest, inUse())
				return
			}
		}
	}()
	func() {
		defer close(done)
		work()
	}()
	added := float64(<-peak - before)
	t.Logf("it added %.0f MB", added/(1<<20))
	if added > float64(most) {
		t.Errorf("that is more than %d MB", most>>20)
	}
}

func inUse() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() + samples[1].Value.Uint64()
}
