package pool

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestJobsThatBlockHoldUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p Pool
		var done atomic.Int32
		release := make(chan struct{})
		for range 100 {
			p.Go(func() { <-release; done.Add(1) })
			p.Go(func() { done.Add(1) })
		}
		if time.Sleep(101 * stuckAfter); done.Load() != 100 {
			t.Errorf("%d jobs are done while 100 block", done.Load())
		}
		close(release)
		if synctest.Wait(); done.Load() != 200 {
			t.Errorf("%d jobs are done, of 200", done.Load())
		}
	})
}

func TestAJobMayQueueAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p Pool
		var ran atomic.Bool
		p.Go(func() { p.Go(func() { ran.Store(true) }) })
		if synctest.Wait(); !ran.Load() {
			t.Error("the second job did not run")
		}
	})
}
