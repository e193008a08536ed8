package limit

import (
	"container/list"
	"context"
	"sync"
	"time"

	"bunco/internal/worker/lean"
)

const (
	// stalledAfter is how long a client may read nothing while others wait for the memory that it holds.
	stalledAfter = 5 * time.Second
	lookEvery    = 20 * time.Millisecond
	// leanPast is how many bytes in hand make it worth collecting garbage sooner.
	leanPast = 8 << 20
)

// Unsent counts the memory of answers that their clients have not taken yet.
type Unsent struct {
	Server, Address int // past these, a long answer waits before it is made
	Most            int // past this, clients are cut off: first the one that has not read for longest

	mu        sync.Mutex
	bytes     int
	addresses counter[string]
	holds     list.List // by when each was last read
	shares    map[*byte]*share
	lean      lean.Switch
}

// A share is some memory, counted once however many clients wait for it.
type share struct {
	key          *byte
	from         string
	bytes, holds int
}

// A Hold is one client's claim on some memory.
type Hold struct {
	unsent *Unsent
	share  *share
	cut    func()
	read   time.Time
	place  *list.Element // nil once it is released or cut off
}

// Hold counts content, which is not empty, until Release. To take the memory back it
// calls cut, which must make the write fail, and must neither block nor use u.
func (u *Unsent) Hold(from string, content []byte, cut func()) *Hold {
	return u.hold(&share{key: &content[0], from: from, bytes: cap(content)}, cut)
}

func (u *Unsent) hold(s *share, cut func()) *Hold {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.shares == nil {
		u.shares = map[*byte]*share{}
	}
	if known := u.shares[s.key]; known != nil {
		s = known
	} else {
		for u.bytes+s.bytes > u.Most && u.holds.Len() > 0 {
			holdIn(u.holds.Front()).cutOff()
		}
		u.shares[s.key] = s
		u.count(s.from, s.bytes)
	}
	s.holds++
	h := &Hold{unsent: u, share: s, cut: cut, read: time.Now()}
	h.place = u.holds.PushBack(h)
	return h
}

func holdIn(place *list.Element) *Hold {
	h, _ := place.Value.(*Hold)
	return h
}

func (u *Unsent) count(from string, n int) {
	u.bytes += n
	u.addresses.add(from, n)
	u.lean.Set(u.bytes > leanPast)
}

// Release may be called twice, or on nil.
func (h *Hold) Release() {
	if h != nil {
		h.unsent.mu.Lock()
		defer h.unsent.mu.Unlock()
		h.drop()
	}
}

func (h *Hold) cutOff() {
	h.cut()
	h.drop()
}

func (h *Hold) drop() {
	if h.place == nil {
		return
	}
	u, s := h.unsent, h.share
	u.holds.Remove(h.place)
	if s.holds--; s.holds == 0 {
		delete(u.shares, s.key)
		u.count(s.from, -s.bytes)
	}
	h.place, h.share = nil, nil
}

// progress notes that the client has read some more, and reports whether it may go on.
func (h *Hold) progress() bool {
	h.unsent.mu.Lock()
	defer h.unsent.mu.Unlock()
	if h.place != nil {
		h.read = time.Now()
		h.unsent.holds.MoveToBack(h.place)
	}
	return h.place != nil
}

// awaitRoom reports whether there came to be room for one more answer to an address.
func (u *Unsent) awaitRoom(ctx context.Context, from string) bool {
	for !u.makeRoom(from) {
		select {
		case <-time.After(lookEvery):
		case <-ctx.Done():
			return false
		}
	}
	return true
}

// makeRoom cuts off stalled clients, but only those that are in the way.
func (u *Unsent) makeRoom(from string) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	for place := u.holds.Front(); u.bytes >= u.Server || u.addresses[from] >= u.Address; {
		if place == nil || time.Since(holdIn(place).read) < stalledAfter {
			return false
		}
		h := holdIn(place)
		if place = place.Next(); u.bytes >= u.Server || h.share.from == from {
			h.cutOff()
		}
	}
	return true
}
