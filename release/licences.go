package main

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	licenceName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying)([-._].*)?$`)
	noticeName  = regexp.MustCompile(`(?i)^(notices?|patents|authors|copyright)(\.txt|\.md)?$`)
)

// A work is something of others' that is in the program.
type work struct {
	root string
	used []string // its folders that are linked, which may have terms of their own
}

// licences returns our own licence, and those of all else that is in the target's program.
func (t target) licences(ctx context.Context) (own, others []byte, err error) {
	checkout, err := t.goTool(ctx, "list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return nil, nil, err
	}
	if own, err = os.ReadFile(filepath.Join(checkout, "LICENSE")); err != nil {
		return nil, nil, err
	}
	works, err := t.linked(ctx)
	if err != nil {
		return nil, nil, err
	}
	embedded, err := os.ReadDir(filepath.Join(checkout, "third_party"))
	if err != nil {
		return nil, nil, err
	}
	for _, e := range embedded {
		if e.IsDir() {
			works[e.Name()] = work{root: filepath.Join(checkout, "third_party", e.Name())}
		}
	}
	others, err = gather(works)
	return own, others, err
}

// linked returns Go and the modules, by name and version.
func (t target) linked(ctx context.Context) (map[string]work, error) {
	const format = "{{if .Standard}}Go\t{{.Root}}\t{{.Dir}}{{else if not .Module.Main}}{{.Module}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}"
	packages, err := t.goTool(ctx, "list", "-deps", "-f", format, mainPackage)
	if err != nil {
		return nil, err
	}
	works := map[string]work{}
	for line := range strings.SplitSeq(packages, "\n") {
		name, folders, _ := strings.Cut(line, "\t")
		root, dir, _ := strings.Cut(folders, "\t")
		works[name] = work{root, append(works[name].used, dir)}
	}
	return works, nil
}

func gather(works map[string]work) ([]byte, error) {
	text := bytes.NewBufferString("Bunco includes the work of others. These are their licences and notices.\n")
	rule := strings.Repeat("=", 78)
	for _, name := range slices.Sorted(maps.Keys(works)) {
		w := works[name]
		papers, err := w.papers()
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(papers, licenceName.MatchString) {
			return nil, fmt.Errorf("%s has no licence file in %s, so it cannot be shipped", name, w.root)
		}
		for _, paper := range papers {
			content, err := os.ReadFile(filepath.Join(w.root, paper))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(text, "\n%s\n%s: %s\n%s\n\n%s\n", rule, name, paper, rule, bytes.TrimRight(content, "\r\n"))
		}
	}
	return text.Bytes(), nil
}

// papers lists the licences and notices in the root, and on the way to each folder that is used.
func (w work) papers() (papers []string, err error) {
	folders := map[string]bool{w.root: true}
	for _, dir := range w.used {
		for ; len(dir) > len(w.root); dir = filepath.Dir(dir) {
			folders[dir] = true
		}
	}
	for dir := range folders {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			if name := e.Name(); !e.IsDir() && filepath.Ext(name) != ".go" && (licenceName.MatchString(name) || noticeName.MatchString(name)) {
				papers = append(papers, filepath.ToSlash(filepath.Join(dir, name)[len(w.root)+1:]))
			}
		}
	}
	slices.Sort(papers)
	return papers, nil
}
