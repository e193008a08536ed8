// Bunco hosts the party dice game, from the invitation to the prizes.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

type commands struct {
	Version kong.VersionFlag `env:"-" help:"Print which release this is."`

	Serve    serveCmd    `cmd:"" default:"withargs" help:"Run the site. This is what plain bunco does."`
	Replay   replayCmd   `cmd:"" help:"Check a record, whole or in progress, and print its results."`
	Simulate simulateCmd `cmd:"" help:"Play a whole event with pretend players, and print its results."`
	Verify   verifyCmd   `cmd:"" help:"Check every die of a finished record against its revealed seed."`
	HostLink hostLinkCmd `cmd:"" help:"Make a new link for a host, or a club's organiser, who has lost theirs."`
	Events   eventsCmd   `cmd:"" help:"List the events, or the clubs, with their sizes. The site may be running."`
	Delete   deleteCmd   `cmd:"" help:"Delete events or clubs for good. The site may be running."`
	Backup   backupCmd   `cmd:"" help:"Copy every event and club to one file. The site may be running."`
	Restore  restoreCmd  `cmd:"" help:"Go back to a backup. The site must be stopped."`
	Rules    rulesCmd    `cmd:"" help:"Check a set of rules, and print them."`
	Odds     oddsCmd     `cmd:"" help:"Print the exact odds of a race to the goal, and how long an event is likely to take."`
	Roster   rosterCmd   `cmd:"" help:"Show how a guest list is read."`
}

func main() {
	parser := newParser(&commands{})
	cli, err := parser.Parse(os.Args[1:])
	parser.FatalIfErrorf(err)
	if err := cli.Run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		exit(1)
	}
}

func newParser(c *commands) *kong.Kong {
	return kong.Must(c,
		kong.Name("bunco"),
		kong.Description("Host Bunco, the party dice game."),
		kong.Vars{"version": "bunco " + release()},
		kong.DefaultEnvars("BUNCO"),
		kong.PostBuild(addExamples),
		kong.Exit(exit),
	)
}

func exit(status int) {
	if status != 0 && windowClosesOnExit() {
		fmt.Fprint(os.Stderr, "\nPress Enter to close this window.")
		_, _ = fmt.Scanln() // whatever is typed, it has been read
	}
	os.Exit(status)
}

// outputFlags is the choice that every reporting command offers.
type outputFlags struct {
	JSON bool `help:"Print JSON, for other programs."`
}

func show[T any](o outputFlags, v T, text func() string) error {
	if o.JSON {
		line, err := json.Marshal(v, jsontext.WithIndent("  "))
		if err != nil {
			return err
		}
		text = func() string { return string(line) + "\n" }
	}
	_, err := os.Stdout.WriteString(text())
	return err
}

// signalContext is cancelled by Ctrl+C, a service manager's signal, or the closing of the window.
func signalContext() (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(context.Background(), signals...)
}
