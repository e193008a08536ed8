package sse

import (
	"bytes"
	"strconv"
)

// A message is framed as one HTTP/1.1 chunk, so that any number of readers can be sent the same bytes.
type message []byte

// text is the event without its framing.
func (e message) text() []byte { return e[bytes.IndexByte(e, '\n')+1 : len(e)-len("\r\n")] }

// frame makes an event of what write adds to an empty buffer, and is good for as long as that.
func frame(b *bytes.Buffer, write func()) message {
	const roomForSize = "0000000000000000\r\n"
	b.WriteString(roomForSize)
	write()
	size := strconv.FormatInt(int64(b.Len()-len(roomForSize)), 16)
	b.WriteString("\r\n")
	e := b.Bytes()[len(roomForSize)-len("\r\n")-len(size):]
	copy(e, size)
	return e
}

// viewEvent makes an event of a view. Each line gets a data field, a blank one too,
// and CR ends a line as it does for the browser, which would otherwise read a new field.
func viewEvent(b *bytes.Buffer, name string, view []byte) message {
	return frame(b, func() {
		b.WriteString("event: ")
		b.WriteString(name)
		for text := range bytes.SplitSeq(view, []byte("\n")) {
			for line := range bytes.SplitSeq(bytes.TrimSuffix(text, []byte("\r")), []byte("\r")) {
				b.WriteString("\ndata: ")
				b.Write(line)
			}
		}
		b.WriteString("\n\n")
	})
}
