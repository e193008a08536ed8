package web_test

import (
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/server/api"
	"bunco/internal/server/limit"
)

func TestAThreadIsPagedAndOpenToOtherTables(t *testing.T) {
	p := newSite(t).party("Ann", "Bea", "Cyd", "Dot", "Eve", "Fay", "Gus", "Hal")
	p.start()
	var table int
	p.look(func(v live.View) { table = v.Game.TableNumberOf("p1") })
	own, other := p.page(fmt.Sprint("threads/", table)), p.page(fmt.Sprint("threads/", 3-table))
	ann := p.players["p1"]
	for i := range 45 {
		form := ann.open(own).form("Send").with("text", fmt.Sprintf("<b>%d</b>", i))
		form.send()
		if i == 44 {
			form.send() // a second tap
		}
	}
	if newest := p.watcher().open(own).want(http.StatusOK, "<b>44</b>", "<b>5</b>", "Page 1 of 2").wantNo("<b>4</b>").wantNo("Say something"); strings.Count(newest.text(), "<b>44</b>") != 1 {
		t.Errorf("a form sent twice made two messages: %s", newest.text())
	}
	ann.open(own+"?page=2").want(http.StatusOK, "<b>4</b>", "<b>0</b>", "Round 1 begins").wantNo("<b>5</b>").wantNo("Remove")
	ann.open(other).want(http.StatusOK, "Round 1 begins").wantNo("Say something")
	ann.open(p.page("threads/3")).want(http.StatusNotFound)
	p.host.open(own).form("Yes, remove it").send().want(http.StatusOK, "The host removed a message.", "<b>43</b>").wantNo("<b>44</b>")
}

func TestAPasteIsShownBeforeItIsSavedOnce(t *testing.T) {
	s := newSite(t)
	p := &party{site: s, host: s.visitor()}
	door := p.host.open("/new").form("Create").with("way", "days").with("days", "typed").with("rules", "classic").send()
	var err error
	p.event, err = s.events.Event(access.EventID(strings.Split(door.address, "/")[2]))
	must(t, err)
	for _, name := range []string{"Ann", "Bea", "Cyd", "Dot"} {
		door = door.form("Add").with("name", name).send()
	}
	p.start()
	var line string
	p.look(func(v live.View) { line = v.Label(v.Game.Current().Table(1).Holder()) + ": 1 2 3\n" })

	before, form := p.everything(), p.host.open(p.page("paste")).form("See how it reads")
	shown := form.with("text", line+line).send().want(http.StatusOK, "Nothing is saved yet", "now 2–0")
	form.with("text", line+"Mo: 442").send().want(http.StatusOK, "Nobody at the tables is called Mo", "Save 1 roll, and leave the rest")
	watcher := shown.form("Save 2 rolls")
	watcher.visitor = p.watcher()
	watcher.send().want(http.StatusForbidden)
	p.wantUnchanged(before)

	shown.form("Save 2 rolls").send().want(http.StatusOK)
	shown.form("Save 2 rolls").send().wantRefusal(http.StatusConflict)
	if _, rolls := p.headTable(); rolls != 2 {
		t.Errorf("a paste of 2 rolls, sent twice, made %d", rolls)
	}
}

// published returns all that the host can read of an event, through the site and the API.
func (p *party) published() string {
	p.t.Helper()
	var all strings.Builder
	programs, seen := api.New(p.events, limit.Standard(), slog.New(slog.DiscardHandler)), map[string]bool{}
	queue := []string{p.page("host"), p.page("dice"), p.page("results"), p.page("screen")}
	for ; len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		r, err := http.NewRequestWithContext(p.t.Context(), http.MethodGet, p.url+queue[0], nil)
		must(p.t, err)
		answer, err := p.host.client.Do(r)
		must(p.t, err)
		_, err = io.Copy(&all, answer.Body)
		must(p.t, err)
		must(p.t, answer.Body.Close())
		for _, a := range elements(p.host.open(queue[0]).root, "a") {
			if href := attrOf(a, "href"); strings.HasPrefix(href, p.page("")) {
				queue = append(queue, href)
			}
		}
	}
	token := p.host.open(p.page("links")).value("host-link")
	for _, path := range []string{"", "/record", "/results"} {
		r, w := httptest.NewRequestWithContext(p.t.Context(), http.MethodGet, api.Prefix+"/events/"+string(p.event.ID)+path, nil), httptest.NewRecorder()
		r.Header.Set("Authorization", "Bearer "+token[strings.LastIndexByte(token, '/')+1:])
		if programs.ServeHTTP(w, r); w.Code != http.StatusOK {
			p.t.Fatalf("%s answered %d", r.URL, w.Code)
		}
		all.WriteString(w.Body.String())
	}
	return all.String()
}

