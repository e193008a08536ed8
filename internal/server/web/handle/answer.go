package handle

import (
	"context"
	"io"
	"net/http"

	"github.com/a-h/templ"

	"bunco/internal/refusal"
	"bunco/internal/server/limit"
	"bunco/internal/server/status"
	"bunco/internal/server/web/ui"
)

// Refuse turns an error into a refusal to show, and logs it if the fault is the server's.
func (r *Request) Refuse(err error) *refusal.Error {
	refused := refusal.From(err)
	if refused.Reason == refusal.Internal && r.HTTP.Context().Err() == nil {
		r.Log.Error("page failed", "route", r.HTTP.Pattern, "error", err)
	}
	status.SetRetryAfter(r.W.Header(), refused)
	return refused
}

// Build makes a page's view under the event's lock.
func (r *Request) Build(build ui.Builder) (layout *ui.Layout, err error) {
	err = r.Look(func(c *ui.Context) error {
		p, err := build(c)
		if err == nil {
			layout = ui.NewLayout(c, p)
		}
		return err
	})
	return layout, err
}

// Render answers with a page that belongs to no event.
func (r *Request) Render(code int, c templ.Component) error {
	return r.SendHTML(code, func(html io.Writer) error { return c.Render(context.Background(), html) })
}

// Show answers with some part of an event's page. It may build the page twice.
func (r *Request) Show(code int, build ui.Builder, part func(*ui.Layout) templ.Component) error {
	return r.SendHTML(code, func(html io.Writer) error {
		layout, err := r.Build(build)
		if err != nil {
			return err
		}
		return Render(html, part(layout))
	})
}

// SendHTML answers with what write makes. It calls write again, in its turn, if that proves to be long.
func (r *Request) SendHTML(code int, write func(io.Writer) error) error {
	return r.Limits.Answers.Send(r.W, r.HTTP, code, htmlType, write)
}

// RenderRefusal answers at once, since the refusal may be that the server is busy.
func (r *Request) RenderRefusal(refused *refusal.Error) error {
	return r.Limits.Answers.Reply(r.W, r.HTTP, status.Of(refused), htmlType, func(html io.Writer) error {
		return ui.Trouble(refused).Render(context.Background(), html)
	})
}

const htmlType = "text/html; charset=utf-8"

// ShowPublic answers with a page that needs only the join code. If its form has
// failed, the page says why, and has the refusal as its FormResult.
func (r *Request) ShowPublic(build ui.Builder, failed error) error {
	code, notice := http.StatusOK, ""
	if failed != nil {
		refused := r.Refuse(failed)
		code, r.FormResult = status.Of(refused), refused
		if refused.Question == nil { // a question is the whole page
			notice = refused.Detail
		}
	}
	r.IdentifyVisitor()
	return r.Show(code, build, func(layout *ui.Layout) templ.Component { return layout.Document(notice) })
}

// SendFile answers with a short download.
func (r *Request) SendFile(name, contentType string, content []byte) {
	r.nameFile(name)
	_ = r.Limits.Answers.Reply(r.W, r.HTTP, http.StatusOK, contentType, limit.Bytes(r.W, content).Write) // copying bytes cannot fail
}

func (r *Request) nameFile(name string) {
	r.W.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
}

// Redirect sends the browser, or the page's script, to another page. It returns nil, for a handler to return.
func (r *Request) Redirect(path string) error {
	if ui.Scripted(r.HTTP) {
		r.W.Header().Set("Bunco-Go", path)
		r.W.WriteHeader(http.StatusNoContent)
	} else {
		http.Redirect(r.W, r.HTTP, path, http.StatusSeeOther)
	}
	return nil
}
