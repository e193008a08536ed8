package plan

import (
	"github.com/a-h/templ"

	"bunco/internal/bunco/odds"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A houseRulesView changes any setting in plain words, with what that comes to alongside.
type houseRulesView struct {
	*ui.Basics
	tables int
	sheet  templ.Component
}

// HouseRulesPage is a club's too.
func HouseRulesPage(c *ui.Context) ui.Page {
	tables := shared.TablesIn(c)
	return ui.Page{Title: "House rules", Tab: ui.HostTab, Frame: ui.Wide, Body: (&houseRulesView{c.Basics, tables, shared.Explained(c, tables)}).html()}
}

// playTime estimates how long the event takes at some number of tables.
func playTime(b *ui.Basics, tables int) odds.Length {
	return odds.LengthOf(*b.Rules, b.Dice, b.ByPost, tables)
}

func changeRules(r *handle.Request, f handle.Form) (string, error) {
	now, err := r.Rules()
	if err != nil {
		return "", err
	}
	c, err := ReadRules(r, f, now)
	if err == nil {
		_, err = r.Do(f, c)
	}
	return "", err
}

// ReadRules reads any of the forms on [HouseRulesPage].
func ReadRules(r *handle.Request, f handle.Form, now rules.Rules) (c event.SetRules, err error) {
	switch f.Get("do") {
	case "preset":
		now, err = rulesPreset(f, now)
	case "upload-rules":
		now, err = rulesUploaded(r, now)
	default:
		now, err = now.Answered(func(key string) (string, bool) { return f.Get(key), f.Has(key) })
	}
	if err == nil {
		c.Rules, err = now.AsChanges()
	}
	return c, err
}

// rulesPreset keeps the pace, which the host chose with how to play.
func rulesPreset(f handle.Form, now rules.Rules) (rules.Rules, error) {
	house, err := rules.Preset(f.Get("preset")).Rules()
	house.Pace = now.Pace
	return house, err
}

func rulesUploaded(r *handle.Request, now rules.Rules) (rules.Rules, error) {
	file, err := r.Upload()
	if err == nil && len(file) == 0 {
		err = refusal.Malformed.Say("Please choose a rules file first. That one is empty, or there was none.")
	}
	if err != nil {
		return now, err
	}
	return rules.ReadFileAt(file, &now.Pace)
}
