package web

import (
	"net/http"
	"strings"

	"bunco/internal/event/access"
	"bunco/internal/format/clubfile"
	"bunco/internal/format/eventfile"
	"bunco/internal/format/roster"
	"bunco/internal/server/limit"
	"bunco/internal/server/web/clubs"
	"bunco/internal/server/web/front"
	"bunco/internal/server/web/handle"
)

// maxHostForm leaves room for the longest guest list, as it comes back to be saved, or for the largest picture.
const maxHostForm = 16 << 20

// withForm reads a request's form, and then answers it.
func withForm(r *handle.Request, h handle.Func) error {
	most := mostFor(r)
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

func mostFor(r *handle.Request) int64 {
	switch size := r.HTTP.ContentLength; {
	case r.HTTP.Pattern == front.OpenRoute:
		return max(eventfile.MaxFile, clubfile.MaxFile) + limit.SmallBody
	case r.HTTP.Pattern == clubs.StartRoute:
		return roster.MaxFile + limit.SmallBody
	case size >= 0 && size <= limit.SmallBody:
	case r.EventID() != "" && isHost(*r, r.EventID()), clubs.IsOrganisers(r):
		return maxHostForm
	}
	return limit.SmallBody
}

// isHost takes a copy of the request, so that the handler's own is left unopened.
func isHost(r handle.Request, id access.EventID) bool {
	err := r.Open(id)
	if err == nil {
		_, err = r.Host()
	}
	return err == nil
}
