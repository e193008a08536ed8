package web

import (
	"context"
	"io"
	"net/http"
	"strings"

	"github.com/a-h/templ"

	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/sse"
	"bunco/internal/server/status"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
	"bunco/internal/worker/panics"
)

// A page is one of an event's pages: a document, its stream and the target of its forms.
type page ui.Builder

func (p page) show(r *handle.Request) error {
	if strings.Contains(r.HTTP.Header.Get("Accept"), "text/event-stream") {
		return p.stream(*r)
	}
	return p.answer(r, http.StatusOK, "")
}

// answer sends the whole page, or only its changing part to a script.
func (p page) answer(r *handle.Request, code int, notice string) error {
	return r.Show(code, ui.Builder(p), func(layout *ui.Layout) templ.Component {
		if ui.Scripted(r.HTTP) {
			return layout.Fragment("")
		}
		return layout.Document(notice)
	})
}

// stream sends the page's changing part whenever it differs.
func (p page) stream(r handle.Request) error {
	leave, err := r.Limits.Streams.Enter(r.HTTP, r.Event.ID, r.Callers[0].Identity)
	if err != nil {
		return err
	}
	w := r.W
	r.W = nil // a stream may outlast its handler, and must not keep the response's buffers
	return sse.Stream{Of: r.Event, Name: "view", Heartbeat: sse.Named, Answers: r.Limits.Answers, Look: p.look(&r)}.Serve(w, r.HTTP, sse.Reader{Allowed: r.Allowed, Left: leave})
}

// look builds the view under the event's lock. The stream calls write after releasing it.
func (p page) look(r *handle.Request) func(live.View) (func(io.Writer) error, live.Changed, error) {
	return func(view live.View) (write func(io.Writer) error, _ live.Changed, err error) {
		defer panics.Contain(&err)
		c := r.Context(view)
		built, err := p(c)
		if err != nil {
			return nil, live.Changed{}, err
		}
		layout := ui.NewLayout(c, built)
		return func(html io.Writer) error { return layout.Fragment("").Render(context.Background(), html) }, built.Changed, nil
	}
}

// submit carries out a page's form. A refusal shows the same page again, with
// what was typed still in it.
func (p page) submit(r *handle.Request) error {
	f, scripted := r.Form(), ui.Scripted(r.HTTP)
	next, err := "", r.CheckForm(f)
	if err == nil {
		next, err = formHandler(f.Get("do"))(r, f)
	}
	switch {
	case err != nil && !scripted:
		refused := r.Refuse(err)
		return p.answer(r, status.Of(refused), refused.Detail)
	case err != nil:
		return err
	case next != "":
		return r.Redirect(next)
	case scripted || r.FormResult != nil:
		// The form has worked, so if the sender may not see this page they are redirected, not refused.
		if err := p.answer(r, http.StatusOK, ""); err == nil || status.Of(refusal.From(err)) >= http.StatusInternalServerError {
			return err
		}
		return r.Redirect(ui.Path(r.Event.ID))
	}
	return r.Redirect(r.HTTP.URL.RequestURI())
}
