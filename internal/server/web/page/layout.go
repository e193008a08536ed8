package page

import (
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/live"
	"bunco/internal/server/web/static"
)

// A frame is how much of the window a page takes. The zero frame suits a phone.
type frame string

const (
	wide      frame = "wide"
	bigScreen frame = "screen"
	paper     frame = "wide paper"
)

type tab string

const (
	playTab   tab = "Play"
	padTab    tab = "Pad"
	tablesTab tab = "Tables"
	scoresTab tab = "Scores"
	rulesTab  tab = "Rules"
	hostTab   tab = "Host"
)

type tabLink struct {
	tab
	icon, path string
}

// tabs are never more than four, to fit the narrowest phone.
func (s Scene) tabs() []tabLink {
	if len(s.Callers) == 0 {
		return nil
	}
	var tabs []tabLink
	if mine := s.mine(); len(mine) > 0 {
		tabs = append(tabs, tabLink{playTab, "die", s.path("play", string(mine[0]))})
	}
	if table := s.padHeld(); table != 0 {
		tabs = append(tabs, tabLink{padTab, "phone", s.path("pad", number(table))})
	}
	if len(tabs) == 0 {
		tabs = append(tabs, tabLink{tablesTab, "table", s.path("tables")})
	}
	scores := s.path("standings")
	if s.Game.Phase() == game.Finished {
		scores = s.path("results")
	}
	tabs = append(tabs, tabLink{scoresTab, "cup", scores}, tabLink{rulesTab, "book", s.path("rules")})
	if s.isHost() {
		tabs = append(tabs[:3], tabLink{hostTab, "bell", s.path("host")})
	}
	return tabs
}

func (s Scene) fullTitle(p Page) string {
	if len(s.calledFrom(p)) > 0 {
		p.Title = yourTurn
	}
	return p.Title + " · " + s.Game.Title
}

const yourTurn = "Your turn!"

// calledFrom returns the people on this device whose turn has come while it
// shows some other page. Whoever has the page finishes their own turn first.
func (s Scene) calledFrom(p Page) []record.ID {
	if !p.follows() {
		return nil
	}
	return slices.DeleteFunc(s.mine(), func(id record.ID) bool { return !s.hasTurn(id) || p.player != "" && s.hasTurn(p.player) })
}

func (s Scene) call(id record.ID) string {
	if len(s.mine()) > 1 {
		return s.name(id) + "’s turn! Switch to " + s.name(id)
	}
	return "It’s your turn! Go to your table"
}

// following follows some tables, and the visitor's own so as to say when it is their turn.
func (s Scene) following(tables ...int) live.Changed {
	for _, id := range s.mine() {
		tables = append(tables, s.Game.TableNumberOf(id))
	}
	return s.TablesChanged(tables...)
}

// playingNow reports whether people are at their tables, and so watching their screens.
func (s Scene) playingNow() bool { return s.inPlay() && !s.Game.ByPost() }

func iconURL(name string) string { return static.URL("icons.svg") + "#" + name }
