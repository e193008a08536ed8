package main

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"strings"
)

// references finds what a file makes a browser fetch, by the file's ending. A page has none.
var references = map[string]*regexp.Regexp{
	"":     regexp.MustCompile(`(?:src|href)="(/static/[^"#]+)`),
	".css": regexp.MustCompile(`url\(["']?([^"'():#]+)["')#]`),
	".js":  regexp.MustCompile(`(?m)(?:^|;)\s*import\b[^"';]*["']([^"']+)["']`),
}

// A download is the bytes of a first visit, headers and all.
type download struct {
	link, html, firstEvent int
	files                  map[string]int // by address
}

func (b *bench) page(ctx context.Context) ([]row, error) {
	d, err := b.firstVisit(ctx)
	if err != nil {
		return nil, err
	}
	files := 0
	for _, size := range d.files {
		files += size
	}
	total := d.link + d.html + files + d.firstEvent
	kB := func(bytes int) float64 { return float64(bytes) / 1e3 }
	return []row{{
		fmt.Sprintf("a player's first page load, among %d people", 4*b.hallTables),
		fmt.Sprintf("%.1f KB: link %.1f, page %.1f, %d files %.1f, first event %.1f", kB(total), kB(d.link), kB(d.html), len(d.files), kB(files), kB(d.firstEvent)),
		"under 100 KB", total < 100e3,
	}}, nil
}

// firstVisit opens a player's link with nothing cached, in the middle of a race,
// at a table that has rolled enough to fill its list of latest rolls.
func (b *bench) firstVisit(ctx context.Context) (download, error) {
	d := download{files: map[string]int{}}
	s, err := b.serveEmpty(ctx)
	if err != nil {
		return d, err
	}
	defer s.stop()
	c, err := s.dial()
	if err != nil {
		return d, err
	}
	e, err := startEvent(c, b.hallTables, raceRules)
	if err != nil {
		return d, err
	}
	at := e.tables[len(e.tables)-1]
	t, err := joinTable(s, e, at)
	for i := 0; i < 20 && err == nil; i++ {
		err = t.roll(false)
	}
	if err != nil {
		return d, err
	}
	p, err := openLink(s, e, e.tokens[at.Seats[0]])
	if err != nil {
		return d, err
	}
	d.link = p.bytesRead()
	if d.html, err = d.fetch(p, p.page); err != nil {
		return d, err
	}
	views, err := s.follow(p.page, p.headers)
	if err != nil {
		return d, err
	}
	_, err = views.next()
	d.firstEvent = views.bytesRead()
	return d, err
}

// fetch returns the size of one answer, and adds whatever that loads to the files.
func (d *download) fetch(p *phone, address string) (int, error) {
	before := p.bytesRead()
	r, err := p.get(address, p.headers)
	size, finder := p.bytesRead()-before, references[path.Ext(address)]
	if err != nil || finder == nil {
		return size, err
	}
	for _, found := range finder.FindAllStringSubmatch(string(r.body), -1) {
		file := found[1]
		if !strings.HasPrefix(file, "/") {
			file = path.Join(path.Dir(address), file)
		}
		if _, fetched := d.files[file]; fetched {
			continue
		}
		d.files[file] = 0 // scripts may import each other
		if d.files[file], err = d.fetch(p, file); err != nil {
			return 0, err
		}
	}
	return size, nil
}
