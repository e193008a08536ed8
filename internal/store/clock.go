package store

import (
	"sync/atomic"
	"time"
)

// A dbClock is the local clock, offset to agree with the database's. If servers
// disagreed, each would mistake the others' entries for a jump in its own clock.
type dbClock struct{ offset atomic.Int64 }

const clockQuery = `SELECT clock_timestamp()`

func (c *dbClock) Now() time.Time { return time.Now().Add(time.Duration(c.offset.Load())) }

// adjust scans the result of clockQuery, which was the time at some moment after
// asked. The offset changes as little as it must, so a slow query does no harm.
func (c *dbClock) adjust(asked time.Time, scan func(...any) error) error {
	var dbTime time.Time
	if err := scan(&dbTime); err != nil {
		return err
	}
	least, most := time.Until(dbTime), dbTime.Sub(asked)
	c.offset.Store(int64(min(max(time.Duration(c.offset.Load()), least), most)))
	return nil
}
