package shared

import (
	"slices"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/ui"
)

// CardHolders returns everyone who has a scorecard.
func CardHolders(c *ui.Context) []record.ID {
	return ui.Map(c.Results().Players, func(p game.Standing) record.ID { return p.ID })
}

// CallsRounds reports whether the host of a paper night has chosen to ring the bell or start the rounds from here.
func CallsRounds(c *ui.Context) bool { return c.Round > 1 || c.Bell != 0 }

// HasCard reports whether someone's card for a game, or for the whole night, has been typed.
func HasCard(c *ui.Context, id record.ID, gameNumber int) bool {
	_, typed := c.Game.Card(id, gameNumber)
	return typed
}

// CardsOut returns whose card for a game is still to be typed. Totals for the night cover every game, and cards for every game cover the night.
func CardsOut(c *ui.Context, gameNumber int) []record.ID {
	return slices.DeleteFunc(CardHolders(c), func(id record.ID) bool {
		return HasCard(c, id, game.WholeNight) || HasCard(c, id, gameNumber) || GameCards(c, id) == c.Rules.Games
	})
}

// GameCards counts the games for which someone has a card.
func GameCards(c *ui.Context, id record.ID) (cards int) {
	for gameNumber := 1; gameNumber <= c.Rules.Games; gameNumber++ {
		if HasCard(c, id, gameNumber) {
			cards++
		}
	}
	return cards
}

// ByGame reports whether cards are being typed for each game, and not once for the night. It goes by most people's.
func ByGame(c *ui.Context) bool {
	byGame, byNight := 0, 0
	for _, id := range CardHolders(c) {
		if HasCard(c, id, game.WholeNight) {
			byNight++
		} else if GameCards(c, id) > 0 {
			byGame++
		}
	}
	return byGame > byNight || byNight == 0 && (c.Rules.Games == 1 || CallsRounds(c))
}

// gamesPlayed is how many games should have cards. Unless the rounds are called, that is all of them.
func gamesPlayed(c *ui.Context) int {
	if c.Round <= 1 {
		return c.Rules.Games
	}
	played, _ := c.Rules.GameOf(c.Round)
	return played
}

// CardsToType returns the game whose cards come next, which may be the whole night. It reports false once all are in.
func CardsToType(c *ui.Context) (gameNumber int, due bool) {
	if !ByGame(c) {
		return game.WholeNight, len(CardsOut(c, game.WholeNight)) > 0
	}
	for gameNumber := 1; gameNumber <= c.Rules.Games; gameNumber++ {
		movedOn := gameNumber < c.Rules.Games && GameBegun(c, gameNumber+1)
		if !movedOn && !cardsIn(c, gameNumber) {
			return gameNumber, true
		}
	}
	return c.Rules.Games, false
}

// GameBegun reports whether anyone's card for a game has been typed.
func GameBegun(c *ui.Context, gameNumber int) bool {
	return slices.ContainsFunc(CardHolders(c), func(id record.ID) bool { return HasCard(c, id, gameNumber) })
}

// cardsIn does not wait for someone who had no card for the game before, since they have probably left.
func cardsIn(c *ui.Context, gameNumber int) bool {
	out := CardsOut(c, gameNumber)
	awaited := func(id record.ID) bool { return gameNumber == 1 || HasCard(c, id, gameNumber-1) }
	return len(out) == 0 || GameBegun(c, gameNumber) && !slices.ContainsFunc(out, awaited)
}

// CardsMissing warns of cards that the prizes would go without.
func CardsMissing(c *ui.Context) string {
	if c.Game.Dice != rules.Cards || c.Round == 0 {
		return ""
	}
	var lists []string
	add := func(gameNumber int, which string) {
		if out := CardsOut(c, gameNumber); len(out) > 3 {
			lists = append(lists, ui.Number(len(out))+which)
		} else if len(out) > 0 {
			lists = append(lists, c.Names(out...)+which)
		}
	}
	if ByGame(c) {
		for gameNumber := 1; gameNumber <= gamesPlayed(c); gameNumber++ {
			add(gameNumber, " for game "+ui.Number(gameNumber))
		}
	} else {
		add(game.WholeNight, "")
	}
	if len(lists) == 0 {
		return ""
	}
	return "Cards not typed yet: " + strings.Join(lists, "; ") + "."
}

// CardName says what a card covers.
func CardName(gameNumber int) string {
	if gameNumber == game.WholeNight {
		return "The whole night"
	}
	return "Game " + ui.Number(gameNumber)
}

// CardInWords gives the numbers of a card that the prizes use.
func CardInWords(c *ui.Context, card record.Totals) string {
	return strings.Join(ui.Map(CardColumns(c), func(col Column) string { return col.Name + ": " + ui.Number(*card.Of(col.Feat)) }), ", ")
}

// CardReplaces says what else would stop counting if a card were saved, or nothing.
func CardReplaces(c *ui.Context, card record.Card) string {
	night, hasNight := c.Game.Card(card.Player, game.WholeNight)
	switch cards := GameCards(c, card.Player); {
	case card.Game != game.WholeNight && hasNight:
		return "This takes away " + c.Name(card.Player) + "’s totals for the whole night (" + CardInWords(c, night) + "), since they can’t both count."
	case card.Game == game.WholeNight && !hasNight && cards > 0:
		return "This counts in place of the " + rules.Count(cards, "card") + " typed for " + c.Name(card.Player) + "’s single games."
	}
	return ""
}