func TestTheSeedIsSecretUntilTheEnd(t *testing.T) {
	p := newSite(t).party("Ann", "Bea", "Cyd", "Dot")
	early := p.published()
	p.start()
	holder, _ := p.headTable()
	p.players[holder].open(p.page("play/" + string(holder))).form("Roll just once").send().want(http.StatusOK)
	early += p.published()
	hash := p.host.open(p.page("dice")).value("seed-hash")

	p.host.request(http.MethodPost, p.page("host"), map[string][]string{"do": {"end"}}).want(http.StatusOK)
	p.look(func(v live.View) {
		if v.Game.Seed == nil || v.Game.Seed.Hash() != hash {
			t.Errorf("the seed is %v, and the hash shown was %s", v.Game.Seed, hash)
		}
	})
	seed := p.host.open(p.page("dice")).value("seed")
	if strings.Contains(early, seed) || !strings.Contains(p.published(), seed) {
		t.Errorf("the seed %s must be published after the end, and only then", seed)
	}
}

func TestNobodyWalksToATableByPost(t *testing.T) {
	h := newSite(t).hall(rules.Rolled, `, "turn_time": "24h", "roll_gap": "0s"`, eight)
	h.do(game.NextRound{})
	for done := false; !done; {
		holder, _ := h.headTable()
		h.players[holder].open(h.page("play/" + string(holder))).button("roll").send().want(http.StatusOK)
		h.look(func(v live.View) { done = v.Game.Current().Table(1).Done() })
	}
	said := ""
	for _, id := range []record.ID{"p1", "p2"} {
		said += h.players[id].open(h.page("play/" + string(id))).wantNo("Go to table").text()
	}
	if !strings.Contains(said, "You play next at table 2") || !strings.Contains(said, "You stay at the head table") {
		t.Errorf("the two teams are told: %s", said)
	}
}

func TestTheForumsCopyFollowsTheGame(t *testing.T) {
	p := newSite(t).party("Ann", "Bea", "Cyd", "Dot")
	p.start()
	view := elements(p.host.open(p.page("copy")).root, "div")[0]
	if _, follows := attr(view, "data-follows"); !follows {
		t.Error("a page left open would copy old scores")
	}
}

func TestAPlayerIsWarnedBeforeAMissedTurnCostsTheSeat(t *testing.T) {
	for missedTurns, warned := range map[int]bool{0: false, 1: true, 2: false} {
		h := newSite(t).hall(rules.Rolled, fmt.Sprintf(`, "turn_time": "24h", "missed_turns": %d`, missedTurns), "Ann Bea Cyd Dot")
		h.do(game.NextRound{})
		holder, _ := h.headTable()
		if text := h.players[holder].open(h.page("play/" + string(holder))).text(); strings.Contains(text, "your seat goes to someone else") != warned {
			t.Errorf("with missed_turns = %d the page says: %s", missedTurns, text)
		}
	}
}

func TestAPlayerUndoesARollOfTheLastRoundWhileTheNextIsPicking(t *testing.T) {
	h := newSite(t).hall(rules.Typed, `, "partners": "chosen"`, "Ann Bea Cyd Dot")
	h.do(game.NextRound{Target: 4})
	h.do(game.NextRound{})
	h.do(game.Roll{Table: 1, Dice: &[3]dice.Face{4, 4, 4}})
	h.do(game.NextRound{})
	h.players["p1"].open(h.page("play/p1")).want(http.StatusOK, "Pick your partner").press("Undo the last throw").want(http.StatusOK, "round 1 of").wantNo("Pick your partner")
}
