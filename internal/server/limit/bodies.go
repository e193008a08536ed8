package limit

import (
	"errors"
	"io"
	"net/http"
	"os"
	"sync"

	"bunco/internal/refusal"
)

// SmallBody is the most that a request can send without being counted, so that
// play goes on however many uploads there are.
const SmallBody = 64 << 10

// Bodies counts the bytes of the large requests that are in progress.
type Bodies struct {
	Server, Address int

	mu        sync.Mutex
	held      int
	addresses counter[string]
}

// Admit lets a request's body be read, up to a size. Call done once the request
// is answered, and pass any error from reading to Unread.
func (b *Bodies) Admit(w http.ResponseWriter, r *http.Request, limit int64) (done func(), err error) {
	switch {
	case r.ContentLength > limit:
		return nil, errTooLarge(limit)
	case r.ContentLength >= 0 && r.ContentLength <= SmallBody:
		return func() {}, nil
	}
	// Bytes count as they arrive, so a large Content-Length alone reserves nothing.
	body := &countingReader{ReadCloser: r.Body, bodies: b, from: Address(r)}
	r.Body = http.MaxBytesReader(w, body, limit)
	return func() { b.reserve(body.from, -body.held) }, nil
}

func (b *Bodies) reserve(from string, n int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.held+n > b.Server || b.addresses[from]+n > b.Address {
		return false
	}
	b.held += n
	b.addresses.add(from, n)
	return true
}

type countingReader struct {
	io.ReadCloser
	bodies     *Bodies
	from       string
	read, held int
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.ReadCloser.Read(p)
	c.read += n
	if c.read > SmallBody {
		if !c.bodies.reserve(c.from, c.read-c.held) {
			return 0, errBusy("uploads")
		}
		c.held = c.read
	}
	return n, err
}

// Unread says why a body could not be read.
func Unread(err error) error {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return errTooLarge(tooLarge.Limit)
	}
	switch {
	case refusal.TooSoon.Is(err):
		return refusal.From(err)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return refusal.Unreadable.Say("That took too long to arrive. Please try again.")
	}
	return refusal.Unreadable.Say("That request was cut short, or could not be read.")
}

func errTooLarge(limit int64) error {
	size, unit := limit>>10, "KB"
	if limit >= 1<<20 {
		size, unit = limit>>20, "MB"
	}
	return refusal.TooLarge.Say("That is too much to send at once. The most is %d %s.", size, unit)
}
