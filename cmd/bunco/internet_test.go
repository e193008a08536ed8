//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"io"
	"net"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestTheLogAsJSON(t *testing.T) {
	cmd := serve(t, "--addr", "127.0.0.1:0", "--data", t.TempDir(), "--log-format", "json", "--host-password", "sesame", "--metrics-addr", "127.0.0.1:0")
	var log strings.Builder
	cmd.Stderr = &log
	_, said := start(t, cmd)
	if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err != nil {
		t.Fatal(err)
	}
	var messages []string
	for line := range strings.Lines(log.String()) {
		var entry struct{ Msg string }
		if err := json.Unmarshal([]byte(line), &entry); err != nil {
			t.Errorf("%q: %v", line, err)
		}
		messages = append(messages, entry.Msg)
	}
	if !slices.Equal(messages, []string{"started", "stopping", "stopped"}) || strings.Contains(said+log.String(), "sesame") {
		t.Errorf("it said:\n%s%s", said, &log)
	}
	mustSay(t, log.String(), `"metrics":"127.0.0.1:`)
}

func TestASecondSignalDoesNotWait(t *testing.T) {
	cmd := serve(t, "--addr", "127.0.0.1:0", "--data", t.TempDir())
	url, _ := start(t, cmd)
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(url, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	// The server asks for a body that never comes, so a clean stop has this to wait for.
	_, _ = io.WriteString(conn, "POST /api/v1/events HTTP/1.1\r\nHost: bunco\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n")
	asked, _ := bufio.NewReader(conn).ReadString('\n')
	mustSay(t, asked, "100 Continue")
	go func() {
		// Two signals close together may arrive as one.
		for cmd.Process.Signal(syscall.SIGTERM) == nil {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	_, _ = io.Copy(io.Discard, conn)
	if err := cmd.Wait(); err == nil || !strings.Contains(err.Error(), "terminated") {
		t.Errorf("it ended with %v, and not by the signal", err)
	}
}
