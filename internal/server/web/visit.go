package web

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"strings"
	"sync"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/buffers"
	"bunco/internal/server/cookie"
	"bunco/internal/server/sse"
	"bunco/internal/server/status"
	"bunco/internal/server/web/page"
)

// An eventRequest is one request to one of an event's pages.
type eventRequest struct {
	*site
	r       *http.Request
	event   *live.Event
	callers []event.Caller // everyone whom this browser holds a token for
	build   page.Builder
	shown   *page.Shown
}

func (s *site) visit(r *http.Request, id access.EventID) (*eventRequest, error) {
	e, err := s.events.Event(id)
	if err != nil {
		return nil, err
	}
	held := cookie.Held(r, id)
	callers, err := e.Identify(held...)
	if len(held) > 0 && refusal.NoToken.Is(err) {
		err = refusal.NoToken.Say("Your link to this event no longer works. Ask your host for a new one.")
	}
	return &eventRequest{site: s, r: r, event: e, callers: callers}, err
}

func (s *site) visiting(build page.Builder, serve func(*eventRequest, http.ResponseWriter) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		v, err := s.visit(r, access.EventID(r.PathValue("event")))
		if err != nil {
			return err
		}
		v.build = build
		return serve(v, w)
	}
}

// look calls see with the event as this visitor may see it now.
func (v *eventRequest) look(see func(page.Scene) error) error {
	return v.read(func(view live.View) error { return v.lookAt(view, see) })
}

// read calls look with the event, unless every link that this browser holds has been cancelled.
func (v *eventRequest) read(look func(live.View) error) error {
	var failed error
	err := v.event.Read(func(view live.View) {
		if failed = v.allowed(view); failed == nil {
			failed = look(view)
		}
	})
	return cmp.Or(err, failed)
}

// allowed passes a visitor with no link at all, who can only be at a public page.
func (v *eventRequest) allowed(view live.View) (refused error) {
	for _, c := range v.callers {
		if refused = view.Check(c); refused == nil {
			break
		}
	}
	return refused
}

func (v *eventRequest) lookAt(view live.View, see func(page.Scene) error) error {
	scene := page.Scene{Setting: &page.Setting{
		View: view, Request: v.r, Now: view.Now(), Shown: *cmp.Or(v.shown, &page.Shown{}), AsksPassword: v.asksPassword(),
		Origin: sync.OnceValue(func() page.Origin { return v.origin(v.r) }),
	}}
	for _, c := range v.callers {
		if view.Check(c) == nil {
			scene.Callers = append(scene.Callers, c)
		}
	}
	return draw(func() error { return see(scene) })
}

// render returns the whole page, with a notice if something was refused.
func (v *eventRequest) render(build page.Builder, notice string) ([]byte, error) {
	var html bytes.Buffer
	err := v.look(func(scene page.Scene) error {
		p, err := build(scene)
		if err != nil {
			return err
		}
		return page.Document(scene, p, notice).Render(context.Background(), &html)
	})
	return html.Bytes(), err
}

// fragment writes the part of the page that changes.
func (v *eventRequest) fragment(view live.View, html *bytes.Buffer) (changed live.Changed, err error) {
	err = v.lookAt(view, func(scene page.Scene) error {
		p, err := v.build(scene)
		if err != nil {
			return err
		}
		changed = p.Changed
		return page.Fragment(scene, p).Render(context.Background(), html)
	})
	return changed, err
}

// streamed is fragment in the form that a stream takes.
func (v *eventRequest) streamed(view live.View) (func(*bytes.Buffer) error, live.Changed, error) {
	html := buffers.Borrow()
	changed, err := v.fragment(view, html)
	return func(b *bytes.Buffer) error {
		defer buffers.Return(html)
		_, err := html.WriteTo(b)
		return err
	}, changed, err
}

func (v *eventRequest) fragmentNow(html *bytes.Buffer) error {
	return v.read(func(view live.View) error {
		_, err := v.fragment(view, html)
		return err
	})
}

func (v *eventRequest) show(w http.ResponseWriter) error {
	if strings.Contains(v.r.Header.Get("Accept"), "text/event-stream") {
		leave, err := v.limits.Streams.Enter(v.r, v.event.ID, v.callers[0].Identity)
		if err != nil {
			return err
		}
		return sse.Stream{Of: v.event, Name: "view", Heartbeat: sse.Named, Look: v.streamed}.Serve(w, v.r, sse.Reader{Allowed: v.allowed, Left: leave})
	}
	return v.answer(w, http.StatusOK, "")
}

func (v *eventRequest) answer(w http.ResponseWriter, code int, notice string) error {
	if page.Scripted(v.r) {
		html := buffers.Borrow()
		defer buffers.Return(html)
		err := v.fragmentNow(html)
		if err == nil {
			sendHTML(w, code, html.Bytes())
		}
		return err
	}
	html, err := v.render(v.build, notice)
	if err == nil {
		sendHTML(w, code, html)
	}
	return err
}

// submit carries out a page's form. A refusal shows the same page again, with
// what was typed still in it.
func (v *eventRequest) submit(w http.ResponseWriter) error {
	f := form{v.r.PostForm}
	handle := formHandlers[f.Get("do")]
	if handle == nil {
		handle = (*eventRequest).command
	}
	next, err := handle(v, w, f)
	switch {
	case err != nil && !page.Scripted(v.r):
		refused := v.refuse(w, v.r, err)
		return v.answer(w, status.Of(refused), refused.Detail)
	case err != nil:
		return err
	case next != "":
		return goTo(w, v.r, next)
	case page.Scripted(v.r) || v.shown != nil:
		// The form has counted, so a page that is not theirs to see must not look like its refusal.
		if err := v.answer(w, http.StatusOK, ""); err == nil || status.Of(refusal.From(err)) >= http.StatusInternalServerError {
			return err
		}
		return goTo(w, v.r, page.Path(v.event.ID))
	}
	return goTo(w, v.r, v.r.URL.RequestURI())
}

func refuseScript(w http.ResponseWriter, refused *refusal.Error) {
	w.Header().Set("Bunco-Refusal", string(refused.Reason))
	http.Error(w, refused.Detail, status.Of(refused))
}
