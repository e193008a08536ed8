package web_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/live"
)

// throw types rolls such as "441" for whoever holds the dice at a table.
func (h *hall) throw(table int, throws ...string) {
	h.t.Helper()
	for _, throw := range throws {
		roll := game.Roll{Table: table, Dice: &[3]dice.Face{dice.Face(throw[0] - '0'), dice.Face(throw[1] - '0'), dice.Face(throw[2] - '0')}}
		h.look(func(v live.View) { roll.Player = v.Game.Current().Table(table).Rollers()[0] })
		h.do(roll)
	}
}

// typing is eight people in round 1, rolling for 4s in the order that they signed up.
func (s *site) typing(settings string) *hall {
	s.t.Helper()
	h := s.hall(rules.Typed, settings, eight)
	h.do(game.NextRound{Target: 4})
	h.do(game.SetTeams{Round: 1, Tables: []game.TableChoice{
		{Table: 1, Order: [2]record.ID{"p1", "p2"}}, {Table: 2, Order: [2]record.ID{"p5", "p6"}},
	}})
	return h
}

func (h *hall) pageOf(id record.ID) screen {
	h.t.Helper()
	return h.players[id].open(h.page("play/" + string(id)))
}

func TestAPadScoresPairsAndLowTriples(t *testing.T) {
	h := newSite(t).tallying(`, "pair_points": 5, "low_triple_points": 3`)
	h.pad(2).wantNo("+2").button("plus-0-5").send().press("Low triple +3").press("High triple +6")
	h.wantSheet(1, 2, "14-0 []")
}

func TestABuncoAtAnyPadRingsTheBellAndUndoTakesItBack(t *testing.T) {
	h := newSite(t).tallying(`, "bunco_rings_bell": true, "after_bell": "finish-turn"`)
	pad := h.pad(2).press("+2").want(http.StatusOK, "Any Bunko rings the bell").wantNo("Ring the bell")
	pad = pad.press("Eve").want(http.StatusOK, "mid-turn finishes")
	h.scan(access.Identity{Role: access.Screen}).want(http.StatusOK, "A Bunko at table 2 rang the bell.")
	h.pageOf("p1").want(http.StatusOK, "A Bunko at table 2 rang the bell.")
	pad.press("Undo")
	h.wantBell(false)
	h.pad(1).press("Ann").want(http.StatusOK, "Stop rolling") // it won the race too
}

func TestAGhostsBuncoOffersTheBellThoughItIsOnNobodysCard(t *testing.T) {
	h := newSite(t).hall(rules.Tallied, `, "bunco_rings_bell": true, "ghost_credit": "nobody"`, "Ann Bea Cyd Dot Eve Flo Gus")
	h.do(game.NextRound{Target: 4})
	pad := h.pad(2).press("Ghost").press("Ring the bell")
	h.wantBell(true)
	pad.press("Undo")
	h.wantBell(false)
}

func TestAnOwedTurnOnAPadPassesTheCap(t *testing.T) {
	h := newSite(t).tallying(`, "everyone_rolls": true, "cap_at_goal": true, "round_ends": "each-table", "bunco_rings_bell": true, "goal": 2`)
	pad := h.pad(1).press("+1").press("+2").want(http.StatusOK, "That’s 2! Only those who haven’t rolled")
	pad.press("Bea").wantNo("Ring the bell")
	h.wantSheet(1, 1, "2-21 [p2]")
	h.wantBell(false)
}

func TestAWipeOutInAnOwedTurnLeavesTheBellRung(t *testing.T) {
	h := newSite(t).tallying(`, "everyone_rolls": true, "wipeout": true`)
	pad := h.pad(1).press("Ann").press("Ring the bell").press("Wipe-out")
	h.wantSheet(1, 1, "0-0 [p1]")
	h.wantBell(true)
	pad = pad.press("Undo")
	h.wantBell(true)
	pad.press("Undo")
	h.wantBell(false)
}

