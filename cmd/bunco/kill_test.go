package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"bunco/internal/api"
	"bunco/internal/game"
	"bunco/internal/record"
)

// A hall is one event on a server that keeps being killed.
type hall struct {
	t       *testing.T
	url     string
	event   api.Created
	mu      sync.Mutex
	heard   map[string]int // the entries in every answer, and how often
	pending map[int]string // each table's request that has had no answer
	sent    int
}

func (h *hall) call(method, path, key, body string) (status int, answer []byte) {
	req, err := http.NewRequestWithContext(h.t.Context(), method, h.url+api.Prefix+"/events"+path, strings.NewReader(body))
	if err != nil {
		h.t.Error(err)
		return 0, nil
	}
	req.Header.Set("Authorization", "Bearer "+string(h.event.HostToken))
	req.Header.Set("Idempotency-Key", key)
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0, nil
	}
	defer res.Body.Close()
	if answer, err = io.ReadAll(res.Body); err != nil {
		return 0, nil
	}
	return res.StatusCode, answer
}

// roll rolls at a table, or asks again if the last answer never came. It reports whether this one did.
func (h *hall) roll(table int) bool {
	h.mu.Lock()
	if h.pending[table] == "" {
		h.sent++
		h.pending[table] = fmt.Sprint("roll-", h.sent)
	}
	key := h.pending[table]
	h.mu.Unlock()

	status, text := h.call(http.MethodPost, "/"+string(h.event.ID)+"/actions", key, fmt.Sprintf(`{"type":"roll","table":%d}`, table))
	if status == 0 {
		return false
	}
	var answer struct{ Entries []json.RawMessage }
	if err := json.Unmarshal(text, &answer); err != nil || status != http.StatusOK {
		h.t.Errorf("table %d: %d %s", table, status, text)
		return false
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.pending, table)
	for _, e := range answer.Entries {
		h.heard[string(e)]++
	}
	return true
}

// rollUntilKilled keeps every table rolling, and kills the server in the thick of it.
func (h *hall) rollUntilKilled(server *exec.Cmd, tables, rolls int) {
	var rolling sync.WaitGroup
	for table := 1; table <= tables; table++ {
		rolling.Go(func() {
			for n := 0; h.roll(table); n++ {
				if n == rolls {
					_ = server.Process.Kill() // another table may have got there first
				}
			}
		})
	}
	rolling.Wait()
	_ = server.Process.Kill()
	_ = server.Wait()
}

func TestNothingAcknowledgedIsLostWhenTheServerIsKilled(t *testing.T) {
	const tables, kills = 8, 12
	dir := t.TempDir()
	h := &hall{t: t, heard: map[string]int{}, pending: map[int]string{}}
	restart := func() *exec.Cmd {
		server := serve(t, "--addr", "127.0.0.1:0", "--data", dir)
		h.url, _ = start(t, server)
		return server
	}
	server := restart()
	// With no turn time the host may roll for anyone, and the one round never ends.
	_, created := h.call(http.MethodPost, "", "", `{"title":"Power cuts","dice":"rolled",
		"rules":{"round_ends":"timer","round_time":"24h","turn_time":"0s","roll_gap":"0s"},
		"players":["Ann"`+strings.Repeat(`,"Bea"`, 4*tables-1)+`]}`)
	if err := json.Unmarshal(created, &h.event); err != nil {
		t.Fatal(err)
	}
	h.call(http.MethodPost, "/"+string(h.event.ID)+"/actions", "", `{"type":"next-round"}`)
	for kill := range kills {
		h.rollUntilKilled(server, tables, 5+kill)
		server = restart()
	}
	for table := 1; table <= tables; table++ {
		if !h.roll(table) {
			t.Fatalf("table %d got no answer from a server that is up", table)
		}
	}

	_, text := h.call(http.MethodGet, "/"+string(h.event.ID)+"/record", "", "")
	if _, err := game.Replay(bytes.NewReader(text)); err != nil {
		t.Fatal(err)
	}
	stored := map[string]int{}
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, `{"type":"`+string(record.Roll{}.Type())+`"`) {
			stored[strings.TrimSpace(line)]++
		}
	}
	if !maps.Equal(stored, h.heard) || len(stored) < kills*5 {
		t.Errorf("%d rolls were acknowledged, and %d are in the record, or they differ", len(h.heard), len(stored))
	}
}

func TestASecondServerOnOneDataFolderIsRefused(t *testing.T) {
	dir := t.TempDir()
	start(t, serve(t, "--addr", "127.0.0.1:0", "--data", dir))
	said, err := serve(t, "--addr", "127.0.0.1:0", "--data", dir).CombinedOutput()
	if err == nil {
		t.Error("it exited with status 0")
	}
	mustSay(t, string(said), "already running", dir)
}
