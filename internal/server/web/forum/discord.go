package forum

import (
	"bunco/internal/event/news"
	"bunco/internal/refusal"
	"bunco/internal/server/web/ui"
)

// A discordView is how posting is going. It holds no part of the webhook.
type discordView struct {
	*ui.Basics
	on, testing bool
	trouble     news.Trouble
}

// discordPage connects a Discord channel, tests it and stops it.
func discordPage(c *ui.Context) (ui.Page, error) {
	if err := c.MustHost(); err != nil {
		return ui.Page{}, err
	}
	channel := c.Discord
	if !c.Live.PostsNews() && !channel.On() {
		return ui.Page{}, refusal.NotFound.Say("This site does not post to Discord.")
	}
	v := &discordView{Basics: c.Basics, on: channel.On(), testing: channel.Testing(), trouble: channel.Trouble}
	return ui.Page{Title: "Post to Discord", Tab: ui.HostTab, Body: v.html(), Changed: c.Live.RoomChanged()}, nil
}