func TestPlayersAreToldWhoStillGetsATurn(t *testing.T) {
	h := newSite(t).typing(`, "everyone_rolls": true, "bunco_rings_bell": true, "after_bell": "finish-turn", "pair_points": 5`)
	h.throw(1, "123", "441")
	h.pageOf("p1").want(http.StatusOK, "+5 points")
	h.throw(2, "444")
	h.pageOf("p2").want(http.StatusOK, "A Bunko at table 2 rang the bell. Finish your turn. Cyd and Dot still get a turn each.")
	h.pageOf("p4").want(http.StatusOK, "Bea finishes this turn. You still get your turn.")
	h.throw(1, "123", "123")
	h.pageOf("p1").want(http.StatusOK, "Dot still gets a turn.")
	h.host.open(h.page("threads/1")).want(http.StatusOK, "A Bunko at table 2 rang the bell. This round is ending.", "so Cyd and Dot still get a turn each.").wantNo("Dot still gets")
}

func TestATableThatWinsItsOwnRaceIsNotToldOfABell(t *testing.T) {
	h := newSite(t).typing(`, "everyone_rolls": true, "round_ends": "each-table"`)
	h.throw(2, "444")
	h.pageOf("p6").want(http.StatusOK, "That’s 21! You still get your turn.").wantNo("bell")
}

func TestNobodyPicksAtAHeadTableThatKeepsPartners(t *testing.T) {
	h := newSite(t).hall(rules.Tallied, `, "head_keeps_partners": true, "partners": "chosen", "movement": "losers-down"`, eight)
	h.do(game.NextRound{Target: 4})
	h.pad(1).press("Cyd")
	h.pad(2).press("Gus")
	h.final(1, 21, 3)
	h.pad(1).want(http.StatusOK, "Stay hereKeep your partner.", "Go to table 2Then pick new partners.")
	h.pageOf("p1").want(http.StatusOK, "Stay at the head table, and keep Cyd as your partner.")
	h.final(2, 5, 3)
	h.pageOf("p6").want(http.StatusOK, "Go to the head table, and keep Hal as your partner.")
	h.do(game.NextRound{Target: 4})
	h.pad(1).want(http.StatusOK, "Partners stay together here", "Ann and Cyd").wantNo("Wrong partners")
	h.pageOf("p1").want(http.StatusOK, "Your partner is Cyd", "Partners stay together").wantNo("picked first")
	h.host.open(h.page("picks")).want(http.StatusOK, "Partners stay together here.", "No pick")
	h.pad(2).want(http.StatusOK, "’s partner?")
}

func TestTableCardsFollowGroupsAndTheBell(t *testing.T) {
	h := newSite(t).hall(rules.Cards, `, "movement": "losers-down", "group_tables": 2, "head_keeps_partners": true, "bunco_rings_bell": true`, eight)
	h.host.open(h.page("print/tables?tables=4")).want(http.StatusOK,
		"Ring the bell when a team here reaches 21 or anyone here rolls a Bunko.",
		"Table 3Your group is tables 3 and 4.Ring the bell when anyone here rolls a Bunko.Winners stay hereLosers go to table 4At this table, keep the partner",
		"Losers go to table 3At this table, change partners.")
}

func TestEveryRuleSheetPicturesTheMovesAndKeepsTheNotesAsText(t *testing.T) {
	for settings, want := range map[string]string{
		`"movement": "ring-up"`:                        "At table 3, winners go to table 1 and losers stay.",
		`"movement": "ring-down"`:                      "At table 1, winners go to table 3 and losers stay.",
		`"movement": "drop"`:                           "At table 1, winners stay and losers go to table 3.",
		`"movement": "ladder"`:                         "At table 2, winners go to table 1 and losers go to table 3.",
		`"movement": "losers-down"`:                    "At table 3, winners stay and losers go to table 1.",
		`"movement": "losers-down", "group_tables": 2`: "At table 2, winners stay and losers go to table 1.",
	} {
		h := newSite(t).hall(rules.Cards, `, "house_notes": "Bring <b>$5</b>", `+settings, eight+" Ida")
		for _, page := range []string{"house-rules", "rules", "print/rules"} {
			sheet := h.host.open(h.page(page)).want(http.StatusOK, "Bring <b>$5</b>")
			pictures := elements(elements(sheet.root, "figure")[0], "svg")
			if !slices.ContainsFunc(pictures[0].Attr, func(a html.Attribute) bool { return a.Key == "aria-label" && strings.Contains(a.Val, want) }) {
				t.Errorf("%s: the picture on %s does not show %q: %v", settings, page, want, pictures[0].Attr)
			}
		}
	}
}
