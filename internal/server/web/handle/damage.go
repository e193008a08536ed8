package handle

import (
	"net/http"

	"bunco/internal/refusal"
	"bunco/internal/server/cookie"
	"bunco/internal/server/status"
	"bunco/internal/server/web/ui"
)

// answerDamaged refuses an event that cannot be read, and lets its host delete it.
func (r *Request) answerDamaged(refused error) error {
	switch id := r.Event.ID; {
	case !r.Event.HostedBy(r.HTTP.Context(), cookie.Held(r.HTTP, id)...):
	case r.HTTP.Method == http.MethodPost && r.Form().Get("do") == "delete":
		if err := r.Event.DeleteDamaged(); err != nil {
			return err
		}
		cookie.Keep(r.W, r.HTTP, id)
		return r.Redirect("/")
	case !ui.Scripted(r.HTTP):
		return r.Render(status.Of(refusal.From(refused)), ui.Damaged(refusal.From(refused), ui.Path(id, "host")))
	}
	return refused
}
