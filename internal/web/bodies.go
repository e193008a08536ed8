package web

import (
	"net/http"
	"strings"

	"bunco/internal/access"
	"bunco/internal/eventfile"
	"bunco/internal/limit"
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
	if err == nil && strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
		err = r.ParseMultipartForm(most) //nolint:gosec // The body is bounded above.
	}
	if err != nil {
		return limit.Unread(err)
	}
	return h(w, r)
}
