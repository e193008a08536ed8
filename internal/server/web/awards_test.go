package web_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/pot"
	"bunco/internal/live"
)

const partyPrizes = "do=pot&prize=wins&wins.place=10&wins.then=&wins.then=points&named0.name=Best+hat&named0.place=5&draw0.name=Wine&draw0.winners=2&draw0.place=3"

// withPartyPrizes has Ann and Cyd ahead of Eve and Gus on points, and level on wins.
func withPartyPrizes(t *testing.T) *hall {
	h := newSite(t).tallying("")
	h.post(h.host, partyPrizes).want(http.StatusOK)
	h.final(1, 21, 3)
	h.final(2, 9, 4)
	return h
}

func (h *hall) awarded(name string) (ids []record.ID) {
	must(h.t, h.event.Read(func(v live.View) { ids = v.Game.Awarded(name) }))
	return ids
}

func (h *hall) prizes() (listed string) {
	must(h.t, h.event.Read(func(v live.View) { listed = fmt.Sprint(v.Game.Rules.Prizes) }))
	return listed
}

func TestThePrizeEditorSavesWhatItShows(t *testing.T) {
	h := withPartyPrizes(t)
	if got := h.prizes(); got != "[{wins [10]  [points] []} {named [5] Best hat [] []} {draw [3 3] Wine [] []}]" {
		t.Errorf("the prizes are %s", got)
	}
	h.post(h.host, partyPrizes+"&draw1.name=&draw1.winners=3&draw1.place=9&draw1.place=1&wins.then=buncos&wins.then=losses").want(http.StatusOK)
	before := h.prizes()
	h.host.open(h.page("money")).press("Save").want(http.StatusOK, "Saved")
	if got := h.prizes(); got != before || got != "[{wins [10]  [points buncos losses] []} {named [5] Best hat [] []} {draw [3 3] Wine [] []} {draw [9 1 1] Door prize [] []}]" {
		t.Errorf("the prizes were %s, and are %s", before, got)
	}
	for fields, why := range map[string]string{"&draw1.name=Best+hat": "a name of its own", "&named1.name=&named1.place=2": "needs a name", "&draw1.name=Soap&draw1.winners=0": "from 1 to"} {
		h.post(h.host, partyPrizes+fields).want(http.StatusUnprocessableEntity, why)
	}
}

func TestANamedPrizeIsOneTapDuringPlayAndKeepsItsWinnerWhenRenamed(t *testing.T) {
	h := withPartyPrizes(t)
	tap := h.host.open(h.page("host")).want(http.StatusOK, "Say who won “Best hat”").wantNo("Wine").formSending("add", "p2")
	tap.send()
	host := tap.send().want(http.StatusOK, "Best hat: Bea").formSending("add", "p4").send().want(http.StatusOK, "Best hat: Bea and Dot")
	host.formSending("drop", "p2").send().want(http.StatusOK, "Best hat: Dot")

	h.host.open(h.page("money")).form("Save").with("named0.name", "Best costume").with("draw0.name", "").send().want(http.StatusOK)
	h.do(game.End{})
	h.host.open(h.page("print/payout")).want(http.StatusOK, "Best costume: $5").wantNo("Wine")
	if got := h.awarded("Best costume"); !slices.Equal(got, []record.ID{"p4"}) {
		t.Errorf("it went to %v", got)
	}
}

func TestThePrizeGivingNamesAWinnerAndThenDraws(t *testing.T) {
	h := withPartyPrizes(t)
	h.do(game.End{})
	h.host.open(h.page("host")).want(http.StatusOK, "“Wine” has no winner yet")
	remote := h.host.open(h.page("screen")).press("Start the prize-giving").want(http.StatusOK, "Best hat", "Who won?")
	remote.form("Show who won").send().want(http.StatusUnprocessableEntity, "Please choose who won")
	remote = remote.press("Skip it").want(http.StatusOK, "Wine").press("Back")
	remote = remote.form("Show who won").with("add", "p2").send().want(http.StatusOK, "Take it back from Bea")
	h.players["p2"].open(h.page("play/p2")).want(http.StatusOK, "That’s you! You won:", "Best hat")

	remote = remote.press("Next prize").press("Draw the winners").want(http.StatusOK, "$3 each")
	first := h.awarded("Wine")
	remote = remote.formSending("instead", string(first[0])).send().want(http.StatusOK)
	second := h.awarded("Wine")
	if len(second) != 2 || slices.Contains(first, second[0]) || second[1] != first[1] {
		t.Errorf("%v were drawn, and then %v", first, second)
	}
	for _, id := range slices.Concat(first, second) {
		if slices.Contains([]record.ID{"p1", "p2", "p3"}, id) {
			t.Errorf("%s was drawn, and had won already", id)
		}
	}
	remote.press("Next prize").press("Show who won").want(http.StatusOK, "The top prize", "Ann and Cyd", "1 win, 21 points")
	h.host.open(h.page("results")).want(http.StatusOK, "Best hat", "Wine").wantNo("Not drawn yet")
}

func TestTheRuleSheetGivesAShareAsAShare(t *testing.T) {
	h := newSite(t).hall(rules.Tallied, "", eight)
	money := pot.Plan{BuyIn: 10 * rules.One, Prizes: []pot.Prize{{For: rules.Named, Name: "50/50", Places: []pot.Worth{{Percent: 50 * rules.One}}}}}
	h.do(event.SetPot{Plan: money})
	h.host.open(h.page("rules")).want(http.StatusOK, "50/50: 50% of the pot.").wantNo("set aside")

	money.Kept.Amount = 4 * rules.One
	h.do(event.SetPot{Plan: money})
	h.do(event.MarkPaid{Player: "p1", On: true})
	for _, page := range []string{"rules", "house-rules", "print/rules"} {
		h.host.open(h.page(page)).want(http.StatusOK, "50/50: 50% of the pot.", "what is left after $4 is set aside")
	}
}

