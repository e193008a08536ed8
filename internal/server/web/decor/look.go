package decor

import (
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

func lookPage(c *ui.Context) ui.Page {
	return ui.Page{
		Title: "Theme and picture", Tab: ui.HostTab, Frame: ui.Wide, Script: "upload.js",
		Body: chooser(c.Basics, ui.ShortWhen(c.Invitation)), Changed: c.Live.TablesChanged(),
	}
}

func setPicture(r *handle.Request, f handle.Form) (string, error) {
	by, err := r.Sender(f)
	if err != nil {
		return "", err
	}
	file, err := r.Upload()
	if err == nil {
		_, err = r.Event.SetPicture(r.HTTP.Context(), by, file)
	}
	return "", err
}
