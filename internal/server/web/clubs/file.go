package clubs

import (
	"strings"

	"bunco/internal/club"
	"bunco/internal/format/report"
	"bunco/internal/server/api"
	"bunco/internal/server/cookie"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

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
		return api.SendClubFile(r.W, r.HTTP, r.Limits, r.Events, v.State)
	case file == "rules.toml":
		r.SendFile("bunco-"+file, "application/toml", []byte(new(v.Pattern.Pot.InRules(v.Pattern.Rules)).TOML()))
	case what == "kitty":
		return r.SendTable(file, func() (report.Table, error) { return report.KittyTable(v.State), nil })
	case what == "standings":
		return r.SendTable(file, func() (report.Table, error) { return report.SeasonTable(v.State, v.season().number), nil })
	default:
		return handle.NoSuchFile()
	}
	return nil
}
