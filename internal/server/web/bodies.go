package web

import (
	"bytes"
	"io"
	"net/http"
	"net/url"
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
	// A stream stays open after it is answered, so only a POST has its body read.
	if r.HTTP.Method != http.MethodPost {
		r.HTTP.PostForm = url.Values{}
		if err := r.HTTP.ParseForm(); err != nil {
			return limit.Unread(err)
		}
		return h(r)
	}
	body, done, err := r.Limits.Bodies.Receive(r.W, r.HTTP, mostFor(r))
	if err != nil {
		return err
	}
	defer done()
	if err := parseForm(r.HTTP, body); err != nil {
		return limit.Unread(err)
	}
	return h(r)
}

// parseForm fills in a request's form from the body that has been read.
func parseForm(r *http.Request, body []byte) error {
	defer func(received io.ReadCloser) { r.Body = received }(r.Body)
	size := int64(len(body))
	r.Body = http.MaxBytesReader(nil, io.NopCloser(bytes.NewReader(body)), size) // or ParseForm would stop at 10 MB
	if err := r.ParseForm(); err != nil || !strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
		return err
	}
	return r.ParseMultipartForm(size)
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
