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
	p.tap(e.replay().Player(gone).Name + " can’t take it")
	p.waitTo("draw again", func() bool { return !slices.Contains(e.winnersOf("A candle"), gone) })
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

// finishedWith is a night of one round that is over, with some prizes after the one that Ann and Cy win.
func finishedWith(s *site, tables int, draws ...fields) *event {
	prizes := append([]fields{{"for": "points", "amounts": []int{10}}}, draws...)
	e := s.tallied(crowd(4*tables), fields{"games": 1, "rounds": 1, "prizes": prizes})
	e.nextRound()
	e.final(1, 1, 21, 3)
	for table := 2; table <= tables; table++ {
		e.final(1, table, 9, 3)
	}
	for _, prize := range draws {
		e.act(fields{"type": "award", "name": prize["name"]})
	}
	return e
}

func (p *phone) wantInSight(selector string) {
	p.t.Helper()
	if hidden := ask[[]string](p, "outOfSight", selector); len(hidden) > 0 {
		p.t.Errorf("%q cannot be seen", hidden)
	}
}

func TestTheResultsPictureHasRoomForManyDraws(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	tv := s.laptop("the TV")
	tv.resize(projector)
	for count, last := range map[int]string{14: "basket 1 ", 19: "basket 1 ", 40: "12 more prizes"} {
		var draws []fields
		for i := range count {
			draws = append(draws, fields{"for": "draw", "name": fmt.Sprintf("Gift basket %d from the florist", i+1), "amounts": []int{5}})
		}
		e := finishedWith(s, 11, draws...)
		e.act(fields{"type": "ceremony", "step": 100})
		tv.open(e.hostLink()).open(e.page("screen")).see("Save the picture", "Ann and Cy", last)
		tv.glimpse(fmt.Sprint("draws-", count))
		tv.wantInSight(".honours > li, #keepsake-save")
	}
}

func TestADrawsWinnersAndItsButtonsAreAllInSight(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := finishedWith(s, 16, fields{"for": "draw", "name": "Pie", "amounts": make([]int, 60)}, fields{"for": "draw", "name": "Wine", "amounts": []int{0}})
	e.act(fields{"type": "ceremony", "step": 2})
	tv := s.laptop("the TV").open(e.hostLink()).open(e.page("screen"))
	tv.resize(projector)
	tv.see("Pie", "Next prize")
	tv.seeNo("others")
	tv.glimpse("sixty-drawn")
	tv.wantInSight(".winner, #ceremony-next")

	e.act(fields{"type": "ceremony", "step": 4})
	host := s.phone("the host").open(e.hostLink()).open(e.page("screen"))
	host.tap("Draw again")
	host.see("Give the prize")
	host.glimpse("draw-again")
	if evaluate[bool](host, `document.querySelector("#ceremony-next").getBoundingClientRect().top < document.querySelector(".asking").getBoundingClientRect().bottom`) {
		t.Error("Next prize lies over the form for drawing again")
	}
}
