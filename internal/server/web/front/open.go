package front

import (
	"net/http"

	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/cookie"
	"bunco/internal/server/status"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

func openForm(r *handle.Request) error {
	return r.Render(http.StatusOK, openPage("", r.AsksPassword()))
}

func openFile(r *handle.Request) error {
	content, err := r.Upload()
	if err == nil && len(content) == 0 {
		err = refusal.Malformed.Say("Please choose the event’s file first. That one is empty, or there was none.")
	}
	var created live.Created
	if err == nil {
		created, err = r.Limits.Unpack(r.HTTP, r.Events, content)
	}
	if err != nil {
		refused := r.Refuse(err)
		notice := refused.Detail
		if refused.Reason == refusal.HostPassword {
			notice += " You’ll need to choose the file again too." // no page may fill that in
		}
		return r.Render(status.Of(refused), openPage(notice, r.AsksPassword()))
	}
	cookie.Keep(r.W, r.HTTP, created.Event.ID, created.Host.Token)
	return r.Redirect(ui.Path(created.Event.ID, "moved"))
}
