package page

import (
	"bunco/internal/game"
	"bunco/internal/web/static"
)

type tab string

const (
	playTab   tab = "Play"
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
	first := tabLink{tablesTab, "table", s.path("tables")}
	if mine := s.mine(); len(mine) > 0 {
		first = tabLink{playTab, "die", s.path("play", string(mine[0]))}
	}
	scores := s.path("standings")
	if s.Game.Phase() == game.Finished {
		scores = s.path("results")
	}
	tabs := []tabLink{first, {scoresTab, "cup", scores}, {rulesTab, "book", s.path("rules")}}
	if s.isHost() {
		tabs = append(tabs, tabLink{hostTab, "bell", s.path("host")})
	}
	return tabs
}

func (s Scene) fullTitle(p Page) string { return p.Title + " · " + s.Game.Title }

func iconURL(name string) string { return static.URL("icons.svg") + "#" + name }
