package web

import (
	"io"
	"net/http"
	"strings"

	"bunco/internal/event/access"
	"bunco/internal/format/eventfile"
	"bunco/internal/server/limit"
)

// maxHostForm leaves room for the longest guest list, as it comes back to be saved.
const maxHostForm = 16 << 20

// withForm reads a request's form, and then answers it.
func (s *site) withForm(w http.ResponseWriter, r *http.Request, h handler) error {
	most := int64(limit.SmallBody)
	if id := r.PathValue("event"); id != "" && (r.ContentLength < 0 || r.ContentLength > most) {
		v, err := s.visit(r, access.EventID(id))
		if err == nil {
			_, err = v.host()
		}
		if err == nil {
			most = maxHostForm
		}
	}
	if r.Pattern == openRoute {
		most = eventfile.MaxFile + limit.SmallBody
	}
	done, err := s.limits.Bodies.Admit(w, r, most)
	if err != nil {
		return err
	}
	defer done()
	err = r.ParseForm()
	// A stream outlasts done, so a GET must not bring a body with it.
	if err == nil && r.Method == http.MethodPost && strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
		err = r.ParseMultipartForm(most) //nolint:gosec // The body is bounded above.
	}
	if err != nil {
		return limit.Unread(err)
	}
	return h(w, r)
}

// upload returns the form's file, or nothing.
func upload(r *http.Request) ([]byte, error) {
	if r.MultipartForm == nil || len(r.MultipartForm.File["file"]) == 0 {
		return nil, nil
	}
	file, err := r.MultipartForm.File["file"][0].Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}
