package handle

import (
	"bytes"
	"context"
	"net/http"
	"strconv"

	"github.com/a-h/templ"

	"bunco/internal/refusal"
	"bunco/internal/server/buffers"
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

// Render answers with a page that belongs to no event. Those are too few to need the pool.
func (r *Request) Render(code int, c templ.Component) error {
	return r.sendHTML(code, func(html *bytes.Buffer) error { return c.Render(context.Background(), html) })
}

// RenderView answers with an event's page, or its fragment.
func (r *Request) RenderView(code int, c templ.Component) error {
	return r.sendHTML(code, func(html *bytes.Buffer) error { return Render(html, c) })
}

func (r *Request) sendHTML(code int, write func(*bytes.Buffer) error) error {
	html := buffers.Borrow()
	defer buffers.Return(html)
	if err := write(html); err != nil {
		return err
	}
	r.send(code, "text/html; charset=utf-8", html.Bytes())
	return nil
}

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
	layout, err := r.Build(build)
	if err != nil {
		return err
	}
	return r.RenderView(code, layout.Document(notice))
}

// SendFile answers with a download.
func (r *Request) SendFile(name, contentType string, content []byte) {
	r.W.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	r.send(http.StatusOK, contentType, content)
}

func (r *Request) send(code int, contentType string, content []byte) {
	r.W.Header().Set("Content-Type", contentType)
	r.W.Header().Set("Content-Length", strconv.Itoa(len(content))) // or some proxies would pass a cut-off answer as complete
	r.W.WriteHeader(code)
	_, _ = limit.Paced(r.W).Write(content) // a failure means that the client has gone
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
