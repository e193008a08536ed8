package main

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"bunco/internal/server/api"
)

func hostLink(t *testing.T, succeeds bool, args ...string) string {
	t.Helper()
	said, err := exec.CommandContext(t.Context(), "bunco", append([]string{"host-link"}, args...)...).CombinedOutput()
	if (err == nil) != succeeds {
		t.Fatalf("host-link %v: %v\n%s", args, err, said)
	}
	return string(said)
}

// fetch is a new browser's one request. It returns the path that it ended at, and the body.
func fetch(t *testing.T, method, address, body string) (string, []byte) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	jar, _ := cookiejar.New(nil) // it fails only on options
	res, err := (&http.Client{Jar: jar}).Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	answer, err := io.ReadAll(res.Body)
	if err != nil || res.StatusCode >= http.StatusBadRequest {
		t.Fatalf("%s: %s, %v\n%s", address, res.Status, err, answer)
	}
	return res.Request.URL.Path, answer
}

func TestHostLinkLetsTheHostBackIntoARunningServer(t *testing.T) {
	dir := t.TempDir()
	server := serve(t, "--addr", "127.0.0.1:0", "--data", dir)
	site, _ := start(t, server)
	t.Cleanup(func() { _ = server.Wait() }) // it is killed when the test's context ends
	mustSay(t, hostLink(t, false, "--data", dir), "no events")

	var event api.Created
	_, answer := fetch(t, http.MethodPost, site+"/api/v1/events", `{"title": "Friday", "dice": "tallied"}`)
	if err := json.Unmarshal(answer, &event); err != nil {
		t.Fatal(err)
	}
	id := string(event.ID)
	mustSay(t, hostLink(t, true, "--data", dir), id, "Friday")
	mustSay(t, hostLink(t, false, "--data", dir, "nope"), `"nope"`)

	byID := hostLink(t, true, "--data", dir, "--addr", ":8080", id)
	mustSay(t, byID, "http://localhost:8080/go/"+id+"/")
	byCode := hostLink(t, true, "--data", dir, strings.ToLower(event.JoinCode.Spaced()))
	for _, way := range []string{
		regexp.MustCompile(`/go/\S+`).FindString(byID),
		"/join?code=" + url.QueryEscape(regexp.MustCompile(`([A-Z]{4} ?){6}`).FindString(byCode)),
		"/go/" + id + "/" + string(event.HostToken),
	} {
		if at, _ := fetch(t, http.MethodGet, site+way, ""); at != "/e/"+id+"/host" {
			t.Errorf("%s leads to %s", way, at)
		}
	}
}

func TestHostLinkMakesNoDatabaseInTheWrongFolder(t *testing.T) {
	dir := t.TempDir()
	mustSay(t, hostLink(t, false, "--data", dir), dir, "--data")
	if files, err := os.ReadDir(dir); err != nil || len(files) > 0 {
		t.Errorf("the folder holds %v (%v)", files, err)
	}
}
