package web

import (
	"net/http"
	"strings"

	"bunco/internal/event/access"
	"bunco/internal/format/eventfile"
	"bunco/internal/server/limit"
	"bunco/internal/server/web/front"
	"bunco/internal/server/web/handle"
)

// maxHostForm leaves room for the longest guest list, as it comes back to be saved, or for the largest picture.
const maxHostForm = 16 << 20

// withForm reads a request's form, and then answers it.
func withForm(r *handle.Request, h handle.Func) error {
	most := int64(limit.SmallBody)
	if id := r.EventID(); id != "" && (r.HTTP.ContentLength < 0 || r.HTTP.ContentLength > most) && isHost(*r, id) {
		most = maxHostForm
	}
	if r.HTTP.Pattern == front.OpenRoute {
		most = eventfile.MaxFile + limit.SmallBody
	}
	done, err := r.Limits.Bodies.Admit(r.W, r.HTTP, most)
	if err != nil {
		return err
	}
	defer done()
	err = r.HTTP.ParseForm()
	// A stream stays open after done is called, so only a POST may have a multipart body.
	if err == nil && r.HTTP.Method == http.MethodPost && strings.HasPrefix(r.HTTP.Header.Get("Content-Type"), "multipart/") {
		err = r.HTTP.ParseMultipartForm(most)
	}
	if err != nil {
		return limit.Unread(err)
	}
	return h(r)
}

// isHost takes a copy of the request, so that the handler's own is left unopened.
func isHost(r handle.Request, id access.EventID) bool {
	err := r.Open(id)
	if err == nil {
		_, err = r.Host()
	}
	return err == nil
}
