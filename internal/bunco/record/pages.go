package record

import "slices"

// pageSize keeps a whole record from having to be in one piece.
const pageSize = 16 << 10

// Pages are entries as JSON Lines, in pieces that each end with a line.
type Pages struct {
	full      []string
	last      []byte
	entries   int
	fullBytes int
}

// Add puts more entries at the end.
func (p *Pages) Add(entries ...Entry) (err error) {
	for _, e := range entries {
		if len(p.last) >= pageSize {
			p.fullBytes += len(p.last)
			p.full, p.last = append(p.full, string(p.last)), p.last[:0]
		}
		if p.last, err = Append(p.last, e); err != nil {
			return err
		}
		p.entries++
	}
	return nil
}

// Entries counts the entries.
func (p *Pages) Entries() int { return p.entries }

// Bytes is the size of all the pages.
func (p *Pages) Bytes() int { return p.fullBytes + len(p.last) }

// Len counts the pages. With no entries there is one, which is empty.
func (p *Pages) Len() int { return len(p.full) + 1 }

// All returns the pages.
func (p *Pages) All() []string { return append(slices.Clip(p.full), string(p.last)) }
