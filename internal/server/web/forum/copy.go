package forum

import (
	"bunco/internal/format/report"
	"bunco/internal/server/web/ui"
)

// copyPage has the state of play as text for a forum.
func copyPage(c *ui.Context) (ui.Page, error) {
	markdown := c.Request.URL.Query().Get("as") == "markdown"
	return ui.Page{Title: "Copy for a forum", Tab: ui.HostTab, Body: forumPosts(c.Basics, report.Posts(c.Game, c.Results()), markdown), Changed: c.Live.AnyChanged()}, nil
}

func postText(p report.Post, markdown bool) string {
	if markdown {
		return p.Markdown()
	}
	return p.BBCode()
}
