package main

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"bunco/internal/server"
)

// newDesktop gives the test's commands a home, and a browser that only says what
// it was asked to open. It returns the data folder, which remembers a port of the
// test's own, and the program that has that port.
func newDesktop(t *testing.T) (dir string, other net.Listener) {
	home, programs := t.TempDir(), t.TempDir()
	check(t, os.WriteFile(filepath.Join(programs, "xdg-open"), []byte("#!/bin/sh\necho \"browser at $1\"\n"), 0o700))
	t.Setenv("PATH", programs+":"+os.Getenv("PATH"))
	t.Setenv("DISPLAY", "pretend")
	t.Setenv("XDG_DATA_HOME", home)
	dir = filepath.Join(home, "bunco")
	check(t, os.Mkdir(dir, 0o700))
	other, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { other.Close() })
	check(t, location{dir: dir}.rememberPort(uint16(other.Addr().(*net.TCPAddr).Port))) //nolint:errcheck // it is TCP
	return dir, other
}

// A window is plain bunco, and what it prints.
type window struct {
	running
	lines *bufio.Scanner
}

func doubleClick(t *testing.T) window {
	cmd := serve(t)
	cmd.Args = cmd.Args[:1]
	out, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	w := window{running{Cmd: cmd}, bufio.NewScanner(out)}
	t.Cleanup(w.kill)
	return w
}

// browsed returns where the browser was sent, and all that was said before.
func (w window) browsed(t *testing.T) (url, said string) {
	t.Helper()
	for w.lines.Scan() {
		if url, ok := strings.CutPrefix(w.lines.Text(), "browser at "); ok {
			return url, said
		}
		said += w.lines.Text() + "\n"
	}
	t.Fatalf("no browser was opened:\n%s", said)
	return "", ""
}

func TestATakenPortIsLeftForAnotherWhichIsKept(t *testing.T) {
	dir, other := newDesktop(t)
	taken := location{dir: dir}.port()
	first := doubleClick(t)
	url, said := first.browsed(t)
	mustSay(t, said, fmt.Sprint("Another program has port ", taken), "On this computer:  "+url)
	if url == fmt.Sprint("http://localhost:", taken) {
		t.Fatal("the browser was sent to the other program")
	}
	_, made := fetch(t, http.MethodPost, url+"/api/v1/events", `{"title": "Friday", "dice": "tallied"}`)
	id := regexp.MustCompile(`"id":\s*"([^"]+)"`).FindStringSubmatch(string(made))[1]
	mustSay(t, hostLink(t, true, id), url+"/go/"+id)

	first.kill()
	check(t, other.Close())
	again := serve(t)
	_, said = start(t, again)
	defer running{Cmd: again}.kill()
	mustSay(t, said, "On this computer:  "+url+"\n")
	mustNotSay(t, said, "Another program")
}

func TestWithNothingRememberedThePortIsTheUsualOne(t *testing.T) {
	dir := t.TempDir()
	for _, text := range []string{"", "0", "70000", "smudge"} {
		if text != "" {
			check(t, os.WriteFile(filepath.Join(dir, portFile), []byte(text), 0o600))
		}
		if got := (location{dir: dir}).port(); got != 2121 {
			t.Errorf("with %q, the port is %d", text, got)
		}
	}
}

func TestASecondDoubleClickOpensTheFirstServer(t *testing.T) {
	dir, _ := newDesktop(t)
	remembered := contents(t, dir)[portFile]
	first := run(t)
	defer first.kill()
	mustSay(t, bunco(t, true), "already running", "browser at "+first.url+"\n")
	mustSay(t, bunco(t, false, "serve"), "already running", dir)
	mustSay(t, bunco(t, false, "serve", "--addr", strings.TrimPrefix(first.url, "http://")), "already running", dir)
	if got := contents(t, dir)[portFile]; got != remembered {
		t.Errorf("the remembered port went from %q to %q", remembered, got)
	}

	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	said := bunco(t, true)
	mustSay(t, said, first.url)
	mustNotSay(t, said, "browser at")
}

func TestDoubleClicksAtOnceStartOneServer(t *testing.T) {
	newDesktop(t)
	var urls []string
	servers := 0
	for _, w := range []window{doubleClick(t), doubleClick(t), doubleClick(t)} {
		url, said := w.browsed(t)
		if urls = append(urls, url); url != urls[0] {
			t.Errorf("the browser was sent to %q", urls)
		}
		if !strings.Contains(said, "already running") {
			servers++
		} else if err := w.Wait(); err != nil {
			t.Errorf("a later one ended with %v", err)
		}
	}
	if servers != 1 {
		t.Errorf("%d servers started", servers)
	}
	fetch(t, http.MethodGet, urls[0]+"/healthz", "")
}

func TestTheAddressOfACrashedServerIsNotPassedOn(t *testing.T) {
	dir := t.TempDir()
	crashed := run(t, "--data", dir)
	crashed.kill()
	mustSay(t, server.Announced(dir), crashed.url)
	folder, err := server.LockFolder(dir)
	check(t, err)
	mustNotSay(t, server.Announced(dir), crashed.url)
	check(t, folder.Unlock())
}
