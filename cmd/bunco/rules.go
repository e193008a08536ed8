package main

import (
	"bunco/internal/format/report"
)

type rulesCmd struct {
	outputFlags
	Rules string `arg:"" name:"preset|file" help:"hall, forum, classic, or a TOML rules file."`
}

func (c rulesCmd) Run() error {
	r, err := loadRules(c.Rules)
	if err != nil {
		return err
	}
	return show(c.outputFlags, r, func() string { return report.Rules(r) })
}
