package main

import (
	"encoding/json"
	"io"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"bunco/internal/server/api"
)

func askClub(t *testing.T, method, address, token, body string) string {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(body))
	check(t, err)
	req.Header.Set("Authorization", "Bearer "+token)
	res, err := new(http.Client).Do(req)
	check(t, err)
	defer res.Body.Close()
	answer, err := io.ReadAll(res.Body)
	if err != nil || res.StatusCode >= http.StatusBadRequest {
		t.Fatalf("%s: %s, %v\n%s", address, res.Status, err, answer)
	}
	return string(answer)
}

func TestAClubIsInBackupsAndItsOrganiserCanBeLetBackIn(t *testing.T) {
	running := func(dir string) string {
		server := serve(t, "--addr", "127.0.0.1:0", "--data", dir)
		site, _ := start(t, server)
		t.Cleanup(func() { _ = server.Wait() }) // it is killed when the test's context ends
		return site + "/api/v1/clubs"
	}
	dir, fresh, file := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "backup.db")
	clubs := running(dir)
	var made api.CreatedClub
	check(t, json.Unmarshal([]byte(askClub(t, http.MethodPost, clubs, "", `{"name":"Dice Divas","dice":"tallied","members":["Ann"]}`)), &made))
	id := "/" + string(made.ID)

	mustSay(t, hostLink(t, true, "--data", dir), string(made.ID), "Dice Divas (a club)")
	said := hostLink(t, true, "--data", dir, string(made.ID))
	token := regexp.MustCompile(`/c` + id + `/go/(\S+)`).FindStringSubmatch(said)[1]
	code := strings.ReplaceAll(regexp.MustCompile(`([A-Z]{4} ?){6}`).FindString(said), " ", "")
	mustSay(t, askClub(t, http.MethodGet, clubs+id+"/links", token, ""), code)
	askClub(t, http.MethodPost, clubs+id+"/actions", token, `{"type":"add-entry","kind":"cost","amount":8,"note":"New dice"}`)
	askClub(t, http.MethodPost, clubs+id+"/events", string(made.OrganiserToken), `{"title":"Our March"}`)

	mustSay(t, bunco(t, true, "backup", "--data", dir, file), "Saved 1 event and 1 club")
	mustSay(t, bunco(t, true, "restore", "--data", fresh, file), "Restored 1 event and 1 club")
	clubs = running(fresh)
	mustSay(t, askClub(t, http.MethodGet, clubs+id+"/kitty", token, ""), `"balance":-8`)
	mustSay(t, askClub(t, http.MethodGet, clubs+id+"/nights", string(made.Members[0].Token), ""), "Our March", `"event":`)
}
