package front

import (
	"cmp"
	"net/http"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/cookie"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// A mailChoice is the question behind a link in a mail, or its answer.
type mailChoice struct {
	Title       string
	Email       guests.Email
	Start, Done bool
	Back        string // the event's page, if this browser may see it
}

// chooseMail is where a mail's links lead. Opening one only asks, since mail
// apps open links to preview them. A mail app's own unsubscribe button posts here.
func chooseMail(r *handle.Request) error {
	e, err := r.Events.Event(r.EventID())
	if err != nil {
		return err
	}
	id, proof, what := record.ID(r.HTTP.PathValue("player")), access.Token(r.HTTP.PathValue("proof")), r.HTTP.PathValue("what")
	if what != "confirm" && what != "stop" {
		return refusal.NotFound.Say("There is no page at this address.")
	}
	choice := mailChoice{Start: what == "confirm", Done: r.HTTP.Method == http.MethodPost}
	if choice.Done {
		if _, err := r.Limits.Do(r.HTTP, e, event.Visitor, "", event.SetMail{Player: id, Proof: proof, On: choice.Start}); err != nil {
			return err
		}
	}
	var refused error
	err = e.Read(func(v live.View) {
		var g *guests.Guest
		if g, refused = v.Proven(id, proof); refused == nil {
			choice.Title, choice.Email = v.Game.Title, g.Email
		}
	})
	if err = cmp.Or(err, refused); err != nil {
		return err
	}
	if _, err := e.Identify(cookie.Held(r.HTTP, e.ID)...); err == nil {
		choice.Back = ui.Path(e.ID)
	}
	return r.Render(http.StatusOK, mailPage(choice))
}

// mailLinks sends someone their link again, from the page for joining.
func mailLinks(r *handle.Request) error {
	if _, err := r.Limits.Do(r.HTTP, r.Event, event.Visitor, "", event.MailLinks{Email: r.Form().Get("email")}); err != nil {
		return r.ShowPublic(joinPage, err)
	}
	return r.Render(http.StatusOK, linksMailed())
}
