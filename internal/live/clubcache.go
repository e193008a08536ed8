package live

import (
	"hash/maphash"
	"sync"

	"bunco/internal/club"
	"bunco/internal/store"
)

// mostCachedRows bounds the memory that clubs take, counted in people, entries and nights' rows.
const mostCachedRows = 100_000

// A clubCache keeps clubs as they were last read, and has this server's writes to one club wait for each other.
type clubCache struct {
	mu     sync.Mutex
	states map[club.ID]cachedClub
	rows   int

	writers [64]sync.Mutex
}

type cachedClub struct {
	stamp store.Stamp
	state *club.State
	rows  int
}

var writersSeed = maphash.MakeSeed()

func (c *clubCache) lock(id club.ID) (unlock func()) {
	writer := &c.writers[maphash.Comparable(writersSeed, id)%uint64(len(c.writers))]
	writer.Lock()
	return writer.Unlock
}

func (c *clubCache) get(id club.ID, stamp store.Stamp) *club.State {
	c.mu.Lock()
	defer c.mu.Unlock()
	if cached := c.states[id]; cached.stamp == stamp {
		return cached.state
	}
	return nil
}

// put makes room by forgetting other clubs, in no order.
func (c *clubCache) put(stamp store.Stamp, state *club.State) {
	rows := len(state.People) + len(state.Entries)
	for _, n := range state.Nights {
		if rows += 1 + len(n.Scores); state.Events[n.ID] != nil {
			rows += len(state.Events[n.ID].Rows)
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.forget(state.ID)
	for id := range c.states {
		if c.rows+rows <= mostCachedRows {
			break
		}
		c.forget(id)
	}
	if c.states == nil {
		c.states = map[club.ID]cachedClub{}
	}
	c.states[state.ID], c.rows = cachedClub{stamp, state, rows}, c.rows+rows
}

func (c *clubCache) drop(id club.ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.forget(id)
}

func (c *clubCache) forget(id club.ID) {
	c.rows -= c.states[id].rows
	delete(c.states, id)
}
