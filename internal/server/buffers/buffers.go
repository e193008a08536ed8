// Package buffers is a shared pool of buffers. A hall has thousands of pages, of which few
// are being written at any moment, and less garbage means fewer slow rolls.
package buffers

import (
	"bytes"
	"sync"
)

var pool = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Borrow returns an empty buffer.
func Borrow() *bytes.Buffer {
	b, _ := pool.Get().(*bytes.Buffer)
	b.Reset()
	return b
}

// Return takes a buffer back. Nothing may use its bytes afterwards.
func Return(b *bytes.Buffer) {
	const largest = 256 << 10 // or a short answer that is never read could hold a long one's memory
	if b.Cap() <= largest {
		pool.Put(b)
	}
}
