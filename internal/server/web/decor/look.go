package decor

import (
	"bunco/internal/event"
	"bunco/internal/refusal"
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

// drawAndShow draws the door prize and moves the prize-giving on to its winner, in one press.
func drawAndShow(r *handle.Request, f handle.Form) (string, error) {
	_, err := r.Do(f, event.DrawDoorPrize{})
	if err == nil || refusal.Stale.Is(err) { // it has been drawn already
		_, err = r.Do(f, event.Ceremony{Step: f.Hidden("step")})
	}
	return "", err
}
