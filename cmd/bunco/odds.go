package main

import (
	"bunco/internal/bunco/odds"
	"bunco/internal/format/report"
)

type oddsCmd struct {
	outputFlags
	Rules string `arg:"" name:"preset|file" help:"hall, forum, classic, or a TOML rules file."`
}

func (c oddsCmd) Run() error {
	r, err := loadRules(c.Rules)
	if err != nil {
		return err
	}
	race := odds.Of(r)
	return show(c.outputFlags, race, func() string { return report.Odds(r, race) })
}
