package e2e

import (
	"cmp"
	"math"
	"testing"
)

func TestANightOnPadsByAClubsOwnRules(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.tallied(crowd(8), fields{"games": 1, "rounds": 2, "target": "in-order"})
	host := s.laptop("the host").open(e.hostLink()).open(e.page("house-rules"))
	host.tap("Who moves after a round?")
	host.tap("Losers move, winners stay")
	host.settle()
	host.choose("Partners at the head table", "Stay together")
	host.settle()
	host.tap("More rules")
	host.tap("The bell and ties")
	host.choose("Does any Bunko end the round?", "Yes, it rings the bell")
	host.settle()
	host.tap("Rolling and scoring")
	host.fill("Points for two of the number", "5")
	host.tap("Save the rules")
	host.see("Losers move on to the next table", "partners stay together", "A Bunko at any table is scored, and then rings the bell", "If two do, it scores 5 points")
	host.open(e.page("money")).offerPartyPrizes()

	head, second := e.pad(host, 1), e.pad(host, 2)
	e.nextRound()
	head.see("Roll for 1s")
	head.score(0, "+5", "+1")
	head.score(1, "+1")
	second.score(0, "+5")
	second.score(1, "Bunko!", "Flo")
	head.see("The bell!")
	second.tap("Undo")
	head.seeNo("The bell!")
	second.score(1, "Bunko!", "Hal")
	head.see("The bell!")
	head.pressFinal()
	second.pressFinal()
	head.seeIn(".go", "Stay here", "Go to table 2")
	second.seeIn(".go", "Go to the head table", "Stay here")
	second.see("Keep your partner")

	host.open(e.page("host")).tap("Start round 2")
	head.see("Roll for 2s")
	head.seeIn(".side h2", "Ann Cy", "Ed Gus")
	second.see("Roll for 2s")
	second.score(0, "+1")
	second.score(1, "+1")
	head.score(1, "+1")
	head.score(0, "+5", "+5", "+5", "+5", "+5")
	head.tap("Ring the bell")
	head.pressFinal()
	second.see("it’s level")
	second.score(0, "+5")
	second.pressFinal()
	head.see("That was the last round", "See who won") // the second comes only once every score is saved

	for name, points := range map[string]int{"Ann": 31, "Cy": 31, "Ed": 6, "Gus": 6} {
		e.wantPointsOf(name, points)
	}
	host.givePartyPrizes(e, s.phone("Bea").open(e.playerLink(1)))
}

// fullestRules put the most keys and the longest advice on a pad, and the most words on a table's card.
func fullestRules() fields {
	return fields{
		"games": 1, "rounds": 2, "target": "in-order", "target_order": []int{4}, "wipeout": true, "after_bell": "finish-turn", "round_time": "2h",
		"pair_points": 5, "low_triple_points": 10, "triple_points": 15, "everyone_rolls": true, "bunco_rings_bell": true,
		"head_keeps_partners": true, "movement": "losers-down", "group_tables": 2,
	}
}

func TestTheFullestRulesFitPadsScreenAndCards(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.tallied(crowd(16), fullestRules())
	host := s.laptop("the host").open(e.hostLink())
	head, pad := e.pad(host, 1), e.pad(host, 4)
	keysAt := 0.0
	fits := func(p *phone, name string, texts ...string) {
		t.Helper()
		p.resize(narrowest)
		p.see(texts...)
		evaluate[bool](p, `scrollTo({ top: 0, behavior: "instant" }), true`)
		p.glimpse(name)
		if hidden := ask[[]string](p, "outOfSight", ".key, .pad-bar .button, .prompt .button, .go"); len(hidden) > 0 {
			t.Errorf("%s: it takes scrolling to reach %q", name, hidden)
		}
		top := evaluate[float64](p, `document.querySelector(".plus").getBoundingClientRect().top`)
		if keysAt = cmp.Or(keysAt, top); math.Abs(top-keysAt) > 4 {
			t.Errorf("%s: the keys have moved from %v to %v", name, keysAt, top)
		}
	}
	onTV := func(name string, texts ...string) {
		t.Helper()
		host.see(texts...)
		for _, size := range []screen{projector, smallTV} {
			host.resize(size)
			host.glimpse(name)
			if hidden := ask[[]string](host, "outOfSight", ".centrepiece > *"); len(hidden) > 0 {
				t.Errorf("%s: at %v, the big screen cuts off %q", name, size, hidden)
			}
		}
	}

	e.nextRound()
	host.open(e.page("screen"))
	fits(pad, "blank", "The highest starts")
	head.score(0, "High")
	fits(head, "racing", "Play to 21")
	pad.score(1, "+5", "Low")
	fits(pad, "following", "Head table: 15 of 21", "Bell on a Bunko, or in 1:5")
	onTV("race", "Any Bunko rings the bell")
	pad.score(0, "Bunko!")
	pad.tapIn(sideOf(0)+" .pop", "")
	fits(pad, "bell", "hasn’t rolled")
	pad.inspect("bell")
	onTV("bell", "A Bunko at table 4 rang the bell", "still gets a turn")
	head.score(1, "High")
	fits(head, "level", "If level")
	pad.pressFinal()
	fits(pad, "final", "Go to table 3", "Keep your partner")

	host.wantPrinted(e, "tables", 2)
}
