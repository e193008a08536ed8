package main

import (
	"bufio"
	"errors"
	"os"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/sim"
)

type simulateCmd struct {
	outputFlags
	Rules   string `required:"" placeholder:"PRESET|FILE" help:"hall, forum, classic, or a TOML rules file."`
	Players int    `required:"" placeholder:"N" help:"How many people play."`
	Seed    *int64 `placeholder:"N" help:"The same seed gives the same play. Without one, every run differs."`
	Record  string `placeholder:"FILE" help:"Also write the event's record here."`
}

func (c simulateCmd) Run() error {
	r, err := loadRules(c.Rules)
	if err != nil {
		return err
	}
	seed := dice.NewSeed()
	if c.Seed != nil {
		seed = dice.SeedFrom(*c.Seed)
	}
	file := recordFile{path: c.Record}
	state, err := sim.Play(r, c.Players, seed, file.write)
	if err := errors.Join(err, file.close()); err != nil {
		return err
	}
	return showResults(c.outputFlags, state)
}

// recordFile is created with its first entry, so a refused run overwrites nothing.
type recordFile struct {
	path   string
	file   *os.File
	buffer *bufio.Writer
}

func (f *recordFile) write(e record.Entry) (err error) {
	if f.path == "" {
		return nil
	}
	if f.file == nil {
		if f.file, err = os.Create(f.path); err != nil {
			return err
		}
		f.buffer = bufio.NewWriter(f.file)
	}
	return record.Write(f.buffer, e)
}

func (f *recordFile) close() error {
	if f.file == nil {
		return nil
	}
	return errors.Join(f.buffer.Flush(), f.file.Close())
}
