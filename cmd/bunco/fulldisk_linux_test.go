package main

import (
	"bufio"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"bunco/internal/server/api"
)

// leaveRoom stands in for a disk that fills: the server can write no file past a size.
func (l *laptop) leaveRoom(size uint64) {
	l.Helper()
	var limit unix.Rlimit
	l.must(unix.Prlimit(l.server.Process.Pid, unix.RLIMIT_FSIZE, nil, &limit))
	limit.Cur = min(size, limit.Max)
	l.must(unix.Prlimit(l.server.Process.Pid, unix.RLIMIT_FSIZE, &limit, nil))
}

func (l *laptop) wantFull(path, body string) {
	l.Helper()
	mustSay(l.T, l.want(http.StatusServiceUnavailable, http.MethodPost, path, body), "disk is full", "did not count")
}

func (l *laptop) wantRolls(e api.Created, want int) {
	l.Helper()
	if got := strings.Count(l.get(eventPath(e)+"/record"), `{"type":"roll"`); got != want {
		l.Errorf("the record has %d rolls, and %d were acknowledged", got, want)
	}
}

func TestAFullDiskIsNamedAndPlayResumesWhenThereIsRoom(t *testing.T) {
	l := newLaptop(t)
	e := l.begin("Friday", "0s")
	// The limit falls in the middle of some commit.
	l.leaveRoom(1<<20 + 1000)
	rolls := 0
	for ; ; rolls++ {
		if status, _ := l.send(http.MethodPost, eventPath(e)+"/actions", rollForAnyone); status != http.StatusOK {
			break
		}
		if rolls == 1000 {
			t.Fatal("the disk never filled")
		}
	}
	l.leaveRoom(0)
	l.wantFull(eventPath(e)+"/actions", rollForAnyone)
	l.wantFull(api.Prefix+"/events", `{"title":"Saturday","dice":"cards"}`)
	l.wantFull("/try", "")

	l.wantRolls(e, rolls)
	mustSay(t, l.get(eventPath(e)), `"playing"`)
	mustSay(t, l.get(eventPath(e)+"/results"), "Ann")
	for _, page := range []string{"/", "/e/" + string(e.ID) + "/host", "/e/" + string(e.ID) + "/standings"} {
		mustSay(t, l.get(page), "Friday")
	}
	const warning = "Scores are not being saved"
	mustSay(t, l.get("/e/"+string(e.ID)+"/screen"), warning)

	l.leaveRoom(unix.RLIM_INFINITY)
	l.act(e, rollForAnyone)
	if strings.Contains(l.get("/e/"+string(e.ID)+"/screen"), warning) {
		t.Error("the warning outlasts the trouble")
	}
	l.kill()
	l.up()
	l.wantRolls(e, rolls+1)
}

func TestTheClocksResumeWhenThereIsRoomOnTheDisk(t *testing.T) {
	t.Parallel()
	l := newLaptop(t)
	l.kill()
	l.server = l.command()
	log, err := l.server.StderrPipe()
	l.must(err)
	l.url, _ = start(t, l.server)
	e := l.begin("Friday", "1s")

	// Nobody acts from here on, so only the clock can try to save. The waits have
	// no limit but the server's own minute.
	l.leaveRoom(0)
	awaitLine(t, bufio.NewScanner(log), "disk is full")
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, l.url+eventPath(e)+"/stream", nil)
	l.must(err)
	stream, err := l.browser.Do(req)
	l.must(err)
	defer stream.Body.Close()
	states := bufio.NewScanner(stream.Body)
	awaitLine(t, states, "data:")
	before := l.get(eventPath(e) + "/record")

	l.leaveRoom(unix.RLIM_INFINITY)
	awaitLine(t, states, "data:")
	after := l.get(eventPath(e) + "/record")
	if added, kept := strings.CutPrefix(after, before); !kept || added == "" {
		t.Errorf("the record was\n%s\nand is now\n%s", before, after)
	}
}

func TestStartingOnAFullDiskSaysSoAndHarmsNothing(t *testing.T) {
	l := newLaptop(t)
	e := l.begin("Friday", "0s")
	l.act(e, rollForAnyone)
	l.kill()
	for name, dir := range map[string]string{"with events": l.dir, "for the first time": t.TempDir()} {
		full := serve(t, "--addr", "127.0.0.1:0", "--data", dir)
		sh, err := exec.LookPath("sh")
		l.must(err)
		full.Path, full.Args = sh, append([]string{"sh", "-c", `ulimit -f 0 && exec "$@"`, "sh"}, full.Args...)
		said, err := full.CombinedOutput()
		if err == nil {
			t.Errorf("%s: it exited with status 0", name)
		}
		mustSay(t, string(said), "disk is full", dir)
	}
	l.up()
	l.wantRolls(e, 1)
}
