package hall

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// lastStep is past the end of any prize-giving.
const lastStep = 10_000

// afterPlay is the Host page from the prizes onwards.
func afterPlay(c *ui.Context) moment {
	now := afterwards(c)
	if !c.Dice.ByRoll() && !shared.CeremonyOver(c) {
		now = prizeGiving(c)
	}
	if missing := shared.CardsMissing(c); missing != "" {
		now.beside = slices.Insert(now.beside, 0, missingCards(missing, missingCardsPath(c)))
	}
	now.below = append(now.below, shared.RollOffs(c))
	if out := shared.Payout(c); out.Fund > 0 || c.Pot.BuyIn > 0 || shared.HasBooks(c) {
		now.below = append(now.below, payingOut(c.Basics, shared.PayoutTable(c, out), shared.HasBooks(c), !shared.PotUnshared(c)))
	}
	if now.step == stepPrizes {
		now.below = append(now.below, shared.PrizeList(c))
	}
	if links := repairLinks(c); links != nil {
		now.repairs = append(now.repairs, links)
	}
	return now
}

func prizeGiving(c *ui.Context) moment {
	now := moment{
		step: stepPrizes, heading: "Finished! Now for the prizes", line: "The big screen shows them one at a time, at your pace.",
		large: startPrizes(), beside: []templ.Component{skipCeremony()},
	}
	if shared.OpenTie(c) {
		now.line = "People who are tied share the prize, unless you break the tie first."
	}
	return now
}

func afterwards(c *ui.Context) moment {
	m := shared.ResultsMessage(c)
	now := moment{step: stepAfterwards, heading: "Finished. Thank you for hosting!", line: "Paste the results into your group text.", large: largeCopy(m)}
	now.beside = []templ.Component{m.Bubble(), sideBySide(smallLink(c.Path("results"), "Get the results picture"), smallLink(c.Path("again"), "Host it again"))}
	if c.OnOwnForum() {
		now.line, now.large, now.beside[0] = "The payouts and the standings are ready for your forum.", largeLink(c.Path("forum"), "Post the payouts"), nil
	}
	if c.Club.ID == "" && !c.AsksPassword {
		now.beside = append(now.beside, shared.StartClub(false))
	} else if c.Club.ID != "" {
		now.beside[1] = smallLink(c.Path("results"), "Get the results picture")
	}
	if c.Results().Rounds == 0 {
		now.heading, now.line, now.large, now.beside = "Finished", "No round was played to its end.", largeLink(c.Path("again"), "Host it again"), nil
	}
	return now
}

// missingCardsPath is the grid of the first game that lacks a card.
func missingCardsPath(c *ui.Context) string {
	if !shared.ByGame(c) {
		return cardsPath(c, game.WholeNight)
	}
	first := 1
	for first < c.Rules.Games && len(shared.CardsOut(c, first)) == 0 {
		first++
	}
	return cardsPath(c, first)
}
