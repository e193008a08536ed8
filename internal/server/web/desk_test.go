package web_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
)

func (s screen) swap(a, b string) filledForm {
	s.t.Helper()
	return s.form("Swap them").with("a", s.option(a)).with("b", s.option(b))
}

func TestReseatingChangesNothingUntilTheRoundStarts(t *testing.T) {
	h := newSite(t).tallying("")
	h.host.open(h.page("reseat")).want(http.StatusOK, "when every table has finished")
	h.final(1, 21, 3)
	h.final(2, 9, 3)
	h.do(event.AddPlayer{Name: "Ivy"})
	before := h.everything()
	draft := h.host.open(h.page("reseat")).want(http.StatusOK, "Without a seat: Ivy").press("Add a table")
	draft = draft.swap("Ann", "Ivy").send().press("Add a table").press("Take it away")
	draft = draft.form("Swap them").send().wantRefusal(http.StatusUnprocessableEntity)
	h.wantUnchanged(before)

	start := draft.form("Start with these seats")
	start.send().want(http.StatusOK, "round 2 of")
	start.send().wantRefusal(http.StatusConflict)
	h.wantSeats("[[p2 p4 p5 p7] [p9 p3 p6 p8] [p1 ghost1 ghost2 ghost3]]")
}

func TestPlansThatNoPageSends(t *testing.T) {
	h := newSite(t).hall(rules.Tallied, "", eight)
	draft, before := h.host.open(h.page("reseat")), h.everything()
	for plan, status := range map[string]int{
		"": http.StatusUnprocessableEntity, "p1,p1,,": http.StatusConflict, "p1,nobody,,": http.StatusConflict, ",,,": http.StatusConflict,
	} {
		draft.form("Start with these seats").with("plan", plan).send().wantRefusal(status)
	}
	h.wantUnchanged(before)
}

func TestTheHostSwapsTwoAtOneTableOrAtTwo(t *testing.T) {
	h := newSite(t).tallying("")
	h.pad(2).press("+1")
	seats := h.host.open(h.page("seats")).swap("Ann", "Bea").send().want(http.StatusOK)
	swap := seats.swap("Dot", "Hal")
	swap.send().want(http.StatusOK)
	swap.send().wantRefusal(http.StatusConflict).form("Swap them").send().wantRefusal(http.StatusUnprocessableEntity)
	h.wantSeats("[[p2 p1 p3 p8] [p5 p6 p7 p4]]")
}

func TestACorrectedWinnerOffersToMoveBothPairs(t *testing.T) {
	h := newSite(t).tallying("")
	h.final(1, 21, 3)
	h.final(2, 9, 3)
	h.do(game.NextRound{})
	h.wantSeats("[[p2 p4 p5 p7] [p1 p3 p6 p8]]")
	move := h.host.open(h.page("entry?round=1")).save("1-2.team1", "13").form("Flo and Hal sat at the head table")
	move.send().want(http.StatusOK).wantNo("Where did they really sit")
	move.send().wantRefusal(http.StatusConflict)
	h.wantSeats("[[p2 p4 p6 p8] [p1 p3 p5 p7]]")
}

// finished is one round, in which Ann, Cyd, Eve and Gus tie on 21 for $10 and $6.
func (s *site) finished() *hall {
	h := s.tallying(`, "games": 1, "rounds": 1, "prizes": [{"for": "points", "amounts": [10, 6]}]`)
	h.final(1, 21, 3)
	h.final(2, 21, 5)
	return h
}

func (h *hall) awards() string {
	var awards []string
	for _, a := range h.results().Awards {
		awards = append(awards, fmt.Sprint(a.Player, " ", int(a.Amount/rules.One)))
	}
	return strings.Join(awards, ", ")
}

func TestARollOff(t *testing.T) {
	h := newSite(t).finished()
	desk := h.host.open(h.page("host"))
	for _, places := range [][]string{nil, {"p5", ""}, {"p5", "p5"}} {
		desk.form("Save the roll-off").with("place", places...).send().wantRefusal(http.StatusUnprocessableEntity)
	}
	if got := h.awards(); got != "p1 4, p3 4, p5 4, p7 4" {
		t.Errorf("before it, the prizes are %s", got)
	}
	desk.form("Save the roll-off").with("place", "p7", "p3").send().want(http.StatusOK, "Change the roll-off")
	if got := h.awards(); got != "p7 10, p3 6" {
		t.Errorf("after it, the prizes are %s", got)
	}
}

