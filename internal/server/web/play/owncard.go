package play

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// An ownCardView lets a guest type her paper card, for the host to accept.
type ownCardView struct {
	*ui.Basics
	me       record.ID
	game     int // that the host is typing next
	columns  []shared.Column
	standing []string // what has become of each card so far
}

func ownCard(c *ui.Context, me record.ID) templ.Component {
	v := &ownCardView{Basics: c.Basics, me: me, columns: shared.CardColumns(c)}
	handedIn := c.Guests.Get(me).HandedIn
	if shared.ByGame(c) {
		v.game = 1
	}
	for gameNumber := range c.Rules.Games + 1 {
		what := ""
		if c.Rules.Games > 1 {
			what = shared.CardName(gameNumber) + ". "
		}
		saved, typed := c.Game.Card(me, gameNumber)
		switch i := slices.IndexFunc(handedIn, func(card record.Card) bool { return card.Game == gameNumber }); {
		case i >= 0 && (!typed || handedIn[i].Totals != saved):
			v.standing = append(v.standing, "Sent, and waiting for the host: "+what+shared.CardInWords(c, handedIn[i].Totals))
		case typed && (gameNumber == game.WholeNight || !shared.HasCard(c, me, game.WholeNight)):
			v.standing = append(v.standing, "✓ The host has it: "+what+shared.CardInWords(c, saved))
		default:
			continue
		}
		if gameNumber != game.WholeNight {
			v.game = min(gameNumber+1, c.Rules.Games)
		}
	}
	return v.html()
}
