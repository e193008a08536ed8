package web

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
	"bunco/internal/server/web/page"
)

// mailChoice is where a mail's links lead. Opening one only asks, since mail
// apps open links to preview them. A mail app's own unsubscribe button posts here.
func (s *site) mailChoice(w http.ResponseWriter, r *http.Request) error {
	e, err := s.events.Event(access.EventID(r.PathValue("event")))
	if err != nil {
		return err
	}
	id, proof, what := record.ID(r.PathValue("player")), access.Token(r.PathValue("proof")), r.PathValue("what")
	if what != "confirm" && what != "stop" {
		return refusal.NotFound.Say("There is no page at this address.")
	}
	choice := page.MailChoice{Start: what == "confirm", Done: r.Method == http.MethodPost}
	if choice.Done {
		if _, err := s.limits.Do(r, e, event.Visitor, "", event.SetMail{Player: id, Proof: proof, On: choice.Start}); err != nil {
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
	if _, err := e.Identify(cookie.Held(r, e.ID)...); err == nil {
		choice.Back = page.Path(e.ID)
	}
	return render(w, http.StatusOK, page.Mail(choice))
}

// mailLinks sends someone their link again, from the page for joining.
func (s *site) mailLinks(w http.ResponseWriter, r *http.Request) error {
	e, err := s.byCode(r)
	if err != nil {
		return err
	}
	if _, err := s.limits.Do(r, e, event.Visitor, "", event.MailLinks{Email: r.PostForm.Get("email")}); err != nil {
		return s.showPublic(w, r, e, page.Join, s.refuse(w, r, err))
	}
	return render(w, http.StatusOK, page.LinksMailed())
}
