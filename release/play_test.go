package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/game"
	"bunco/internal/server/api"
)

// A site is a built program, running where it has nothing but an empty home.
type site struct {
	t          *testing.T
	url, token string
}

func start(t *testing.T, program string) *site {
	home := t.TempDir()
	cmd := exec.CommandContext(t.Context(), program, "serve", "--addr", "127.0.0.1:0")
	cmd.Dir, cmd.Env, cmd.Stderr = home, []string{"HOME=" + home, "AppData=" + home}, os.Stderr
	out, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // it is killed when the test's context ends
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if url := regexp.MustCompile(`http://\S+`).FindString(lines.Text()); url != "" {
			return &site{t: t, url: url}
		}
	}
	t.Fatal("it did not say where it listens")
	return nil
}

func (s *site) send(method, path, body string) []byte {
	s.t.Helper()
	req, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	check(s.t, err)
	if s.token != "" {
		req.Header.Set("Authorization", "Bearer "+s.token)
	}
	res, err := http.DefaultClient.Do(req)
	check(s.t, err)
	defer res.Body.Close()
	answer, err := io.ReadAll(res.Body)
	if err != nil || res.StatusCode >= http.StatusBadRequest || len(answer) == 0 {
		s.t.Fatalf("%s %s: %s, %v\n%s", path, body, res.Status, err, answer)
	}
	return answer
}

func (s *site) get(path string) []byte { return s.send(http.MethodGet, path, "") }

// loadHomePage fetches it with all that it names, and what its style sheet names.
func (s *site) loadHomePage() {
	home := string(s.get("/"))
	mustSay(s.t, home, "Host an event", "site.css", "main.js", "idiomorph.min.js", "logo.svg")
	for _, file := range regexp.MustCompile(`/static/[^"#]+`).FindAllString(home, -1) {
		if content := string(s.get(file)); path.Ext(file) == ".css" {
			s.get(path.Dir(file) + "/" + regexp.MustCompile(`[\w-]+\.woff2`).FindString(content))
		}
	}
}

// playAnEvent plays a hall's night to the prizes, and has the program check the record.
func playAnEvent(t *testing.T, program string) {
	s := start(t, program)
	s.loadHomePage()
	var made api.Created
	check(t, json.Unmarshal(s.send(http.MethodPost, api.Prefix+"/events", `{"title": "Friday", "preset": "hall", "dice": "tallied",
		"players": ["Ann", "Bea", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]}`), &made))
	s.token = string(made.HostToken)
	event := api.Prefix + "/events/" + string(made.ID)
	act := func(action string, args ...any) {
		s.send(http.MethodPost, event+"/actions", fmt.Sprintf(action, args...))
	}
	act(`{"type": "prizes", "prizes": [{"for": "points", "amounts": [2000]}]}`)
	var state api.State
	for state.Phase != game.Finished {
		act(`{"type": "next-round"}`)
		check(t, json.Unmarshal(s.get(event), &state))
		for _, table := range state.Tables {
			act(`{"type": "sheet", "round": %d, "table": %d, "points": [21, %d], "final": true}`, state.Round, table.Table, (state.Round+table.Table)%20)
		}
		check(t, json.Unmarshal(s.get(event), &state))
	}

	var results game.Results
	check(t, json.Unmarshal(s.get(event+"/results"), &results))
	if !results.Finished || results.Rounds != 20 || len(results.Players) != 8 || len(results.Awards) == 0 {
		t.Errorf("the results are %+v", results)
	}
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "friday.jsonl"), s.get(event+"/record"), 0o600))
	mustSay(t, in(t, dir, program, "replay", "--json", "friday.jsonl"), `"finished": true`, `"rounds": 20`)
}
