// Package pgtest runs a real PostgreSQL for a test, on loopback and in a
// temporary folder. The test may stop it and start it again.
package pgtest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"bunco/test/testport"
	"bunco/test/testwait"

	"github.com/jackc/pgx/v5"
)

// A Server is one PostgreSQL, which ends with its test.
type Server struct {
	t         testing.TB
	bin, dir  string
	port      int
	process   *exec.Cmd
	databases atomic.Int32
}

// Start skips the test if PostgreSQL is not installed, or fails it if CI is set.
func Start(t testing.TB) *Server {
	t.Helper()
	s := &Server{t: t, bin: findPrograms(t), port: int(testport.Reserve(t).Port())}
	var err error
	// Not t.TempDir, whose parent is closed to the user that PostgreSQL may run as.
	if s.dir, err = os.MkdirTemp("", "bunco-postgres"); err != nil { //nolint:usetesting // as above
		t.Fatal(err)
	}
	t.Cleanup(func() {
		s.Crash()
		_ = os.RemoveAll(s.dir)
	})
	if said, err := s.command("initdb", "--no-sync", "--auth=trust", "--username=bunco", "--encoding=UTF8", "--locale=C").CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, said)
	}
	s.Up()
	return s
}

func findPrograms(t testing.TB) string {
	t.Helper()
	if path, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(path)
	}
	if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(debian) > 0 {
		return filepath.Dir(slices.Max(debian))
	}
	const why = "this test needs PostgreSQL's server, and its initdb is not on the PATH or in /usr/lib/postgresql"
	if os.Getenv("CI") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
	return ""
}

func (s *Server) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(context.Background(), filepath.Join(s.bin, program), append([]string{"-D", "data"}, args...)...) //nolint:gosec // PostgreSQL's own programs
	cmd.Dir = s.dir
	if err := avoidRoot(cmd); err != nil {
		s.t.Fatal(err)
	}
	return cmd
}

// Up starts the server, and returns once it answers.
func (s *Server) Up() {
	s.t.Helper()
	log, err := os.Create(filepath.Join(s.dir, "log"))
	if err != nil {
		s.t.Fatal(err)
	}
	defer log.Close()
	// Only PostgreSQL crashes and never the machine, so nothing is lost without fsync.
	s.process = s.command("postgres", "-h", "127.0.0.1", "-p", strconv.Itoa(s.port), "-k", "", "-c", "max_connections=200", "-c", "fsync=off")
	s.process.Stderr = log
	if err := s.process.Start(); err != nil {
		s.t.Fatal(err)
	}
	for giveUp := time.Now().Add(testwait.Limit()); s.try(s.url("postgres"), `SELECT 1`) != nil; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(giveUp) {
			said, _ := os.ReadFile(log.Name())
			s.t.Fatalf("PostgreSQL did not start:\n%s", said)
		}
	}
}

// Crash stops the server with no checkpoint, so that it has to recover.
func (s *Server) Crash() {
	if s.process != nil {
		if said, err := s.command("pg_ctl", "stop", "--mode=immediate", "--no-wait").CombinedOutput(); err != nil {
			s.t.Errorf("pg_ctl: %v\n%s", err, said)
			_ = s.process.Process.Kill()
		}
		_ = s.process.Wait() // its status says only how it was stopped
		s.process = nil
	}
}

// NewDatabase returns the URL of an empty database.
func (s *Server) NewDatabase(options ...string) string {
	s.t.Helper()
	name := fmt.Sprint("bunco", s.databases.Add(1))
	s.Exec(s.url("postgres"), `CREATE DATABASE `+name+" "+strings.Join(options, " "))
	return s.url(name)
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://bunco@127.0.0.1:%d/%s?sslmode=disable&connect_timeout=%.0f", s.port, database, testwait.Limit().Seconds())
}

// Exec runs SQL in a database, from outside the product.
func (s *Server) Exec(url, query string) {
	s.t.Helper()
	if err := s.try(url, query); err != nil {
		s.t.Fatal(err)
	}
}

func (s *Server) try(url, query string) error {
	conn, err := pgx.Connect(s.t.Context(), url)
	if err != nil {
		return err
	}
	defer conn.Close(s.t.Context())
	_, err = conn.Exec(s.t.Context(), query)
	return err
}
