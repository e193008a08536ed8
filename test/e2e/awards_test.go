package e2e

import (
	"fmt"
	"slices"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
)

// offerPartyPrizes adds a tiebreak, a named prize and two draws on the money page.
func (p *phone) offerPartyPrizes() {
	p.t.Helper()
	p.seeNo("If they are still level")
	p.choose("If two are level", "Most wins decides")
	p.choose("If they are still level", "Most Bunkos decides")
	p.fill("What is the prize for?", "Best costume")
	p.fill("Money for it", "5")
	p.seeNo("2nd draw")
	p.fill("What is the door prize?", "A candle")
	p.fill("How many winners?", "2")
	p.fill("What is the 2nd draw for?", "A bottle of wine")
	p.tap("Save")
	p.see("Saved")
	p.resize(handheld)
	p.inspect("prize-editor")
	p.resize(projector)
}

// givePartyPrizes gives the named prize to Bea and draws the others, on the big screen. Ann and Cy have the most points.
func (p *phone) givePartyPrizes(e *event, bea *phone) {
	p.t.Helper()
	p.open(e.page("host")).tap("Give out the prizes")
	p.tap("Start the prize-giving")
	p.see("Best costume", "And it goes to")
	p.choose("Who won?", "Bea")
	p.inspect("naming")
	p.tap("Show who won")
	p.seeIn(".winner strong", "Bea")
	bea.see("That’s you! You won:", "Best costume")

	p.tap("Next prize")
	p.tap("Draw the winners")
	p.see("Next prize")
	p.tap("Draw again")
	p.inspect("drawn")
	gone := e.winnersOf("A candle")[0]
	p.tapIn(".asking .action", "")
	p.waitTo("draw again", func() bool { return e.winnersOf("A candle")[0] != gone })
	p.tap("Next prize")
	p.tap("Draw the winner")
	p.tap("Next prize")
	p.tap("Show who won")
	p.see("The top prize", "Ann and Cy")
	p.tap("Show all the prizes")
	p.see("Save the picture", "Best costume", "A candle", "A bottle of wine")
	p.inspect("party-keepsake")

	lucky := slices.Concat(e.winnersOf("A candle"), e.winnersOf("A bottle of wine"))
	all := slices.Concat(lucky, e.winnersOf("Best costume"), []record.ID{"p1", "p3", gone})
	if slices.Sort(all); len(lucky) != 3 || len(slices.Compact(all)) != 7 {
		p.t.Errorf("%v were drawn, after %s had gone", lucky, gone)
	}
	bea.see("Best costume: $5")
}

func (e *event) winnersOf(prize string) (ids []record.ID) {
	for _, a := range decode[game.Results](e.site.t, e.get("/results")).Awards {
		if a.Name == prize {
			ids = append(ids, a.Player)
		}
	}
	return ids
}

func TestTheHostTapsWhoWonOnHerPhone(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.tallied(crowd(8), fields{"games": 1, "rounds": 1, "prizes": []fields{
		{"for": "wins", "amounts": []int{10}, "then": []string{"points"}},
		{"for": "named", "name": "First Bunko", "amounts": []int{5}}, {"for": "draw", "name": "Cash", "amounts": []int{3, 2}},
	}})
	e.nextRound()
	host := s.phone("the host").open(e.hostLink())
	host.tap("Say who won “First Bunko”")
	host.tapIn(".winner-names", "Bea")
	host.see("First Bunko: Bea")
	host.inspect("named-in-play")

	e.final(1, 1, 21, 3)
	e.final(1, 2, 9, 3)
	host.tap("Draw for “Cash”")
	host.see("Cash: $3", "Cash: $2", "1 win, 21 points")
	host.tap("Cash:")
	host.inspect("drawn-on-phone")
	host.tap("Give out the prizes")
	for _, label := range []string{"Start the prize-giving", "Show who won", "Next prize", "Show who won"} {
		host.tap(label)
	}
	host.see("$3", "$2")
	host.inspect("two-amounts")
}

func TestPaperCardsAskForTheCountsThatBreakATie(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": "Friday", "dice": "cards", "players": crowd(4), "rules": fields{"games": 1, "prizes": []fields{{"for": "wins", "amounts": []int{0}}}}})
	host := s.laptop("the host").open(e.hostLink()).open(e.page("money"))
	host.choose("If two are level", "Most points decides")
	host.tap("Save")
	host.see("Saved")
	e.nextRound()
	host.open(e.page("entry")).see("Wins", "Points")
	host.seeNo("Losses")
}

func TestTheResultsPictureHasRoomForManyDraws(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	prizes := []fields{{"for": "points", "amounts": []int{10}}}
	for i := range 17 {
		prizes = append(prizes, fields{"for": "draw", "name": fmt.Sprint("Gift basket ", i+1), "amounts": []int{5}})
	}
	e := s.tallied(crowd(20), fields{"games": 1, "rounds": 1, "prizes": prizes})
	e.nextRound()
	for table := 1; table <= 5; table++ {
		e.final(1, table, 22-table, 3)
	}
	for _, prize := range prizes[1:] {
		e.act(fields{"type": "award", "name": prize["name"]})
	}
	e.act(fields{"type": "ceremony", "step": 100})
	tv := s.laptop("the TV").open(e.hostLink()).open(e.page("screen"))
	tv.see("Save the picture", "Ann and Cy")
	tv.resize(projector)
	tv.glimpse("many-draws")
	if hidden := ask[[]string](tv, "outOfSight", ".honours > li"); len(hidden) > 0 {
		t.Errorf("the big screen cuts off %q", hidden)
	}
}
