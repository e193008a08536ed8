package hall

import (
	"fmt"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/server/web/ui"
)

// A mixupView asks where people really sat, after the winner of their table was corrected.
type mixupView struct {
	round, table        int
	roundName, atTable  string
	winners, losers     string
	winnersTo, losersTo string
}

func newMixupView(c *ui.Context, m game.Mixup) *mixupView {
	return &mixupView{
		round: m.Round, table: m.Table, roundName: c.RoundName(m.Round), atTable: c.Game.AtTable(m.Table),
		winners: c.Names(m.Winners[:]...), losers: c.Names(m.Losers[:]...),
		winnersTo: c.Game.AtTable(m.WinnersTo), losersTo: c.Game.AtTable(m.LosersTo),
	}
}

func (v *mixupView) id() string { return fmt.Sprint("mixup-", v.round, "-", v.table) }

// mixupCards asks about the first mix-up that the host has not answered for.
func mixupCards(c *ui.Context) templ.Component {
	if mixups := c.Game.Mixups(); len(mixups) > 0 {
		return newMixupView(c, mixups[0]).card(c.Request.URL.RequestURI())
	}
	return doubtCard(c)
}
