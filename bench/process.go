package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

// A server is a process that we started. The driver connects to nothing else.
type server struct {
	addr string
	pid  int
	// ctx ends when the server is stopped, which closes every connection to it.
	ctx  context.Context
	stop func()
}

// cores says where the server and the driver run. Empty, it leaves them free.
type cores struct{ server, driver []int }

func (c cores) String() string {
	if c.server == nil {
		return "not pinned"
	}
	return fmt.Sprintf("the server on core %v and the driver on %v", c.server, c.driver)
}

var announcement = regexp.MustCompile(`http://(127\.0\.0\.1:\d+)`)

// start runs a program, and waits for it to say which port it was given.
func (b *bench) start(ctx context.Context, env []string, program string, args ...string) (*server, error) {
	ctx, kill := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, program, args...) //nolint:gosec // The program is the one to be measured.
	// The user's own database, mail server and address must play no part.
	inherited := slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "BUNCO_") })
	cmd.Env, cmd.Stderr = slices.Concat(inherited, []string{"BUNCO_LOG_LEVEL=warn"}, env), os.Stderr
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = b.cores.start(cmd)
	}
	if err != nil {
		kill()
		return nil, err
	}
	s := &server{pid: cmd.Process.Pid, ctx: ctx, stop: sync.OnceFunc(func() {
		kill()
		_ = cmd.Wait() // it says only that it was killed
	})}
	defer time.AfterFunc(waitTimeout, kill).Stop()
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if found := announcement.FindStringSubmatch(lines.Text()); found != nil {
			go func() { _, _ = io.Copy(io.Discard, out) }()
			s.addr = found[1]
			return s, nil
		}
	}
	s.stop()
	return nil, fmt.Errorf("%s did not say where it listens", program)
}

func (b *bench) serve(ctx context.Context, data string) (*server, error) {
	return b.start(ctx, nil, b.binary, "serve", "--addr", "127.0.0.1:0", "--data", data)
}

// serveEmpty runs bunco on an empty data folder.
func (b *bench) serveEmpty(ctx context.Context) (*server, error) {
	data, err := os.MkdirTemp(b.dir, "data-")
	if err != nil {
		return nil, err
	}
	return b.serve(ctx, data)
}

// cpuUsage is the CPU time that each side has used.
type cpuUsage struct{ server, driver time.Duration }

func (s *server) cpuSoFar() (cpuUsage, error) {
	server, serverErr := cpuUsed(s.pid)
	driver, driverErr := cpuUsed(os.Getpid())
	return cpuUsage{server, driver}, errors.Join(serverErr, driverErr)
}

// cpuDuring returns the CPU time used while work runs.
func (s *server) cpuDuring(work func() error) (cpuUsage, error) {
	before, err := s.cpuSoFar()
	if err == nil {
		err = work()
	}
	if err != nil {
		return cpuUsage{}, err
	}
	after, err := s.cpuSoFar()
	return cpuUsage{after.server - before.server, after.driver - before.driver}, err
}

func (s cpuUsage) per(rolls int) cpuUsage {
	return cpuUsage{s.server / time.Duration(rolls), s.driver / time.Duration(rolls)}
}
