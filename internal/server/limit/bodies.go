package limit

import (
	"errors"
	"io"
	"net/http"
	"os"
	"sync"

	"bunco/internal/refusal"
	"bunco/internal/worker/lean"
)

// SmallBody is the most that a request can send without waiting for a turn, so that
// play goes on however many uploads there are.
const SmallBody = 64 << 10

const (
	// uncounted is more than any roll or sheet has.
	uncounted = 4 << 10
	// forSmall is the room that small bodies have when large ones have taken all of theirs.
	forSmall = 16 << 20
	// perRequest stands for a handler's own memory on HTTP/2, where the limit on connections does not bound it.
	perRequest = 8 << 10
)

// Bodies counts the bytes of the requests that are in progress.
type Bodies struct {
	Server, Address int
	Queue           *Queue // for large ones that have arrived, since decoding takes several times their size

	mu        sync.Mutex
	held      int
	addresses counter[string]
	lean      lean.Switch
}

// Receive returns a request's body, of up to some size. Call done once the request is answered.
func (b *Bodies) Receive(w http.ResponseWriter, r *http.Request, most int64) (body []byte, done func(), err error) {
	if r.ContentLength > most {
		return nil, nil, errTooLarge(most)
	}
	// Bytes count as they arrive, so a large Content-Length alone reserves nothing.
	counted := &countingReader{ReadCloser: r.Body, bodies: b, request: r}
	if r.ProtoMajor > 1 {
		err = counted.reserve(perRequest)
	}
	if err == nil {
		body, err = io.ReadAll(http.MaxBytesReader(w, counted, most))
	}
	if err != nil {
		counted.release()
		return nil, nil, Unread(err)
	}
	if len(body) <= SmallBody {
		return body, counted.release, nil
	}
	leave, err := b.Queue.enter(r.Context(), Address(r), nil)
	if err != nil {
		counted.release()
		return nil, nil, err
	}
	r.Body = upload{r.Body, leave}
	return body, func() {
		leave()
		counted.release()
	}, nil
}

// An upload is a large body that is having its turn.
type upload struct {
	io.ReadCloser
	leave func()
}

// endUpload gives up a request's turn before its answer is sent, which the client could make slow.
func endUpload(r *http.Request) {
	if u, large := r.Body.(upload); large {
		u.leave()
	}
}

func (b *Bodies) reserve(from string, n, beyond int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if n > 0 && (b.held+n > b.Server+beyond || b.addresses[from]+n > b.Address+beyond/2) {
		return false
	}
	b.held += n
	b.addresses.add(from, n)
	b.lean.Set(b.held > leanPast)
	return true
}

type countingReader struct {
	io.ReadCloser
	bodies     *Bodies
	request    *http.Request
	read, held int
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.ReadCloser.Read(p)
	if c.read += n; c.read > max(uncounted, c.held) {
		if err := c.reserve(c.read); err != nil {
			return 0, err
		}
	}
	return n, err
}

func (c *countingReader) reserve(total int) error {
	beyond := forSmall
	if max(int64(total), c.request.ContentLength) > SmallBody {
		beyond = 0
	}
	if !c.bodies.reserve(Address(c.request), total-c.held, beyond) {
		return errBusy("uploads")
	}
	c.held = total
	return nil
}

func (c *countingReader) release() {
	if c.held > 0 {
		_ = c.reserve(0) // giving back cannot fail
	}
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
