package page

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/qrcode"
	"bunco/internal/text/names"
)

// pips returns a die's spots as an SVG path of round dots, on a face 100 wide.
func pips(face dice.Face) string {
	const (
		middle   = "M50 50h0"
		diagonal = "M28 72h0M72 28h0"
		corners  = diagonal + "M28 28h0M72 72h0"
	)
	switch face {
	case 1:
		return middle
	case 2:
		return diagonal
	case 3:
		return diagonal + middle
	case 4:
		return corners
	case 5:
		return corners + middle
	case 6:
		return corners + "M28 50h0M72 50h0"
	}
	return ""
}

func number[N ~int](n N) string { return strconv.Itoa(int(n)) }

type qrDrawing struct{ viewBox, path string }

func drawQR(url string) (qrDrawing, bool) {
	path, side, err := qrcode.Path(url)
	return qrDrawing{fmt.Sprintf("0 0 %d %[1]d", side), path}, err == nil
}

// inWords says when a deadline is, until the page's script takes over.
func inWords(at, now time.Time) string {
	if left := at.Sub(now); left < time.Minute {
		return "in " + rules.Count(max(int(math.Ceil(left.Seconds())), 0), "second")
	}
	return "at " + at.UTC().Format("Mon 2 Jan, 15:04 MST")
}

// window is the part of a long list that a page shows.
type window[T any] struct {
	Items  []T
	Total  int // in the whole list
	Found  int // that match the search
	Search string
	Page   int // from 1
	Pages  int
}

// windowOf searches a list by name, and cuts it into pages.
func windowOf[T any](s Scene, all []T, size int, nameOf func(T) string) window[T] {
	query := s.Request.URL.Query()
	w := window[T]{Items: all, Total: len(all), Search: names.OneLine(query.Get("find"))}
	if w.Search != "" {
		w.Items = nil
		for _, item := range all {
			if names.Matches(nameOf(item), w.Search) {
				w.Items = append(w.Items, item)
			}
		}
	}
	w.Found = len(w.Items)
	w.Pages = max((w.Found+size-1)/size, 1)
	asked, _ := strconv.Atoi(query.Get("page"))
	w.Page = min(max(asked, 1), w.Pages)
	w.Items = w.Items[(w.Page-1)*size : min(w.Page*size, w.Found)]
	return w
}

// with returns this page's address with some keys of its query set to new values.
func (s Scene) with(keysAndValues ...string) string {
	query := s.Request.URL.Query()
	query.Del("page")
	for pair := range slices.Chunk(keysAndValues, 2) {
		query.Set(pair[0], pair[1])
	}
	return s.Request.URL.Path + "?" + query.Encode()
}
