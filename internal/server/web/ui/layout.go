package ui

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/event"
	"bunco/internal/event/access"
)

// A Layout is the view of a whole event page: the page itself, and what is around it.
type Layout struct {
	*Basics
	page     Page
	title    string
	tabs     []MenuItem
	calls    []MenuItem // to the tables of those whose turn it is
	diskFull bool
}

// A MenuItem is a link in a list of them.
type MenuItem struct{ Label, Icon, Path string }

// DoorTab is for a guest who helps at the door too.
const DoorTab Tab = "Door"

// YourTurn is the title of any page while it is the visitor's turn.
const YourTurn = "Your turn!"

// NewLayout puts a page in its layout.
func NewLayout(c *Context, p Page) *Layout {
	v := &Layout{Basics: c.Basics, page: p, tabs: tabs(c), calls: calls(c, p), diskFull: c.Live.DiskFull()}
	if len(v.calls) > 0 {
		p.Title = YourTurn
	}
	v.title = p.Title + " · " + c.Title
	return v
}

// NewClubLayout puts one of a club's pages in its layout.
func NewClubLayout(b *Basics, p Page, tabs []MenuItem) *Layout {
	return &Layout{Basics: b, page: p, tabs: tabs, title: p.Title + " · " + b.Title}
}

func (v *Layout) tabsLabel() string {
	if v.OfClub {
		return "This club"
	}
	return "This event"
}

// tabs are never more than four, to fit the narrowest phone.
func tabs(c *Context) []MenuItem {
	if !slices.ContainsFunc(c.Callers, func(by event.Caller) bool { return by.Role != access.Door }) {
		return nil
	}
	tabs := make([]MenuItem, 0, 4)
	add := func(tab Tab, icon string, path ...string) {
		tabs = append(tabs, MenuItem{string(tab), icon, c.Path(path...)})
	}
	if len(c.Mine) > 0 {
		add(PlayTab, "die", "play", string(c.Mine[0]))
	}
	if c.Pad != 0 {
		add(PadTab, "phone", "pad", Number(c.Pad))
	}
	if len(tabs) == 0 {
		add(TablesTab, "table", "tables")
	}
	if c.Phase == game.Finished {
		add(ScoresTab, "cup", "results")
	} else {
		add(ScoresTab, "cup", "standings")
	}
	if c.AtDoor && !c.IsHost {
		add(DoorTab, "people", "door")
	} else {
		add(RulesTab, "book", "rules")
	}
	if c.IsHost {
		tabs = tabs[:3]
		add(HostTab, "bell", "host")
	}
	return tabs
}

// calls links to the people on this device whose turn has come while it shows
// some other page. The page's own player finishes their turn first.
func calls(c *Context, p Page) (links []MenuItem) {
	if !p.follows() || p.Player != "" && c.HasTurn(p.Player) {
		return nil
	}
	for _, id := range c.Mine {
		if !c.HasTurn(id) {
			continue
		}
		label := "It’s your turn! Go to your table"
		if len(c.Mine) > 1 {
			label = c.Name(id) + "’s turn! Switch to " + c.Name(id)
		}
		links = append(links, MenuItem{Label: label, Path: c.Path("play", string(id))})
	}
	return links
}

// kind lets the styles reach what is around a page's content, since older browsers have no :has().
func (p Page) kind() string {
	switch {
	case p.Frame == BigScreen:
		return "screen"
	case p.Tab == PadTab:
		return "pad"
	case p.Player != "", p.Tab == TablesTab && p.Frame != Wide:
		return "table"
	}
	return "plain"
}

var homeCache partCache[struct{}]

func homeLink() templ.Component { return homeCache.get(struct{}{}, drawHomeLink) }
