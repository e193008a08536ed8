package shared

import (
	"time"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/server/web/ui"
)

type awayView struct {
	*ui.Basics
	person ui.Person
	away   bool
	until  time.Time
}

// AwayCard lets someone in a game by post say that they are away, or back.
func AwayCard(c *ui.Context, id record.ID) templ.Component {
	if !c.ByPost || !c.InPlay() || c.Game.TableNumberOf(id) == 0 {
		return templ.NopComponent
	}
	p := c.Game.Player(id)
	return (&awayView{c.Basics, c.Person(id), p.AwayAt(c.Now), p.AwayUntil()}).html()
}

func (v *awayView) label() string {
	if v.IsMine(v.person.ID) {
		return "I’m away until…"
	}
	return v.person.Name() + " is away until…"
}
