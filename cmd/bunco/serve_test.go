package main

import (
	"bufio"
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"bunco/internal/server"
	"bunco/internal/server/qrcode"
	"bunco/internal/store"
	"bunco/test/testwait"
)

// serve returns the command as a process of its own: TestMain has put it on the PATH.
func serve(t *testing.T, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 2*testwait.Limit())
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "bunco", append([]string{"serve"}, args...)...)
	cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	return cmd
}

// start returns a server's address and its greeting, once it is listening.
func start(t *testing.T, cmd *exec.Cmd) (url, said string) {
	t.Helper()
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	var greeting strings.Builder
	for lines := bufio.NewScanner(out); !strings.Contains(greeting.String(), "Ctrl+C") && lines.Scan(); {
		greeting.WriteString(lines.Text() + "\n")
	}
	return regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(greeting.String()), greeting.String()
}

func mustSay(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func mustNotSay(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, words := range unwanted {
		if strings.Contains(text, words) {
			t.Errorf("%q is in:\n%s", words, text)
		}
	}
}

func TestServeSaysWhereItIsAndStopsOnASignal(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGTERM")
	}
	dir := filepath.Join(t.TempDir(), "not made yet")
	cmd := serve(t, "--addr", "127.0.0.1:0", "--data", dir, "--log-level", "warn")
	var complaints strings.Builder
	cmd.Stderr = &complaints
	url, said := start(t, cmd)
	mustSay(t, said, "Events are kept in "+dir, "Phones cannot reach it")

	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url+"/healthz", nil)
	if err != nil {
		t.Fatal(err)
	}
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	res.Body.Close()
	if res.StatusCode != http.StatusOK {
		t.Errorf("/healthz: %s", res.Status)
	}

	if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err != nil || complaints.Len() > 0 {
		t.Errorf("stopping: %v, %q", err, &complaints)
	}
	// SQLite removes its other files only when it is closed properly.
	if files, err := os.ReadDir(dir); err != nil || len(files) != 2 || files[0].Name() != store.FileName || files[1].Name() != server.LockName {
		t.Errorf("the data folder holds %v (%v), want only the database and its lock", files, err)
	}
}

func TestServeRefusesAPortInUse(t *testing.T) {
	taken, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	said, err := serve(t, "--addr", taken.Addr().String(), "--data", t.TempDir()).CombinedOutput()
	if err == nil {
		t.Error("it exited with status 0")
	}
	mustSay(t, string(said), "another program is using "+taken.Addr().String(), "--addr")
}

func TestTheGreetingHasACodeForPhones(t *testing.T) {
	const url = "http://192.168.1.20:2121"
	code, err := qrcode.Text(url, false)
	if err != nil {
		t.Fatal(err)
	}
	var said strings.Builder
	startupBanner{addr: netip.MustParseAddrPort("192.168.1.20:2121"), data: location{dir: "/home/ann/bunco"}}.write(&said)
	mustSay(t, said.String(), "same Wi-Fi:  "+url, code, "/home/ann/bunco")
}

func TestTheGreetingOfAPublicSiteSaysNothingOfWiFi(t *testing.T) {
	cmd := serve(t, "--addr", "127.0.0.1:0", "--data", t.TempDir(), "--public-url", "https://bunco.example.org")
	_, said := start(t, cmd)
	defer running{Cmd: cmd}.kill()
	mustSay(t, said, "running at https://bunco.example.org")
	mustNotSay(t, said, "Wi-Fi", "window")
}

func TestTheGreetingOfADomainGivesOnlyItsHTTPSAddress(t *testing.T) {
	authority := httptest.NewTLSServer(http.NotFoundHandler())
	defer authority.Close()
	cmd := serve(t, "--data", t.TempDir(), "--domain", "bunco.example.org", "--acme-directory", authority.URL,
		"--addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0")
	_, said := start(t, cmd)
	defer running{Cmd: cmd}.kill()
	mustSay(t, said, "running at https://bunco.example.org")
	mustNotSay(t, said, "http://", "Wi-Fi")
}

func TestServeRefusesWhatIsNotAnAddress(t *testing.T) {
	mustSay(t, bunco(t, false, "serve", "--addr", "8080", "--data", t.TempDir()), "missing port", "with --addr")
}

func TestTheUsersDataFolder(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("these are Linux's folders")
	}
	for _, c := range []struct{ home, xdg, want string }{
		{"/home/ann", "", "/home/ann/.local/share/bunco"},
		{"/home/ann", "relative", "/home/ann/.local/share/bunco"},
		{"", "/data", "/data/bunco"},
		{"", "", ""},
	} {
		t.Setenv("HOME", c.home)
		t.Setenv("XDG_DATA_HOME", c.xdg)
		if got, err := dataDir(""); got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}
