package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

// A hand presses places, whatever is there by then. Its events carry their own
// times, so two taps are 120 ms apart however long the machine takes over them.
type hand struct {
	*phone
	finger bool // or else a mouse
	clock  time.Time
	count  int64 // of presses in this quick run
}

// withEachHand runs a test with a mouse and then with a finger.
func (p *phone) withEachHand(test func(h *hand)) {
	p.t.Helper()
	whole := p.t
	for _, name := range []string{"mouse", "finger"} {
		whole.Run(name, func(t *testing.T) {
			p.t, p.site.t = t, t
			defer func() { p.t, p.site.t = whole, whole }()
			test(&hand{phone: p, finger: name == "finger"})
		})
	}
}

// place returns where a control is, within the part of the page that a CSS selector finds.
func (p *phone) place(part, label string) point {
	p.t.Helper()
	var at *point
	p.waitTo(fmt.Sprintf("find %q in %s", label, part), func() bool {
		at = ask[*point](p, "controlIn", part, label)
		return at != nil
	})
	return *at
}

// first taps after a good look at the page.
func (h *hand) first(at point) {
	h.t.Helper()
	h.clock, h.count = time.Now(), 0
	h.again(at)
}

// again taps 120 ms after the last tap.
func (h *hand) again(at point) {
	h.t.Helper()
	for ending := ""; ending != "click"; {
		h.down(at)
		h.up(at)
		h.waitTo("end a tap", func() bool {
			ending = ask[string](h.phone, "endPress")
			return ending != ""
		})
	}
}

func (h *hand) twice(at point) {
	h.t.Helper()
	h.first(at)
	h.again(at)
}

func (h *hand) down(at point) {
	h.t.Helper()
	ask[bool](h.phone, "beginPress", h.count > 0)
	h.count++
	h.send(at, input.DispatchMouseEventTypeMousePressed, input.DispatchTouchEventParams{
		Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: at.X, Y: at.Y}},
	})
}

func (h *hand) up(at point) {
	h.t.Helper()
	h.send(at, input.DispatchMouseEventTypeMouseReleased, input.DispatchTouchEventParams{
		Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{},
	})
}

func (h *hand) send(at point, mouse input.DispatchMouseEventType, touch input.DispatchTouchEventParams) {
	h.t.Helper()
	touch.Timestamp = stamp(h.clock)
	h.clock = h.clock.Add(60 * time.Millisecond)
	if h.finger {
		command(h.phone, input.DispatchTouchEvent, touch)
		return
	}
	// Each click counts as a first, as taps do on many phones.
	command(h.phone, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: mouse, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, ClickCount: 1, Timestamp: touch.Timestamp,
	})
}

// pressAt presses a key at a given time, with no pause before it.
func (p *phone) pressAt(when time.Time, key rune) {
	p.t.Helper()
	ask[bool](p, "beginPress", true)
	for _, event := range kb.Encode(key) {
		event.Timestamp = stamp(when)
		command(p, input.DispatchKeyEvent, *event)
	}
	ask[bool](p, "beginPress", false)
}

func stamp(t time.Time) input.TimeSinceEpoch {
	return input.TimeSinceEpoch(float64(t.UnixMicro()) / 1e6)
}
