package store

import (
	"sync/atomic"
	"time"
)

// A commonClock is this computer's clock, set by the database's. If servers
// disagreed, each would take the others' entries for a clock put back or forward.
type commonClock struct{ ahead atomic.Int64 }

const clockQuery = `SELECT clock_timestamp()`

func (c *commonClock) Now() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())) }

// read takes the answer to clockQuery, which was true at some moment since it was
// asked. The clock moves as little as it takes to agree, so a slow answer does no harm.
func (c *commonClock) read(asked time.Time, scan func(...any) error) error {
	var theirs time.Time
	if err := scan(&theirs); err != nil {
		return err
	}
	least, most := time.Until(theirs), theirs.Sub(asked)
	c.ahead.Store(int64(min(max(time.Duration(c.ahead.Load()), least), most)))
	return nil
}
