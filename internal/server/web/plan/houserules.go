package plan

import (
	"bunco/internal/bunco/odds"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// A houseRulesView changes any setting in plain words, with what that comes to alongside.
type houseRulesView struct {
	*ui.Basics
	tables int
}

func houseRulesPage(c *ui.Context) ui.Page {
	return ui.Page{Title: "House rules", Tab: ui.HostTab, Frame: ui.Wide, Body: (&houseRulesView{c.Basics, startingTables(c)}).html()}
}

func startingTables(c *ui.Context) int { return (len(c.Starters()) + 3) / 4 }

// playTime estimates how long the event takes at some number of tables.
func playTime(b *ui.Basics, tables int) odds.Length {
	return odds.LengthOf(*b.Rules, b.Dice, b.ByPost, tables)
}

// changeRules makes a form handler from a function that reads new rules.
func changeRules(change func(*handle.Request, handle.Form, rules.Rules) (rules.Rules, error)) handle.FormFunc {
	return func(r *handle.Request, f handle.Form) (string, error) {
		house, err := r.Rules()
		if err == nil {
			house, err = change(r, f, house)
		}
		if err != nil {
			return "", err
		}
		settings, err := house.AsChanges()
		if err == nil {
			_, err = r.Do(f, event.SetRules{Rules: settings})
		}
		return "", err
	}
}

func rulesAnswered(_ *handle.Request, f handle.Form, now rules.Rules) (rules.Rules, error) {
	return now.Answered(func(key string) (string, bool) { return f.Get(key), f.Has(key) })
}

// rulesPreset keeps the pace, which the host chose with how to play.
func rulesPreset(_ *handle.Request, f handle.Form, now rules.Rules) (rules.Rules, error) {
	house, err := rules.Preset(f.Get("preset")).Rules()
	house.Pace = now.Pace
	return house, err
}

func rulesUploaded(r *handle.Request, _ handle.Form, now rules.Rules) (rules.Rules, error) {
	file, err := r.Upload()
	if err == nil && len(file) == 0 {
		err = refusal.Malformed.Say("Please choose a rules file first. That one is empty, or there was none.")
	}
	if err != nil {
		return now, err
	}
	return rules.ReadFileAt(file, &now.Pace)
}
