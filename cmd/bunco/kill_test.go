package main

import (
	"os/exec"
	"testing"
)

// A running is a server's process.
type running struct {
	*exec.Cmd
	url string
}

func run(t *testing.T, args ...string) running {
	cmd := serve(t, append([]string{"--addr", "127.0.0.1:0"}, args...)...)
	url, _ := start(t, cmd)
	return running{cmd, url}
}

func (r running) kill() {
	_ = r.Process.Kill()
	_ = r.Wait() // it says only that it was killed
}

func TestNothingAcknowledgedIsLostWhenTheServerIsKilled(t *testing.T) {
	t.Parallel()
	const tables, kills = 24, 25
	dir := t.TempDir()
	server := run(t, "--data", dir)
	c := newCrowd(t, tables, server.url)
	c.rollDuring(func() {
		for kill := range kills {
			c.awaitRolls(1 + 5*kill)
			server.kill()
			server = run(t, "--data", dir)
			c.use(server.url)
		}
	})
	c.finish()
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
