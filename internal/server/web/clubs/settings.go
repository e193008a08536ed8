package clubs

import (
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/decor"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/plan"
	"bunco/internal/server/web/ui"
)

func morePage(v *visit) (ui.Page, error) {
	item := func(label, icon string, page ...string) ui.MenuItem {
		return ui.MenuItem{Label: label, Icon: icon, Path: v.path(page...)}
	}
	everyones := []ui.MenuItem{item("People", "people", "people"), item("The year, and who hosts", "calendar", "year")}
	if v.me != "" {
		everyones = append(everyones, item("Your nights and details", "pencil", "people", string(v.me)))
	}
	var own []ui.MenuItem
	if v.organises {
		own = []ui.MenuItem{
			item("House rules", "book", "house-rules"), item("Buy-in and prizes", "gift", "money"), item("Theme", "die", "look"),
			item("Name and choices", "pencil", "settings"), item("Links and co-organisers", "link", "links"), item("Download or delete", "screen", "file"),
		}
	}
	return ui.Page{Title: "The club", Tab: moreTab, Body: v.more(everyones, own)}, nil
}

// sample is the event that the club's next night would start as.
func (v *visit) sample() *ui.Context {
	return &ui.Context{Basics: v.b, State: v.Pattern.Sample(v.Name), FormResult: v.r.FormResult}
}

// patternPage shows one of an event's pages of settings, for the club.
func patternPage(build func(*ui.Context) ui.Page) builder {
	return func(v *visit) (ui.Page, error) {
		p := build(v.sample())
		p.Tab = moreTab
		return p, nil
	}
}

func changeRules(v *visit, f handle.Form) (string, error) {
	c, err := plan.ReadRules(v.r, f, v.Pattern.Rules)
	if err == nil {
		_, err = v.do(f, c)
	}
	return "", err
}

func changePot(v *visit, f handle.Form) (string, error) {
	c, err := plan.ReadPot(v.r, f, v.sample())
	if err == nil {
		_, err = v.do(f, c)
	}
	return v.path("money") + "?saved", err
}

func lookPage(v *visit) (ui.Page, error) {
	return ui.Page{Title: "Theme", Tab: moreTab, Frame: ui.Wide, Body: v.look(decor.Themes(v.b))}, nil
}

func settingsPage(v *visit) (ui.Page, error) {
	return ui.Page{Title: "Name and choices", Tab: moreTab, Body: v.settings()}, nil
}

var waysToPlay = []ui.Option{
	{Value: string(rules.Cards), Label: "Paper scorecards"}, {Value: string(rules.Tallied), Label: "A phone at each table"},
	{Value: string(rules.Rolled), Label: "Online: Bunco rolls the dice"}, {Value: string(rules.Typed), Label: "Online, with real dice"},
}
