// Bench measures the real bunco program under load, over loopback, and prints a
// Markdown table of its figures against their targets.
//
//	go run ./bench [-only rolls,hall] [-for 10s]
//
// A missed target is only reported. A refusal or a missed event is an error.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A bench is how to run the measures, and at what size.
type bench struct {
	binary   string
	dir      string // holds every server's data folder
	cores    cores
	length   time.Duration // of one timed run
	rounds   int
	together int // how many rolls may share a commit while the event to restart is played

	busyTables int           // with no think time
	hallTables int           // with a roll in each interval
	interval   time.Duration // between one table's rolls in a hall
}

type measure struct {
	name string
	run  func(*bench, context.Context) ([]row, error)
}

var measures = []measure{
	{"rolls", (*bench).rolls},
	{"hall", (*bench).hall},
	{"race", (*bench).race},
	{"scale", (*bench).scale},
	{"restart", (*bench).restart},
	{"page", (*bench).page},
}

func main() {
	log.SetFlags(0)
	if os.Getenv(baselineVariable) != "" {
		log.Fatal(serveBaseline())
	}
	if err := run(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run() error {
	b := bench{busyTables: 250, hallTables: 500, interval: time.Second}
	cache, _ := os.UserCacheDir() // unlike the temporary folder, it is seldom in memory
	flag.StringVar(&b.binary, "binary", "", "the `program` to measure, in place of a fresh build")
	flag.DurationVar(&b.length, "for", 10*time.Second, "the length of each timed run")
	flag.IntVar(&b.rounds, "rounds", 3, "how many runs to take the median of, in rolls, scale and restart")
	flag.IntVar(&b.together, "together", 16, "how many rolls may share a commit while restart's event is played")
	parent := flag.String("dir", cmp.Or(cache, "."), "a `folder` on a real disk, in which to make a temporary one")
	only := flag.String("only", "", "the `measures` to run, with commas between: "+measureNames())
	pin := flag.Bool("pin", true, "on Linux, give the server one core and the driver the others")
	flag.Parse()
	chosen, err := choose(*only)
	if err != nil {
		return err
	}
	if flag.NArg() > 0 || b.length < b.interval || b.rounds < 1 || b.together < 1 {
		return fmt.Errorf("it takes only flags: -for must be at least %v, and -rounds and -together at least 1", b.interval)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := os.MkdirAll(*parent, 0o700); err != nil {
		return err
	}
	if inMemory(*parent) {
		return fmt.Errorf("%s is in memory, where saving costs nothing: give a folder on a disk with -dir", *parent)
	}
	if b.dir, err = os.MkdirTemp(*parent, "bunco-bench-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.dir) }()
	if b.binary == "" {
		if b.binary, err = build(ctx, b.dir); err != nil {
			return err
		}
	}
	if *pin {
		if b.cores, err = divideCores(); err != nil {
			return err
		}
	}
	return b.report(ctx, os.Stdout, chosen)
}

func (b *bench) report(ctx context.Context, w io.Writer, chosen []measure) error {
	fmt.Fprintf(w, "%s/%s, %d cores, %v. Timed runs of %v.\n\n%s", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), b.cores, b.length, tableHead)
	for _, m := range chosen {
		rows, err := m.run(b, ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", m.name, cmp.Or(context.Cause(ctx), err))
		}
		for _, r := range rows {
			fmt.Fprintln(w, r)
		}
	}
	return nil
}

func choose(only string) ([]measure, error) {
	if only == "" {
		return measures, nil
	}
	var chosen []measure
	for name := range strings.SplitSeq(only, ",") {
		i := slices.IndexFunc(measures, func(m measure) bool { return m.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no measure %q, only %s", name, measureNames())
		}
		chosen = append(chosen, measures[i])
	}
	return chosen, nil
}

func measureNames() string {
	var names []string
	for _, m := range measures {
		names = append(names, m.name)
	}
	return strings.Join(names, ", ")
}

func build(ctx context.Context, dir string) (string, error) {
	binary, err := filepath.Abs(filepath.Join(dir, "bunco.exe")) // Windows needs the ending, and the rest do not mind
	if err != nil {
		return "", err
	}
	out, err := exec.CommandContext(ctx, "go", "build", "-o", binary, "bunco/cmd/bunco").CombinedOutput() //nolint:gosec // Only the output's path varies.
	if err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
	}
	return binary, nil
}
