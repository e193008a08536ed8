package sse

import (
	"bytes"
	"net/http/httputil"
	"slices"

	"bunco/internal/server/limit"
)

// A chunk is one event in HTTP/1.1's chunked encoding, ready for a hijacked connection.
type chunk []byte

// text returns the event without the encoding.
func (c chunk) text() []byte { return c[bytes.IndexByte(c, '\n')+1 : len(c)-len("\r\n")] }

// A message is a chunk in a pooled buffer, which every subscriber of a feed is sent.
type message struct{ chunk, copied chunk }

// newMessage encodes an event in b, in place of what b held.
func newMessage(b *bytes.Buffer, event []byte) *message {
	b.Reset()
	_, _ = httputil.NewChunkedWriter(b).Write(event) // a buffer cannot fail
	return &message{chunk: b.Bytes()}
}

// retain returns a copy that outlives the buffer. Slow subscribers share it.
func (m *message) retain() chunk {
	if m.copied == nil {
		m.copied = slices.Clone(m.chunk)
	}
	return m.copied
}

// writeEvent gives each line of a view a data field, a blank one too. CR ends a
// line as it does for the browser, which would otherwise read a new field.
func writeEvent(b *bytes.Buffer, name string, view []byte) {
	b.WriteString("event: ")
	b.WriteString(name)
	for text := range bytes.SplitSeq(view, []byte("\n")) {
		for line := range bytes.SplitSeq(bytes.TrimSuffix(text, []byte("\r")), []byte("\r")) {
			b.WriteString("\ndata: ")
			b.Write(line)
		}
	}
	b.WriteString("\n\n")
}

// A capped is a buffer that takes at most some bytes.
type capped struct {
	buffer *bytes.Buffer
	most   int
}

func (c capped) Write(text []byte) (int, error) {
	if c.buffer.Len()+len(text) > c.most {
		return 0, limit.ErrLong
	}
	return c.buffer.Write(text)
}
