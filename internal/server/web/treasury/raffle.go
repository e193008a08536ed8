package treasury

import (
	"bunco/internal/event/raffle"
	"bunco/internal/server/web/ui"
)

// A raffleView is the host's page for the tickets sold, and the draw.
type raffleView struct {
	*ui.Basics
	raffle.Raffle
}

func rafflePage(c *ui.Context) ui.Page {
	v := &raffleView{c.Basics, c.Books.Raffle}
	return ui.Page{Title: "The raffle", Tab: ui.HostTab, Body: v.html(), Changed: c.Live.RoomChanged(), Say: string(v.Latest().Ticket)}
}
