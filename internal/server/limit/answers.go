package limit

import (
	"net/http"
	"slices"
	"time"
)

// A long answer must be taken at no less than a Piece in each pieceTime, which any real connection can.
const (
	Piece     = 32 << 10
	pieceTime = 2 * time.Minute
)

// A PacedWriter gives up on a client that stops reading, which would otherwise
// keep a long answer in memory for good.
type PacedWriter struct {
	w    http.ResponseWriter
	long bool
}

// Paced is for writing an answer whole, or a Piece at a time.
func Paced(w http.ResponseWriter) *PacedWriter { return &PacedWriter{w: w} }

func (p *PacedWriter) Write(text []byte) (written int, err error) {
	if p.long = p.long || len(text) >= Piece; !p.long {
		return p.w.Write(text) // a roll's answer should not pay for a timer
	}
	for piece := range slices.Chunk(text, Piece) {
		_ = http.NewResponseController(p.w).SetWriteDeadline(time.Now().Add(pieceTime)) // not every writer has one
		n, err := p.w.Write(piece)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}
