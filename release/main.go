// Release builds the archives that people download, and their checksums.
//
//	go run ./release [-version 1.2.0] [-targets linux/amd64,windows/arm64] [-out dist]
package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("release", flag.ExitOnError)
	version := flags.String("version", "", "what bunco --version prints (default what git describe says)")
	chosen := flags.String("targets", allTargets, "the systems to build for")
	out := flags.String("out", "dist", "the folder for the archives")
	_ = flags.Parse(args) // it exits on an error
	if flags.NArg() > 0 {
		return fmt.Errorf("%q is not a flag: the flags are -version, -targets and -out", flags.Arg(0))
	}
	targets, err := parseTargets(*chosen)
	if err != nil {
		return err
	}
	if *version == "" {
		if *version, err = output(exec.CommandContext(ctx, "git", "describe", "--tags", "--always", "--dirty")); err != nil {
			return fmt.Errorf("git cannot name this release, so please give -version: %w", err)
		}
	}
	if !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(*version) {
		return fmt.Errorf("the version goes in file names, so it must be like 1.2.0, not %q", *version)
	}
	// Nothing is written until all are built, so a failure leaves no half of a release.
	var archives []file
	var sums bytes.Buffer
	for _, t := range targets {
		fmt.Println("Building for", t)
		archive, err := t.archive(ctx, *version)
		if err != nil {
			return fmt.Errorf("%s: %w", t, err)
		}
		archives = append(archives, archive)
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive.content), archive.name)
	}
	return save(*out, append(archives, file{"SHA256SUMS", document, sums.Bytes()}))
}

func save(dir string, files []file) error {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	for _, f := range files {
		path := filepath.Join(dir, f.name)
		if err := os.WriteFile(path, f.content, f.mode); err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}

// output returns what a command prints, or an error with its complaint.
func output(cmd *exec.Cmd) (string, error) {
	said, err := cmd.Output()
	if e, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s %s: %w\n%s", cmd.Args[0], cmd.Args[1], err, e.Stderr)
	}
	return strings.TrimSpace(string(said)), err
}
