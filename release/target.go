package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	allTargets  = "darwin/amd64,darwin/arm64,linux/amd64,linux/arm64,windows/amd64,windows/arm64"
	mainPackage = "bunco/cmd/bunco"
)

// A target is a system and a processor, by Go's names.
type target struct{ os, arch string }

func (t target) String() string { return t.os + "/" + t.arch }

func parseTargets(list string) (targets []target, err error) {
	for _, name := range slices.Compact(slices.Sorted(strings.SplitSeq(list, ","))) {
		if !slices.Contains(strings.Split(allTargets, ","), name) {
			return nil, fmt.Errorf("there is no target %q: choose from %s", name, allTargets)
		}
		system, arch, _ := strings.Cut(name, "/")
		targets = append(targets, target{system, arch})
	}
	return targets, nil
}

// goTool runs Go for the target. The builder's own settings would change the bytes, so they are overridden.
func (t target) goTool(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...) //nolint:gosec // the arguments are ours
	cmd.Env = append(os.Environ(), "GOOS="+t.os, "GOARCH="+t.arch, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0",
		"GOEXPERIMENT=", "GOFIPS140=off", "GOWORK=off", "GOFLAGS=-trimpath -buildvcs=false")
	return output(cmd)
}

func (t target) build(ctx context.Context, version string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "bunco-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "program")
	if _, err := t.goTool(ctx, "build", "-ldflags=-s -w -X main.version="+version, "-o", path, mainPackage); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// archive makes the target's download.
func (t target) archive(ctx context.Context, version string) (file, error) {
	own, others, err := t.licences(ctx)
	if err != nil {
		return file{}, err
	}
	guide, err := t.readMe(version)
	if err != nil {
		return file{}, err
	}
	program, err := t.build(ctx, version)
	if err != nil {
		return file{}, err
	}
	return t.pack(version, program, []file{
		{"README.txt", document, guide}, {"LICENSE", document, own}, {"THIRD-PARTY-LICENSES.txt", document, others},
	})
}
