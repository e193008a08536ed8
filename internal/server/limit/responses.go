package limit

import (
	"bytes"
	"compress/flate"
	"errors"
	"io"
	"net/http"
	"os"
	"slices"
	"time"
)

// A client must read each ChunkSize of a long response within chunkTimeout, which any real connection can.
const (
	ChunkSize    = 32 << 10
	chunkTimeout = 2 * time.Minute
)

// A pacedWriter gives up on a client that stops reading, or whose hold is cut off.
type pacedWriter struct {
	w    http.ResponseWriter
	hold *Hold
}

// pace counts some memory against a client until its hold is released.
func (u *Unsent) pace(w http.ResponseWriter, from string, size int) pacedWriter {
	p := pacedWriter{w: w}
	p.hold = u.hold(&share{key: new(byte), from: from, bytes: size}, func() { p.allow(-time.Second) })
	return p
}

func (p pacedWriter) allow(d time.Duration) {
	_ = http.NewResponseController(p.w).SetWriteDeadline(time.Now().Add(d)) // not every writer has one
}

func (p pacedWriter) Write(text []byte) (written int, err error) {
	for chunk := range slices.Chunk(text, ChunkSize) {
		// In this order, the new deadline cannot hide a cut.
		if p.allow(chunkTimeout); !p.hold.progress() {
			p.allow(-time.Second)
			return written, os.ErrDeadlineExceeded
		}
		n, err := p.w.Write(chunk)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

// shortAnswer is the most that is made without waiting for a turn. A player's pages are far shorter.
const shortAnswer = 128 << 10

// ErrLong stops an answer that has outgrown its room.
var ErrLong = errors.New("the answer is too long")

// A spool keeps an answer until it is sent. It compresses a long one, since ten thousand
// scorecards come to hundreds of times what is in them.
type spool struct {
	plain  *bytes.Buffer
	packed bytes.Buffer // all of it, once it has outgrown plain
	packer *flate.Writer

	size, most int
}

func (s *spool) Write(text []byte) (int, error) {
	switch s.size += len(text); {
	case s.size > s.most:
		return 0, ErrLong
	case s.size <= shortAnswer:
		return s.plain.Write(text)
	case s.packer == nil:
		s.packer, _ = flate.NewWriter(&s.packed, flate.BestSpeed) // only the level could be wrong
		_, _ = s.plain.WriteTo(s.packer)                          // a buffer cannot fail
	}
	return s.packer.Write(text)
}

// finish returns the answer, and the memory that it holds.
func (s *spool) finish() (content io.Reader, memory int) {
	if s.packer == nil {
		return s.plain, s.plain.Cap()
	}
	_ = s.packer.Close() // a buffer cannot fail
	s.packer = nil
	const forUnpacking = 80 << 10
	return flate.NewReader(&s.packed), s.plain.Cap() + s.packed.Cap() + forUnpacking
}
