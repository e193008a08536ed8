package main

import (
	"bunco/internal/bunco/game"
	"bunco/internal/format/report"
)

type replayCmd struct {
	outputFlags
	File string `arg:"" help:"The record, or - for standard input."`
}

func (c replayCmd) Run() error {
	file, err := open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	state, err := game.Replay(file)
	if err != nil {
		return err
	}
	return showResults(c.outputFlags, state)
}

func showResults(o outputFlags, state *game.State) error {
	return show(o, state.Results(), func() string { return report.Results(state) })
}
