package batch_test

import (
	"slices"
	"sync"
	"testing"

	"bunco/internal/worker/batch"
)

func TestEveryJobIsTakenOnceByOneWorkerAtATime(t *testing.T) {
	const adders, each = 20, 200
	var q batch.Queue[int]
	var taken []int // with no lock: the race detector would see two workers
	var all sync.WaitGroup
	for adder := range adders {
		all.Go(func() {
			for n := range each {
				q.Add(adder*each+n, func() bool {
					all.Go(func() {
						for jobs := q.Next(); len(jobs) > 0; jobs = q.Next() {
							taken = append(taken, jobs...)
						}
					})
					return true
				})
			}
		})
	}
	all.Wait()
	if slices.Sort(taken); len(taken) != adders*each || len(slices.Compact(taken)) != adders*each {
		t.Errorf("%d jobs were taken, of %d", len(taken), adders*each)
	}
	if q.Add(1, func() bool { return false }) || q.Len() != 0 {
		t.Error("a job was queued with no worker for it")
	}
}
