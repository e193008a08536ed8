package front

import (
	"net/http"

	"bunco/internal/club"
	"bunco/internal/format/clubfile"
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
	switch {
	case err != nil:
	case len(content) == 0:
		err = refusal.Malformed.Say("Please choose the event’s file first. That one is empty, or there was none.")
	case clubfile.Is(content):
		err = openClub(r, content)
	default:
		err = openEvent(r, content)
	}
	if err == nil {
		return nil
	}
	refused := r.Refuse(err)
	notice := refused.Detail
	if refused.Reason == refusal.HostPassword {
		notice += " You’ll need to choose the file again too." // no page may fill that in
	}
	return r.Render(status.Of(refused), openPage(notice, r.AsksPassword()))
}

func openEvent(r *handle.Request, file []byte) error {
	created, err := r.Limits.Unpack(r.HTTP, r.Events, file)
	if err != nil {
		return err
	}
	cookie.Keep(r.W, r.HTTP, created.Event.ID, created.Host.Token)
	return r.Redirect(ui.Path(created.Event.ID, "moved"))
}

func openClub(r *handle.Request, file []byte) error {
	id, organiser, err := r.Limits.OpenClubFile(r.HTTP, r.Events, file)
	if err != nil {
		return err
	}
	cookie.KeepClub(r.W, r.HTTP, id, organiser)
	return r.Redirect(club.Path(id))
}