func TestTheRuleSheetLeadsOnlyTheHostToWhatCanStillChange(t *testing.T) {
	h := newSite(t).hall(rules.Tallied, "", eight)
	h.players["p1"].open(h.page("rules")).want(http.StatusOK).wantNo("Change the")
	h.host.open(h.page("rules")).want(http.StatusOK, "Change these rules", "Change the prizes")
	h.do(game.NextRound{Target: 4})
	h.host.open(h.page("rules")).want(http.StatusOK, "Change the prizes").wantNo("Change these rules")
}

func TestTheBigScreenNamesEveryoneWhoWasDrawn(t *testing.T) {
	h := newSite(t).hall(rules.Cards, `, "games": 1`, eight+" Ida Joy Kit Lou")
	h.post(h.host, "do=pot&draw0.name=Pie&draw0.winners=11").want(http.StatusOK)
	h.do(game.NextRound{})
	h.do(game.Card{Card: record.Card{Player: "p1", Game: 1, Totals: record.Totals{Points: 9}}})
	h.do(game.End{})
	h.do(event.Ceremony{Step: 1})
	h.host.open(h.page("screen")).press("Draw the winners").want(http.StatusOK)
	tv := h.scan(access.Identity{Role: access.Screen}).wantNo("others")
	must(t, h.event.Read(func(v live.View) {
		drawn := v.Game.Awarded("Pie")
		if len(drawn) != 11 {
			t.Errorf("%v were drawn", drawn)
		}
		for _, id := range drawn {
			tv.want(http.StatusOK, v.Label(id))
		}
	}))
}

func TestADrawWithNobodyLeftSaysSoAndTheHostChooses(t *testing.T) {
	h := newSite(t).tallying("")
	h.post(h.host, "do=pot&prize=wins&wins.place=4&prize=losses&losses.place=4&draw0.name=Wine&draw0.winners=1").want(http.StatusOK)
	h.final(1, 21, 3)
	h.final(2, 9, 4)
	h.do(game.End{})
	h.host.open(h.page("host")).want(http.StatusOK, "nobody is left to draw")
	remote := h.host.open(h.page("screen")).press("Start the prize-giving").want(http.StatusOK, "Nobody is left to draw")
	remote.form("Show who won").with("add", "p2").send().want(http.StatusOK, "Take it back from Bea").wantNo("raw again")
}

func TestThePrizeGivingOffersToBreakATieOnlyWhereThereIsOne(t *testing.T) {
	h := withPartyPrizes(t)
	h.do(game.End{})
	remote := h.host.open(h.page("screen")).want(http.StatusOK, "Break a tie")
	remote = remote.press("Start the prize-giving").wantNo("Break a tie").press("Skip it").wantNo("Break a tie")
	remote.press("Skip it").want(http.StatusOK, "Most wins", "Break a tie")
}

func TestAClubsKittyCountsAwardsAndItsNextNightOffersThemAfresh(t *testing.T) {
	h := withPartyPrizes(t)
	h.post(h.host, partyPrizes+"&buy-in=5").want(http.StatusOK)
	for i := range 8 {
		h.do(event.MarkPaid{Player: record.ID(fmt.Sprint("p", i+1)), On: true})
	}
	h.do(game.End{})
	h.do(game.Give{Name: "Best hat", Players: []record.ID{"p2"}})
	home := h.host.open(h.page("monthly")).press("We play every month").want(http.StatusOK)
	kitty := func() screen { return h.host.open(home.address + "/kitty") }
	kitty().want(http.StatusOK, "In the kitty: $25")
	h.do(game.Give{Name: "Wine"})
	kitty().want(http.StatusOK, "In the kitty: $19")
	h.do(game.Give{Name: "Best hat", Players: []record.ID{}})
	kitty().want(http.StatusOK, "In the kitty: $24")

	next := home.again().press("Get this night ready").want(http.StatusOK)
	h.host.open(strings.TrimSuffix(next.address, "host")+"rules").want(http.StatusOK, "it goes by most points", "Best hat: $5", "Wine: $3 each")
}

func TestAMoneyPageLeftOpenTakesNoPrizeAwayUnasked(t *testing.T) {
	h := withPartyPrizes(t)
	leftOpen := h.host.open(h.page("money")).form("Save").with("named0.place", "7")
	adding := h.host.open(h.page("money")).form("Save").with("named1.name", "First Bunco").with("buy-in", "5").
		with("price-name", "Pair ").with("price", "9").with("price-places", "2")
	adding.send().want(http.StatusOK, "Saved")
	adding.send().want(http.StatusOK, "Saved")
	added := h.prizes()

	refused := leftOpen.send().want(http.StatusConflict, "have changed since you opened this page")
	if got := h.prizes(); got != added {
		t.Errorf("the prizes were %s, and are %s", added, got)
	}
	refused.press("Save").want(http.StatusOK, "Saved")
	if got := h.prizes(); !strings.Contains(got, "[7] Best hat") || strings.Contains(got, "First Bunco") {
		t.Errorf("after a second Save the prizes are %s", got)
	}
}
