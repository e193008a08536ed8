package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"time"

	"bunco/internal/bunco/game"
)

// The answers are spelled out again here, so that renaming a field fails a test.
type (
	guest struct{ ID, Name, Token string }
	entry struct {
		Type, Player, By, With string
		At                     time.Time
	}
	state struct {
		Phase         string
		Round, Target int
		Paused        bool
		Tables        []table
	}
	table struct {
		Table, Version int
		Seats          [4]string
		Points         [2]int
		Turn           string
		Done           bool
	}
	results struct {
		Finished bool
		Rounds   int
		Bear     string
		Players  []standing
		Awards   []award
	}
	standing struct {
		ID, Name                                        string
		Points, Wins, Losses, Buncos, Triples, Wipeouts int
	}
	award struct {
		For, Player string
		Amount      float64
	}
)

// A party is one event, with all of its tokens.
type party struct {
	*site
	ID      string  `json:"id"`
	Host    string  `json:"host_token"`
	Watcher string  `json:"watch_token"`
	Players []guest `json:"players"`
}

// party makes an event by classic rules, seated in sign-up order and with no
// clock unless the settings give one. Its players' ids are p1, p2 and so on.
func (s *site) party(dice string, people int, settings string) *party {
	s.Helper()
	rules := map[string]any{"seating": "signup", "turn_time": "0s", "roll_gap": "0s"}
	if err := json.Unmarshal([]byte("{"+settings+"}"), &rules); err != nil {
		s.Fatal(err)
	}
	return s.create(map[string]any{"title": "Friday", "preset": "classic", "dice": dice, "rules": rules, "players": guestNames[:people]})
}

var guestNames = strings.Fields("Ann Bea Cy Di Ed Flo Gus Hal Ida Jo Kit Lu")

func (s *site) create(plan map[string]any) *party {
	s.Helper()
	body, err := json.Marshal(plan)
	if err != nil {
		s.Fatal(err)
	}
	p := decode[*party](s.T, s.call("POST", "/api/v1/events", "", string(body)).is(http.StatusCreated).body)
	p.site = s
	return p
}

func (p *party) path(rest string) string { return "/api/v1/events/" + p.ID + rest }

func (p *party) token(id string) string {
	p.Helper()
	for _, g := range p.Players {
		if g.ID == id {
			return g.Token
		}
	}
	p.Fatalf("%q is not a guest", id)
	return ""
}

func (p *party) post(token, action string, headers ...string) answer {
	p.Helper()
	return p.call("POST", p.path("/actions"), token, action, headers...)
}

// do carries out an action that must be taken.
func (p *party) do(token, format string, args ...any) answer {
	p.Helper()
	return p.post(token, fmt.Sprintf(format, args...)).is(http.StatusOK)
}

// refuse sends an action that must be refused and change nothing. It returns the detail.
func (p *party) refuse(status int, code, token, format string, args ...any) string {
	p.Helper()
	before := p.get("") + p.get("/record")
	problem := p.post(token, fmt.Sprintf(format, args...)).refused(status, code)
	equal(p.T, "the event after refusing "+format, p.get("")+p.get("/record"), before)
	return problem.Detail
}

func (p *party) next() *party {
	p.Helper()
	p.do(p.Host, `{"type":"next-round"}`)
	return p
}

func (p *party) add(name string) guest {
	p.Helper()
	g := joined(p.do(p.Host, `{"type":"add-player","name":%q}`, name))
	p.Players = append(p.Players, g)
	return g
}

func joined(a answer) guest {
	a.t.Helper()
	return decode[struct{ Player guest }](a.t, a.is(http.StatusOK).body).Player
}

func (p *party) get(rest string) string {
	p.Helper()
	return p.call("GET", p.path(rest), p.Host, "").is(http.StatusOK).body
}

func (p *party) state() state {
	p.Helper()
	return decode[state](p.T, p.get(""))
}

func (p *party) table(n int) table {
	p.Helper()
	return p.state().Tables[n-1]
}

// results also checks that the downloaded record replays to the same.
func (p *party) results() results {
	p.Helper()
	replayed, err := game.Replay(strings.NewReader(p.get("/record")))
	if err != nil {
		p.Fatalf("the record does not replay: %v", err)
	}
	want, err := json.Marshal(replayed.Results())
	if err != nil {
		p.Fatal(err)
	}
	got := p.get("/results")
	if !reflect.DeepEqual(decode[any](p.T, got), decode[any](p.T, string(want))) {
		p.Errorf("the results are\n%s but the record replays to\n%s", got, want)
	}
	return decode[results](p.T, got)
}

// finished checks the results of an event of two rounds, which everyone played.
func (p *party) finished() results {
	const rounds = 2
	p.Helper()
	r := p.results()
	equal(p.T, "phase", p.state().Phase, "finished")
	equal(p.T, "finished", r.Finished, true)
	equal(p.T, "rounds", r.Rounds, rounds)
	equal(p.T, "people in the results", len(r.Players), len(p.Players))
	for _, s := range r.Players {
		equal(p.T, s.Name+"'s wins and losses", s.Wins+s.Losses, rounds)
	}
	if len(r.Awards) == 0 {
		p.Error("no prize was awarded")
	}
	return r
}
