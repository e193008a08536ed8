package clubs

import (
	"net/http"
	"net/url"

	"bunco/internal/club"
	"bunco/internal/refusal"
	"bunco/internal/server/status"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// A formFunc carries out a form. It returns the page to go to next, or "" to stay.
type formFunc func(*visit, handle.Form) (next string, err error)

// submit carries out a page's form. A refusal shows the same page again, with what was typed still in it.
func (build builder) submit(v *visit) error {
	r, f := v.r, v.r.Form()
	send := sendCommand
	if own := forms[f.Get("do")]; own != nil {
		send = own
	}
	next, err := send(v, f)
	switch scripted := ui.Scripted(r.HTTP); {
	case err != nil && !scripted:
		refused := r.Refuse(err)
		if refused.Question != nil {
			r.FormResult = refused
			return builder(namesakePage).answer(v, status.Of(refused), "")
		}
		return build.answer(v, status.Of(refused), refused.Detail)
	case err != nil:
		return err
	case next != "":
		return r.Redirect(next)
	case !scripted && r.FormResult == nil:
		return r.Redirect(r.HTTP.URL.RequestURI())
	}
	if v, err = open(r); err != nil {
		return err
	}
	return build.answer(v, http.StatusOK, "")
}

// sendCommand decodes a form into the command that its "do" field names, and sends it.
// A "then" field names one of the club's pages to go to afterwards.
func sendCommand(v *visit, f handle.Form) (next string, err error) {
	if _, err = v.send(f); f.Has("then") {
		next = v.path(url.PathEscape(f.Get("then")))
	}
	return next, err
}

func (v *visit) send(f handle.Form) (club.Result, error) {
	c, err := f.ClubCommand()
	if err != nil {
		return club.Result{}, err
	}
	return v.do(f, c)
}

// do sends a command as the organiser if this browser is hers. Only a member can ask for mail.
func (v *visit) do(f handle.Form, c club.Command) (club.Result, error) {
	by := v.callers[0]
	if _, own := c.(club.Subscribe); own && v.me != "" {
		by = v.member()
	}
	return v.r.DoInClub(v.ID, by, f, c)
}

// namesakePage asks whether a name that was typed means someone whom the club has.
func namesakePage(v *visit) (ui.Page, error) {
	refused, _ := v.r.FormResult.(*refusal.Error)
	return ui.Page{Title: "Who do you mean?", Script: "namesake.js", Body: v.namesake(refused, v.r.Form())}, nil
}
