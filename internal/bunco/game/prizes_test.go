package game_test

import (
	"testing"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// ended is an event that Ann, Bea, Cy and Di finished with these cards.
func ended(t *testing.T, settings string, cards ...card) *event {
	t.Helper()
	g := play(t, house(t, settings), oneTable, with(rules.Cards))
	for i, totals := range cards {
		g.enter(record.Card{Player: ids(oneTable)[i], Game: 1, Totals: totals})
	}
	g.wantAwards("")
	g.enter(record.End{})
	return g
}

func wins(counts ...int) (cards []card) {
	for _, n := range counts {
		cards = append(cards, card{Wins: n})
	}
	return cards
}

const twoPlaces = `"decimals": 0, "prizes": [{"for": "wins", "amounts": [1000, 800]}]`

func TestEachPrizeLooksAtItsOwnCount(t *testing.T) {
	for feat, best := range map[string]card{
		"points": {Points: 1}, "wins": {Wins: 1}, "losses": {Losses: 1},
		"buncos": {Buncos: 1}, "triples": {Triples: 1}, "wipeouts": {Wipeouts: 1},
	} {
		// Nobody comes second, since a count of zero wins nothing.
		g := ended(t, `"prizes": [{"for": "`+feat+`", "amounts": [0, 5]}]`, card{}, best)
		g.wantAwards(feat + " bea 0")
	}
}

func TestPlayersWhoTieShareThePlacesTheyCover(t *testing.T) {
	ended(t, twoPlaces, wins(1, 3, 2)...).wantAwards("wins bea 1000, wins cy 800")
	ended(t, twoPlaces, wins(3, 3, 2)...).wantAwards("wins ann 900, wins bea 900")
	ended(t, twoPlaces, wins(3, 3, 3, 1)...).wantAwards("wins ann 600, wins bea 600, wins cy 600")
	ended(t, twoPlaces, wins(4, 3, 3, 3)...).wantAwards("wins ann 1000, wins bea 266, wins cy 266, wins di 266")
}

func TestSharesAreRoundedDownExactly(t *testing.T) {
	ended(t, `"prizes": [{"for": "wins", "amounts": [20]}]`, wins(1, 1, 1)...).
		wantAwards("wins ann 6.66, wins bea 6.66, wins cy 6.66")
	ended(t, `"prizes": [{"for": "wins", "amounts": [0.29, 0.29]}]`, wins(1, 1)...).
		wantAwards("wins ann 0.29, wins bea 0.29")
}

func TestFewestPointsIsAboveZeroAndForThoseWhoPlayedMost(t *testing.T) {
	ended(t, `"prizes": [{"for": "fewest-points", "amounts": [5, 3, 1]}]`,
		card{Points: 30, Wins: 2}, card{Points: 20, Wins: 1, Losses: 1}, card{Points: 0, Losses: 2}, card{Points: 4, Losses: 1},
	).wantAwards("fewest-points bea 5, fewest-points ann 3")
}

func TestARolloffAppliesWhileExactlyThosePeopleAreTied(t *testing.T) {
	g := ended(t, twoPlaces, wins(3, 3, 3)...)
	rolloff := func(feat rules.Feat, order string) { g.enter(record.Rolloff{For: feat, Order: ids(order)}) }
	rolloff(rules.MostWins, "bea ann")
	rolloff(rules.MostLosses, "cy bea ann")
	g.wantAwards("wins ann 600, wins bea 600, wins cy 600")
	rolloff(rules.MostWins, "cy ann bea")
	g.wantAwards("wins cy 1000, wins ann 800")
	rolloff(rules.MostWins, "ann cy bea")
	g.wantAwards("wins ann 1000, wins cy 800")
	g.enter(record.Card{Player: "cy", Game: 1})
	g.wantAwards("wins bea 1000, wins ann 800")
}

func TestARolloffIsForTwoOrMorePeopleOnceTheEventIsOver(t *testing.T) {
	g := tallied(t, "ann bea cy ghost1")
	rolloff := func(order string) record.Rolloff { return record.Rolloff{For: rules.MostWins, Order: ids(order)} }
	g.illegal(rolloff("ann bea"), refusal.NotFinished)
	g.enter(player("mo"), record.End{})
	g.illegal(rolloff("ann"), refusal.Malformed)
	g.illegal(rolloff("ann ann"), refusal.Malformed)
	g.illegal(rolloff("ann ghost1"), refusal.NoSuchPlayer)
	g.illegal(rolloff("ann mo"), refusal.NotSeated)
	g.illegal(record.Rolloff{For: "luck", Order: ids("ann bea")}, refusal.Malformed)
}

func TestOnePrizeEachLeavesWinnersOutOfLaterRankedPrizesOnly(t *testing.T) {
	g := ended(t, `"one_prize_each": true, "prizes": [
		{"for": "everyone", "amounts": [1]}, {"for": "wins", "amounts": [10]}, {"for": "points", "amounts": [5]}]`,
		card{Wins: 2, Points: 50}, card{Wins: 2, Points: 40}, card{Wins: 1, Points: 30})
	g.wantAwards("everyone ann 1, everyone bea 1, everyone cy 1, everyone di 1, wins ann 5, wins bea 5, points cy 5")
}

func TestSomeoneWhoLeftKeepsTheirPrizesUnlessTheyMustBePresent(t *testing.T) {
	for present, awards := range map[string]string{
		"false": "buncos ann 9, bear bea 2, everyone ann 1, everyone bea 1, everyone mo 1",
		"true":  "buncos bea 9, bear bea 2, everyone bea 1, everyone mo 1",
	} {
		g := play(t, house(t, `"bear": "bunco", "must_be_present": `+present+`, "prizes": [
			{"for": "buncos", "amounts": [9]}, {"for": "bear", "amounts": [2]}, {"for": "everyone", "amounts": [1]}]`),
			"ann bea ghost1 ghost2", with(rules.Tallied))
		g.enter(g.final(1, 42, 21, "bea", "ann", "ann"))
		g.replace("ann", "mo")
		g.enter(record.End{})
		g.wantAwards(awards)
	}
}

func TestThePrizesCanBeChangedEvenAfterTheEnd(t *testing.T) {
	g := ended(t, "", wins(1)...)
	g.enter(record.Prizes{Prizes: house(t, twoPlaces).Prizes})
	g.wantAwards("wins ann 1000")
}
