package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"bunco/internal/bunco/rules"
)

// open takes "-" for standard input.
func open(path string) (io.ReadCloser, error) {
	if path == "-" {
		return os.Stdin, nil
	}
	return os.Open(path)
}

func loadRules(presetOrFile string) (rules.Rules, error) {
	if r, err := rules.Preset(presetOrFile).Rules(); err == nil {
		return r, nil
	}
	file, err := open(presetOrFile)
	if errors.Is(err, fs.ErrNotExist) {
		return rules.Rules{}, fmt.Errorf("%q is neither a preset (hall, forum or classic) nor a file", presetOrFile)
	}
	if err != nil {
		return rules.Rules{}, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, rules.MaxFile+1))
	if err != nil {
		return rules.Rules{}, err
	}
	r, err := rules.ReadFile(text)
	if err != nil {
		return rules.Rules{}, fmt.Errorf("%s: %w", presetOrFile, err)
	}
	return r, nil
}
