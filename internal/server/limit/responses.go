package limit

import (
	"net/http"
	"slices"
	"time"
)

// A client must read each ChunkSize of a long response within chunkTimeout, which any real connection can.
const (
	ChunkSize    = 32 << 10
	chunkTimeout = 2 * time.Minute
)

// A PacedWriter gives up on a client that stops reading, which would otherwise
// keep a long response in memory for ever.
type PacedWriter struct {
	w    http.ResponseWriter
	long bool
}

// Paced wraps w. Write the response in one call, or ChunkSize bytes at a time.
func Paced(w http.ResponseWriter) *PacedWriter { return &PacedWriter{w: w} }

func (p *PacedWriter) Write(text []byte) (written int, err error) {
	p.long = p.long || len(text) >= ChunkSize
	if !p.long {
		return p.w.Write(text) // a short response, such as a roll's, is not worth a timer
	}
	for chunk := range slices.Chunk(text, ChunkSize) {
		_ = http.NewResponseController(p.w).SetWriteDeadline(time.Now().Add(chunkTimeout)) // not every writer has one
		n, err := p.w.Write(chunk)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}
