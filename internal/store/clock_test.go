package store

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestTheClockFollowsTheDatabasesButNotItsDelays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c dbClock
		for _, step := range []struct{ ahead, delay, want time.Duration }{
			{0, 3 * time.Second, 0},
			{time.Minute, 0, time.Minute},
			{time.Minute, 9 * time.Second, time.Minute},
			{-time.Hour, time.Second, time.Second - time.Hour},
		} {
			err := c.adjust(time.Now(), func(into ...any) error {
				time.Sleep(step.delay)
				theirs, _ := into[0].(*time.Time)
				*theirs = time.Now().Add(step.ahead)
				time.Sleep(step.delay)
				return nil
			})
			if got := time.Until(c.Now()); err != nil || got != step.want {
				t.Errorf("%+v: it is ahead by %v (%v)", step, got, err)
			}
		}
	})
}
