package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
)

// houseRules are the settings that differ from the hall preset's.
type houseRules struct {
	RoundEnds    string `json:"round_ends"`
	RoundTime    string `json:"round_time,omitzero"`
	Rounds       int    `json:"rounds"`
	Goal         int    `json:"goal,omitzero"`
	BuncoPoints  int    `json:"bunco_points,omitzero"`
	TriplePoints int    `json:"triple_points,omitzero"`
	TurnTime     string `json:"turn_time"`
	RollGap      string `json:"roll_gap"`
}

// The driver sets the pace, so there is no roll_gap. The turn clocks run, but never
// expire. A game is one round, so that no other opens by itself after the bell.
var (
	timerRules = houseRules{RoundEnds: "timer", RoundTime: "2h", Rounds: 1, TurnTime: "4m", RollGap: "0s"}
	raceRules  = houseRules{RoundEnds: "head-table", Goal: 100, BuncoPoints: 1, TriplePoints: 1, Rounds: 1, TurnTime: "4m", RollGap: "0s"}
)

// raceRolls is the most that the head table can roll and be sure to stay short of raceRules' goal.
const raceRolls = 49

// A startedEvent is in its first round, with every seat taken.
type startedEvent struct {
	id, host string
	tokens   map[string]string // by player
	tables   []tableState
}

type state struct {
	Phase  string       `json:"phase"`
	Round  int          `json:"round"`
	Tables []tableState `json:"tables"`
}

type tableState struct {
	Table   int       `json:"table"`
	Version int       `json:"version"`
	Seats   [4]string `json:"seats"`
	Turn    string    `json:"turn"`
}

func bearer(token string) string {
	return "Authorization: Bearer " + token + "\r\nContent-Type: application/json\r\n"
}

func guestNames(tables int) []string {
	names := make([]string, 4*tables)
	for i := range names {
		names[i] = fmt.Sprint("Guest number ", i+1)
	}
	return names
}

func startEvent(c *conn, tables int, rules houseRules) (*startedEvent, error) {
	plan, err := json.Marshal(map[string]any{"title": "Bunco night", "preset": "hall", "dice": "rolled", "rules": rules, "players": guestNames(tables)})
	if err != nil {
		return nil, err
	}
	r, err := c.do(http.StatusCreated, http.MethodPost, "/api/v1/events", "Content-Type: application/json\r\n", plan)
	if err != nil {
		return nil, err
	}
	var made struct {
		ID        string
		HostToken string `json:"host_token"`
		Players   []struct{ ID, Token string }
	}
	if err := json.Unmarshal(r.body, &made); err != nil {
		return nil, err
	}
	e := &startedEvent{id: made.ID, host: made.HostToken, tokens: map[string]string{}}
	for _, p := range made.Players {
		e.tokens[p.ID] = p.Token
	}
	if err := e.act(c, e.host, `{"type":"next-round"}`); err != nil {
		return nil, err
	}
	now, err := e.state(c)
	if err == nil && len(now.Tables) != tables {
		err = fmt.Errorf("the event has %d tables, not %d", len(now.Tables), tables)
	}
	e.tables = now.Tables
	return e, err
}

func (e *startedEvent) path() string { return "/api/v1/events/" + e.id }

func (e *startedEvent) act(c *conn, token, action string) error {
	_, err := c.do(http.StatusOK, http.MethodPost, e.path()+"/actions", bearer(token), []byte(action))
	return err
}

func (e *startedEvent) state(c *conn) (now state, err error) {
	r, err := c.get(e.path(), bearer(e.host))
	if err == nil {
		err = json.Unmarshal(r.body, &now)
	}
	return now, err
}

// checkRecord fails unless the record has as many rolls at each table as were acknowledged.
func (e *startedEvent) checkRecord(s *server, acknowledged []int) error {
	c, err := s.dial() // an older connection may have idled out
	if err != nil {
		return err
	}
	r, err := c.get(e.path()+"/record", bearer(e.host))
	if err != nil {
		return err
	}
	recorded := map[int]int{}
	for line := range bytes.Lines(r.body) {
		if bytes.Contains(line, []byte(`"type":"roll"`)) {
			recorded[numberAfter(line, `"table":`)]++
		}
	}
	for i, want := range acknowledged {
		if got := recorded[i+1]; got != want {
			return fmt.Errorf("table %d had %d rolls acknowledged, but the record has %d", i+1, want, got)
		}
	}
	return nil
}

func sum(counts []int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}
