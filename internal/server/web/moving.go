package web

import (
	"net/http"

	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/api"
	"bunco/internal/server/cookie"
	"bunco/internal/server/status"
	"bunco/internal/server/web/page"
)

const openRoute = "POST /open"

func (v *eventRequest) downloadEvent(w http.ResponseWriter) error {
	by, err := v.host()
	if err != nil {
		return err
	}
	return api.SendEventFile(w, v.r, v.event, by)
}

func (s *site) openForm(w http.ResponseWriter, _ *http.Request) error {
	return render(w, http.StatusOK, page.OpenFile("", s.asksPassword()))
}

func (s *site) openFile(w http.ResponseWriter, r *http.Request) error {
	content, err := upload(r)
	if err == nil && len(content) == 0 {
		err = refusal.Malformed.Say("Please choose the event’s file first. That one is empty, or there was none.")
	}
	var created live.Created
	if err == nil {
		created, err = s.limits.Unpack(r, s.events, content)
	}
	if err != nil {
		refused := s.refuse(w, r, err)
		notice := refused.Detail
		if refused.Reason == refusal.HostPassword {
			notice += " You’ll need to choose the file again too." // no page may fill that in
		}
		return render(w, status.Of(refused), page.OpenFile(notice, s.asksPassword()))
	}
	cookie.Keep(w, r, created.Event.ID, created.Host.Token)
	return goTo(w, r, page.Path(created.Event.ID, "moved"))
}
