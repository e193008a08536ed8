package live

import (
	"context"
	"hash/maphash"
	"sync/atomic"

	"bunco/internal/event/access"
	"bunco/internal/store"
)

// mostKeysRead is how many of an event's stored keys are worth reading while its writer waits.
const mostKeysRead = 50_000

// usedKeys is a Bloom filter of every event's idempotency keys. Nearly every key is new, and the
// filter says so without a query. Past a few million keys it only saves fewer queries.
type usedKeys struct {
	seed  maphash.Seed
	words []atomic.Uint64
}

func newUsedKeys() *usedKeys { return &usedKeys{maphash.MakeSeed(), make([]atomic.Uint64, 1<<18)} }

// add reports whether the key may have been added before.
func (u *usedKeys) add(id access.EventID, identity, key string) bool {
	h := maphash.Comparable(u.seed, [...]string{string(id), identity, key})
	bits := uint64(1)<<(h&63) | 1<<(h>>6&63) | 1<<(h>>12&63)
	return u.words[h>>18%uint64(len(u.words))].Or(bits)&bits == bits
}

// mayHaveReceipt notes a key, and reports false only if the store has no receipt for it.
func (t *tx) mayHaveReceipt(key store.ReceiptKey) bool {
	if t.store.Shared() {
		return true // another server may have saved it
	}
	used, d := t.usedKeys(), t.data
	if !d.keysRead {
		read := 0
		err := t.store.ReceiptKeys(context.Background(), t.ID, mostKeysRead, func(identity, key string) {
			used.add(t.ID, identity, key)
			read++
		})
		d.keysRead, d.keysKnown = true, err == nil && read < mostKeysRead
	}
	return used.add(t.ID, key.Identity.Key(), key.Key) || !d.keysKnown
}
