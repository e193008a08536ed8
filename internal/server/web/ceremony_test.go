package web_test

import (
	"net/http"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/pot"
	"bunco/internal/live"
)

// withPrizes is a finished hall. Ann and Cyd tie for 1st, Eve and Gus are 3rd, and Bea and Dot share a smaller prize.
func withPrizes(t *testing.T, door string) *hall {
	h := newSite(t).tallying("")
	h.do(event.SetPot{Plan: pot.Plan{Door: pot.Door{Name: door}, Prizes: []pot.Prize{
		{For: rules.FewestPoints, Places: []pot.Worth{{Amount: rules.One}}},
		{For: rules.MostPoints, Places: []pot.Worth{{Amount: 30 * rules.One}, {Amount: 20 * rules.One}, {Amount: 10 * rules.One}}},
		{For: rules.Everyone, Places: []pot.Worth{{Amount: rules.One}}},
	}}})
	h.final(1, 21, 3)
	h.final(2, 9, 4)
	h.do(game.End{})
	return h
}

func TestThePrizeGivingBuildsToTheTopPrizeAndNoPhoneIsAhead(t *testing.T) {
	h := withPrizes(t, "A candle")
	tv := h.scan(access.Identity{Role: access.Screen}).want(http.StatusOK, "Everyone who played: $1")
	ann := h.players["p1"].open(h.page("play/p1"))
	remote := h.host.open(h.page("screen")).press("Start the prize-giving").want(http.StatusOK, "Door prize (A candle)", "And it goes to")
	draw := remote.form("Draw the winner")
	draw.send()
	var lucky record.ID
	must(t, h.event.Read(func(v live.View) { lucky = v.Game.Awarded("Door prize (A candle)")[0] }))
	remote = draw.send().want(http.StatusOK)
	must(t, h.event.Read(func(v live.View) {
		if now := v.Game.Awarded("Door prize (A candle)")[0]; now != lucky || v.Ceremony != 2 {
			t.Errorf("a second press drew %s after %s, at step %d", now, lucky, v.Ceremony)
		}
		remote.want(http.StatusOK, v.Label(lucky))
	}))

	remote = remote.press("Next prize").press("Show who won").want(http.StatusOK, "Bea and Dot")
	remote = remote.press("Next prize").want(http.StatusOK, "The top prize", "And in 3rd place")
	remote = remote.press("Show 3rd place")
	tv.again().want(http.StatusOK, "Eve and Gus", "And in 1st place").wantNo("Ann")
	ann.again().want(http.StatusOK, "The host will give out the prizes", "3rd place").wantNo("That’s you")
	for _, page := range []string{"results", "tables"} {
		tv.open(h.page(page)).want(http.StatusOK, "The host will give out the prizes")
	}
	remote = remote.press("Show who won")
	tv.again().want(http.StatusOK, "Ann and Cyd", "$25.00 each")
	ann.again().want(http.StatusOK, "That’s you! You won:", "Most points, 1st place")
	remote.press("Show all the prizes").want(http.StatusOK, "Save the picture", "Ann and Cyd", "Bea and Dot", "(A candle)")
	ann.again().want(http.StatusOK, "See the results picture")
}

func TestAnyStoredStepShowsSomething(t *testing.T) {
	h := withPrizes(t, "A candle")
	for step, want := range map[int]string{2: "Draw the winner", 7: "Show all the prizes", 8: "Save the picture", 1 << 40: "Draw for “Door prize (A candle)”"} {
		h.do(event.Ceremony{Step: step})
		h.host.open(h.page("screen")).want(http.StatusOK, want)
	}
	h.do(event.Ceremony{Step: 99})
	h.host.open(h.page("screen")).press("Back").want(http.StatusOK, "The top prize", "Ann and Cyd")
}

func TestWithNothingToAnnounceThereIsNoPrizeGiving(t *testing.T) {
	h := newSite(t).tallying("")
	h.do(game.End{})
	h.host.open(h.page("screen")).want(http.StatusOK, "Nobody won a prize").wantNo("Start the prize-giving")
	h.players["p1"].open(h.page("play/p1")).want(http.StatusOK, "Thanks for playing")
}
