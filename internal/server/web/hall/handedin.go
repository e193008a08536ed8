package hall

import (
	"cmp"

	"github.com/a-h/templ"
	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A handedIn is a card that a guest has typed on her own phone.
type handedIn struct {
	record.Card
	name, words, doubt string
}

// handedInCard lets the host accept those cards one by one, or at once all that raise no doubt.
func handedInCard(c *ui.Context) templ.Component {
	var shown []handedIn
	var plain []record.Card
	for _, g := range c.Guests.All {
		for _, card := range g.HandedIn {
			saved, typed := c.Game.Card(card.Player, card.Game)
			if typed && saved == card.Totals || len(shown) == mostRows {
				continue
			}
			doubt := cmp.Or(c.Game.CardDoubt(card), shared.CardReplaces(c, card))
			if typed {
				doubt = "The card that you have says " + shared.CardInWords(c, saved) + "."
			}
			if doubt == "" {
				plain = append(plain, card)
			}
			words := shared.CardInWords(c, card.Totals)
			if c.Rules.Games > 1 {
				words = shared.CardName(card.Game) + ". " + words
			}
			shown = append(shown, handedIn{card, g.Label, words, doubt})
		}
	}
	if len(shown) == 0 {
		return nil
	}
	return handedInList(shown, plain)
}

// answerCards accepts or drops the cards that the page showed.
func answerCards(r *handle.Request, f handle.Form) (string, error) {
	var cards []record.Card
	if json.Unmarshal([]byte(f.Get("cards")), &cards) != nil || len(cards) == 0 {
		return "", refusal.Malformed.Say("Those cards could not be read. Please reload the page.")
	}
	var answer event.Command = event.AcceptCards{Cards: cards}
	if f.Has("decline") {
		answer = event.DeclineCard{Card: cards[0]}
	}
	_, err := r.Do(f, answer)
	return "", err
}
