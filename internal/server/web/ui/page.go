// Package ui is what every page is made of: the [Context] that its view is built
// from, the layout around it, and small parts such as dice, fields and pagers.
//
// A page is made in two steps. A [Builder] runs under the event's lock, and copies
// what the page shows into a view. A template renders that view once the lock is
// released. So a view may hold values, [Basics] and the components of other views,
// but never a Context or a pointer into the event's state.
package ui

import (
	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/live"
)

// A Page is one of an event's pages, ready to render.
type Page struct {
	Title   string
	Tab     Tab
	Frame   Frame
	Head    templ.Component // extra elements for the document's head, if any
	Script  string          // the page's own script, if any
	Body    templ.Component
	Changed live.Changed // zero if the page does not follow the event
	Say     string       // read out by a screen reader when it changes
	Awake   bool         // keeps the screen on, where the browser allows that
	Player  record.ID    // set on a player's own page
}

func (p Page) follows() bool { return p.Changed != live.Changed{} }

// A Builder makes a page, or refuses a visitor who may not see it.
type Builder func(*Context) (Page, error)

// HostOnly refuses everyone but the host before it builds a page.
func HostOnly(build func(*Context) Page) Builder {
	return func(c *Context) (Page, error) {
		if err := c.MustHost(); err != nil {
			return Page{}, err
		}
		return build(c), nil
	}
}

// A Frame is how much of the window a page takes. The zero Frame suits a phone.
type Frame string

// The frames are CSS classes.
const (
	Wide      Frame = "wide"
	BigScreen Frame = "screen"
	Paper     Frame = "wide paper"
)

// A Tab is one of the links at the top of every event page.
type Tab string

// The tabs are their labels.
const (
	PlayTab   Tab = "Play"
	PadTab    Tab = "Pad"
	TablesTab Tab = "Tables"
	ScoresTab Tab = "Scores"
	RulesTab  Tab = "Rules"
	HostTab   Tab = "Host"
)
