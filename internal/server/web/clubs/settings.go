package clubs

import (
	"bytes"
	"strings"

	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/format/clubfile"
	"bunco/internal/format/report"
	"bunco/internal/server/cookie"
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

func filePage(v *visit) (ui.Page, error) {
	return ui.Page{Title: "Download or delete", Tab: moreTab, Body: v.file()}, nil
}

func deleteClub(v *visit, f handle.Form) (string, error) {
	if _, err := v.do(f, club.Delete{}); err != nil {
		return "", err
	}
	cookie.KeepClub(v.r.W, v.r.HTTP, v.ID)
	return "/", nil
}

func download(v *visit) error {
	if err := v.callers[0].MustOrganise(); err != nil {
		return err
	}
	r, file := v.r, v.r.HTTP.PathValue("file")
	switch what, _, _ := strings.Cut(file, "."); {
	case file == "club":
		var content bytes.Buffer
		if err := r.Events.WriteClubFile(r.HTTP.Context(), v.ID, &content); err != nil {
			return err
		}
		r.SendFile(clubfile.Name(v.Name), "application/zip", content.Bytes())
	case file == "rules.toml":
		r.SendFile("bunco-"+file, "application/toml", []byte(v.Pattern.Rules.TOML()))
	case what == "kitty":
		return r.SendTable(file, func() (report.Table, error) { return report.KittyTable(v.State), nil })
	case what == "standings":
		return r.SendTable(file, func() (report.Table, error) { return report.SeasonTable(v.State, v.season().number), nil })
	default:
		return handle.NoSuchFile()
	}
	return nil
}