func TestARollOffByChancePaysTwoOfThoseWhoTied(t *testing.T) {
	h := newSite(t).finished()
	h.host.open(h.page("host")).press("Let the computer roll")
	if a := h.results().Awards; len(a) != 2 || a[0].Player == a[1].Player || a[0].Amount != 10*rules.One || len(a[1].Tied) != 4 {
		t.Errorf("the prizes are %s", h.awards())
	}
}

func TestTheCeremonyKeepsEachWinnerBackUntilTheHostSays(t *testing.T) {
	h := newSite(t).finished()
	tv := h.scan(access.Identity{Role: access.Screen}).wantNo("Ann").wantNo("Start the prize-giving")
	start := h.host.open(h.page("screen")).form("Start the prize-giving")
	start.send()
	remote := start.send()
	tv.again().want(http.StatusOK, "And it goes to").wantNo("Ann")
	remote = remote.press("Show who won")
	tv.again().want(http.StatusOK, "Ann", "$4")
	remote = remote.press("Back")
	tv.again().wantNo("Ann")
	remote.press("Show who won").press("Show all the prizes").form("Back").with("step", "99").send()
	tv.again().want(http.StatusOK, "Ann", "$4")
}

func (v *visitor) download(path, contentType string) io.Reader {
	v.t.Helper()
	r, err := http.NewRequestWithContext(v.t.Context(), http.MethodGet, v.url+path, nil)
	must(v.t, err)
	answer, err := v.client.Do(r)
	must(v.t, err)
	defer answer.Body.Close()
	if h := answer.Header; !strings.Contains(h.Get("Content-Type"), contentType) || !strings.HasPrefix(h.Get("Content-Disposition"), "attachment") {
		v.t.Fatalf("%s: %s, %v", path, answer.Status, h)
	}
	file, err := io.ReadAll(answer.Body)
	must(v.t, err)
	return strings.NewReader(string(file))
}

func TestDownloads(t *testing.T) {
	h := newSite(t).finished()
	h.do(game.Rename{Player: "p1", Name: "=1+1"})
	for name, want := range map[string]string{
		"results": "=1+1,21,1,0,0,,0,\"Most points, 1st place\",4", "scorecards": "=1+1,1,1,4,1,Cyd,21,1,0,0,,0",
	} {
		text, err := io.ReadAll(h.host.download(h.page("download/"+name+".csv"), "text/csv"))
		must(t, err)
		if got := strings.Split(string(text), "\r\n")[1]; got != "'"+want {
			t.Errorf("%s.csv has %s, want '%s", name, got, want)
		}
		book, err := excelize.OpenReader(h.host.download(h.page("download/"+name+".xlsx"), "spreadsheetml"))
		must(t, err)
		rows, err := book.GetRows(book.GetSheetName(0))
		must(t, err)
		must(t, book.Close())
		if got := strings.Join(rows[1], ","); len(rows) != 9 || got != strings.ReplaceAll(want, `"`, "") {
			t.Errorf("%s.xlsx has %d rows, and %s", name, len(rows), got)
		}
	}
}

func TestAScorecardSaysThatALevelRoundWentToATieBreak(t *testing.T) {
	h := newSite(t).tallying("")
	h.do(game.Sheet{Sheet: record.Sheet{Round: 1, Table: 2, Points: [2]int{2, 2}, Final: true, Winner: new(record.Team(1))}})
	h.host.open(h.page("cards/p5")).want(http.StatusOK, "Lost the tie-break at 2–2")
	h.host.open(h.page("cards/p6")).want(http.StatusOK, "Won the tie-break at 2–2")
}

func TestAnEarlierRoundsScoreCannotBeEmptied(t *testing.T) {
	h := newSite(t).tallying("")
	h.final(1, 21, 3)
	h.final(2, 9, 3)
	h.do(game.NextRound{})
	before := h.everything()
	h.host.open(h.page("entry?round=1")).save("1-2.team0", "", "1-2.team1", "").want(http.StatusOK, "the table needs a score")
	h.wantUnchanged(before)
}

func TestALatecomerIsNotOfferedARoundThatALeaverKeeps(t *testing.T) {
	h := newSite(t).tallying("")
	h.do(game.Replace{Player: "p5", From: game.NextRoundOn})
	h.do(event.AddPlayer{Name: "Mo"})
	desk := h.host.open(h.page("host")).want(http.StatusOK, "In place of Eve, who keeps this round").wantNo("plays this round")
	desk.press("Seat Mo from the next round")
	h.final(2, 30, 4)
	h.host.open(h.page("cards/p5")).want(http.StatusOK, "Won 30–4")
}
