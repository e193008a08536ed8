package record

import (
	"bytes"
	"compress/flate"
	"io"
	"slices"
	"strings"
)

const (
	// pageSize keeps a whole record from having to be in one piece.
	pageSize = 16 << 10
	// plainPages is more than play adds at once. Those after, as from an event's file, are kept compressed.
	plainPages = 256
)

// A Page is some whole lines.
type Page struct {
	text   string
	packed bool
}

// String returns the lines.
func (p Page) String() string {
	if !p.packed {
		return p.text
	}
	var lines strings.Builder
	_, _ = io.Copy(&lines, flate.NewReader(strings.NewReader(p.text))) // pack wrote it
	return lines.String()
}

// Packed reports whether the page takes less memory than its lines would.
func (p Page) Packed() bool { return p.packed }

// Pages are entries as JSON Lines, in pieces that each end with a line.
type Pages struct {
	full      []Page
	last      []byte
	entries   int
	fullBytes int
	packer    *flate.Writer
}

// Add puts more entries at the end.
func (p *Pages) Add(entries ...Entry) (err error) {
	for _, e := range entries {
		if len(p.last) >= pageSize {
			p.fullBytes += len(p.last)
			p.full, p.last = append(p.full, p.pack()), p.last[:0]
		}
		if p.last, err = Append(p.last, e); err != nil {
			return err
		}
		p.entries++
	}
	return nil
}

func (p *Pages) pack() Page {
	if len(p.full) < plainPages {
		return Page{text: string(p.last)}
	}
	// Neither the level nor writing to a buffer can fail.
	if p.packer == nil {
		p.packer, _ = flate.NewWriter(nil, flate.BestSpeed)
	}
	var packed bytes.Buffer
	p.packer.Reset(&packed)
	_, _ = p.packer.Write(p.last)
	_ = p.packer.Close()
	return Page{packed.String(), true}
}

// Entries counts the entries.
func (p *Pages) Entries() int { return p.entries }

// Bytes is the size of all the pages.
func (p *Pages) Bytes() int { return p.fullBytes + len(p.last) }

// Len counts the pages. With no entries there is one, which is empty.
func (p *Pages) Len() int { return len(p.full) + 1 }

// All returns the pages.
func (p *Pages) All() []Page { return append(slices.Clip(p.full), Page{text: string(p.last)}) }

// String returns all the lines.
func (p *Pages) String() string {
	var lines strings.Builder
	for _, page := range p.All() {
		lines.WriteString(page.String())
	}
	return lines.String()
}
