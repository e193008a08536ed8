package lean

import (
	"context"
	"runtime"
	"runtime/metrics"
	"time"
)

// Guard runs work whose memory cannot be known beforehand, and ends its context if what is in
// use grows by more than some bytes. It reports whether it did. Anything else that the program
// takes meanwhile counts too.
func Guard(ctx context.Context, most uint64, work func(context.Context)) (outgrew bool) {
	Begin()
	defer End()
	runtime.GC()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	ceiling, verdict := liveHeap()+most, make(chan bool, 1)
	go func() {
		defer cancel()
		for liveHeap() <= ceiling {
			select {
			case <-time.After(10 * time.Millisecond):
			case <-ctx.Done():
				verdict <- false
				return
			}
		}
		verdict <- true
	}()
	work(ctx)
	cancel()
	return <-verdict
}

// liveHeap is as of the latest collection.
func liveHeap() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
