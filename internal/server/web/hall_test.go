package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/live"
)

// A hall is a party with real dice, seated in sign-up order: p1 to p4 at the
// head table, with Ann and Cyd against Bea and Dot.
type hall struct {
	*party
	asHost event.Caller
}

const eight = "Ann Bea Cyd Dot Eve Flo Gus Hal"

// hall plays by the hall's rules with some settings changed, as in `, "goal": 5`.
func (s *site) hall(dice rules.Dice, settings, guests string) *hall {
	s.t.Helper()
	house, err := rules.Hall().With([]byte(`{"seating": "signup"` + settings + "}"))
	must(s.t, err)
	c, err := s.events.Create(event.Plan{Title: "Hall night", Dice: dice, Rules: house, Players: strings.Fields(guests)})
	must(s.t, err)
	h := &hall{&party{site: s, event: c.Event, host: s.visitor(), players: map[record.ID]*visitor{}}, c.Host}
	h.host.open(access.LinkPath(c.Event.ID, c.Host.Token))
	for _, p := range c.Players {
		h.players[p.ID] = s.visitor()
		h.players[p.ID].open(access.LinkPath(c.Event.ID, p.Token))
	}
	return h
}

// tallying is eight people in round 1.
func (s *site) tallying(settings string) *hall {
	s.t.Helper()
	h := s.hall(rules.Tallied, settings, eight)
	h.do(game.NextRound{Target: 4})
	return h
}

func (h *hall) do(a event.Command) {
	h.t.Helper()
	_, err := h.event.Do(h.asHost, "", a)
	must(h.t, err)
}

// final closes a table of round 1.
func (h *hall) final(table, us, them int) {
	h.t.Helper()
	h.do(game.Sheet{Sheet: record.Sheet{Round: 1, Table: table, Points: [2]int{us, them}, Final: true}})
}

// scan opens one of the shared links on a new phone.
func (h *hall) scan(who access.Identity) screen {
	h.t.Helper()
	var token access.Token
	h.look(func(v live.View) { token = v.SharedKey.Token(who) })
	return h.visitor().open(access.LinkPath(h.event.ID, token))
}

func (h *hall) pad(table int) screen {
	h.t.Helper()
	return h.scan(access.AsPad(table)).want(http.StatusOK)
}

// wantSheet takes a score as "21-3 [p1] won by 0": its points, its Buncos, and its winner once final.
func (h *hall) wantSheet(round, table int, want string) {
	h.t.Helper()
	var sheet record.Sheet
	h.look(func(v live.View) { sheet = v.Game.Rounds[round-1].Sheet(v.Game.Rounds[round-1].Table(table)) })
	got := fmt.Sprintf("%d-%d %v", sheet.Points[0], sheet.Points[1], sheet.Buncos)
	if sheet.Final {
		got += fmt.Sprint(" won by ", *sheet.Winner)
	}
	if got != want {
		h.t.Fatalf("round %d, table %d is %s, want %s", round, table, got, want)
	}
}

func (h *hall) wantSeats(want string) {
	h.t.Helper()
	var got string
	h.look(func(v live.View) { got = fmt.Sprint(v.Game.Tables()) })
	if got != want {
		h.t.Fatalf("the seats are %s, want %s", got, want)
	}
}

func (h *hall) results() (results game.Results) {
	h.t.Helper()
	h.look(func(v live.View) { results = v.Results() })
	return results
}

func (s screen) again() screen {
	s.t.Helper()
	return s.open(s.address)
}

// press sends a form just as the page has it, and wants it taken.
func (s screen) press(label string) screen {
	s.t.Helper()
	return s.form(label).send().want(http.StatusOK)
}

func TestAHallsPrizesWaitForTheHostOnEveryPageOfAPlayers(t *testing.T) {
	h := newSite(t).tallying("")
	h.final(1, 21, 3)
	h.final(2, 9, 4)
	h.do(game.End{})
	for _, path := range []string{"play/p1", "results"} {
		h.players["p1"].open(h.page(path)).want(http.StatusOK, "The host will give out the prizes")
	}
	h.host.open(h.page("results")).want(http.StatusOK, "And the winners are")
	h.do(event.Ceremony{Step: 99})
	h.players["p1"].open(h.page("results")).want(http.StatusOK, "And the winners are")
}

func TestATableWithPointsOnItsPadIsStillPlaying(t *testing.T) {
	h := newSite(t).tallying("")
	h.host.open(h.page("tables")).want(http.StatusOK, "No score yet").wantNo("Still playing")
	for table := 1; table <= 2; table++ {
		h.do(game.Sheet{Sheet: record.Sheet{Round: 1, Table: table, Points: [2]int{0, 5}}})
	}
	h.host.open(h.page("tables")).want(http.StatusOK, "Still playing").wantNo("No score yet")
}
