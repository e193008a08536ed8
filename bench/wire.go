package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"slices"
	"strconv"
	"time"

	"bunco/test/testwait"
)

// waitTimeout is how long an answer or an event may take before it counts as missed.
var waitTimeout = testwait.Limit()

// A conn speaks just enough HTTP/1.1. The driver shares the machine with the
// server, and net/http's client would cost as much as what it measures.
type conn struct {
	tcp      net.Conn
	host     string
	in       *bufio.Reader
	out      []byte
	body     bytes.Buffer
	received int
}

// A reply's body is valid until its connection's next request.
type reply struct {
	status           int
	length           int64
	chunked, gzipped bool
	location, cookie string
	body             []byte
}

func (s *server) dial() (*conn, error) {
	tcp, err := new(net.Dialer).DialContext(s.ctx, "tcp", s.addr)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(s.ctx, func() { _ = tcp.Close() })
	c := &conn{tcp: tcp, host: s.addr}
	c.in = bufio.NewReaderSize(c, 16<<10)
	return c, nil
}

func (c *conn) Read(p []byte) (int, error) {
	n, err := c.tcp.Read(p)
	c.received += n
	return n, err
}

// bytesRead is how many bytes the answers read so far took on the wire.
func (c *conn) bytesRead() int { return c.received - c.in.Buffered() }

// send sends a request and reads the head of its answer. Each line of headers ends in CRLF.
func (c *conn) send(method, path, headers string, body []byte) (reply, error) {
	c.out = c.out[:0]
	for _, part := range [...]string{method, " ", path, " HTTP/1.1\r\nHost: ", c.host, "\r\n", headers} {
		c.out = append(c.out, part...)
	}
	if body != nil {
		c.out = append(strconv.AppendInt(append(c.out, "Content-Length: "...), int64(len(body)), 10), "\r\n"...)
	}
	c.out = append(append(c.out, "\r\n"...), body...)
	_ = c.tcp.SetDeadline(time.Now().Add(waitTimeout)) // if it is closed, the write will say so
	if _, err := c.tcp.Write(c.out); err != nil {
		return reply{}, err
	}
	line, err := c.in.ReadSlice('\n')
	r := reply{status: numberAfter(line, "HTTP/1.1 ")}
	for err == nil && len(line) > len("\r\n") {
		line, err = c.in.ReadSlice('\n')
		name, value, _ := bytes.Cut(bytes.TrimSpace(line), []byte(": "))
		switch string(name) { // as net/http spells them
		case "Content-Length":
			r.length = int64(numberAfter(value, ""))
		case "Transfer-Encoding":
			r.chunked = true
		case "Content-Encoding":
			r.gzipped = true // we accept no other
		case "Location":
			r.location = string(value)
		case "Set-Cookie":
			pair, _, _ := bytes.Cut(value, []byte(";"))
			r.cookie = string(pair)
		}
	}
	return r, err
}

func (c *conn) content(r reply) (io.Reader, error) {
	content := io.LimitReader(c.in, r.length)
	if r.chunked {
		content = httputil.NewChunkedReader(c.in)
	}
	if r.gzipped {
		return gzip.NewReader(content)
	}
	return content, nil
}

func (c *conn) readBody(r reply) ([]byte, error) {
	content, err := c.content(r)
	if err != nil {
		return nil, err
	}
	c.body.Reset()
	if _, err = c.body.ReadFrom(content); err == nil && r.chunked {
		_, err = c.in.Discard(len("\r\n")) // the empty trailer
	}
	return c.body.Bytes(), err
}

// do makes a request, for which any other status than want is an error.
func (c *conn) do(want int, method, path, headers string, body []byte) (reply, error) {
	r, err := c.send(method, path, headers, body)
	if err == nil {
		r.body, err = c.readBody(r)
	}
	if err != nil {
		return r, fmt.Errorf("%s %s: %w", method, path, err)
	}
	if r.status != want {
		return r, fmt.Errorf("%s %s: status %d: %.300s", method, path, r.status, r.body)
	}
	return r, nil
}

func (c *conn) get(path, headers string) (reply, error) {
	return c.do(http.StatusOK, http.MethodGet, path, headers, nil)
}

// A stream reads server-sent events.
type stream struct {
	*conn
	events io.Reader
	buffer []byte
	used   int // how much of the buffer next has returned
}

func (s *server) follow(path, headers string) (*stream, error) {
	c, err := s.dial()
	if err != nil {
		return nil, err
	}
	r, err := c.send(http.MethodGet, path, headers+"Accept: text/event-stream\r\n", nil)
	if err != nil {
		return nil, fmt.Errorf("following %s: %w", path, err)
	}
	if r.status != http.StatusOK {
		why, _ := c.readBody(r)
		return nil, fmt.Errorf("following %s: status %d: %.300s", path, r.status, why)
	}
	events, err := c.content(r)
	return &stream{conn: c, events: events}, err
}

// next returns the next event that is not a heartbeat. It is valid until the next call.
func (s *stream) next() ([]byte, error) {
	_ = s.tcp.SetReadDeadline(time.Now().Add(waitTimeout)) // if it is closed, the read will say so
	for {
		rest := s.buffer[s.used:]
		if end := bytes.Index(rest, []byte("\n\n")); end >= 0 {
			s.used += end + len("\n\n")
			if rest[0] == ':' || bytes.HasPrefix(rest, []byte("event: alive")) {
				continue
			}
			return rest[:end], nil
		}
		s.buffer, s.used = slices.Grow(append(s.buffer[:0], rest...), 2<<10), 0
		n, err := s.events.Read(s.buffer[len(s.buffer):cap(s.buffer)])
		s.buffer = s.buffer[:len(s.buffer)+n]
		if n == 0 && err != nil {
			return nil, fmt.Errorf("waiting for an event: %w", err)
		}
	}
}

// numberAfter returns the number that follows the first mark, or -1.
func numberAfter(text []byte, mark string) int {
	_, rest, _ := bytes.Cut(text, []byte(mark))
	n := -1
	for _, c := range rest {
		if c < '0' || c > '9' {
			break
		}
		n = max(n, 0)*10 + int(c-'0')
	}
	return n
}

// textAfter returns what lies between the first mark and the next quotation mark.
func textAfter(text []byte, mark string) []byte {
	_, rest, _ := bytes.Cut(text, []byte(mark))
	found, _, _ := bytes.Cut(rest, []byte(`"`))
	return found
}

// inParallel runs n jobs at once. It returns at the first error, since stopping the
// server ends the rest.
func inParallel(n int, job func(i int) error) error {
	results := make(chan error, n)
	for i := range n {
		go func() { results <- job(i) }()
	}
	for range n {
		if err := <-results; err != nil {
			return err
		}
	}
	return nil
}
