package api

import (
	"bytes"
	"net/http"

	"github.com/go-json-experiment/json"

	"bunco/internal/server/limit"
	"bunco/internal/text/tagged"
)

const (
	maxAction = 2 << 20
	// maxNewEvent leaves room for a full list of the longest names, written as \u escapes.
	maxNewEvent = 8 << 20
)

// readBody returns a body of up to some size. Call done once the request is answered.
func (a *api) readBody(w http.ResponseWriter, r *http.Request, most int64) (body []byte, done func(), err error) {
	if body, done, err = a.limits.Bodies.Receive(w, r, most); err != nil {
		return nil, nil, err
	}
	body = bytes.TrimPrefix(body, []byte("\ufeff"))
	if err := limit.Values(body); err != nil {
		done()
		return nil, nil, err
	}
	return body, done, nil
}

// readJSON is readBody for a request of one type.
func (a *api) readJSON(w http.ResponseWriter, r *http.Request, most int64, request any) (done func(), err error) {
	body, done, err := a.readBody(w, r, most)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(body, request, json.RejectUnknownMembers(true)); err != nil {
		done()
		return nil, tagged.Explain(err, "")
	}
	return done, nil
}

// readOptions is readJSON for a small request with no field that it must have, so that it may have no body either.
func (a *api) readOptions(w http.ResponseWriter, r *http.Request, request any) (done func(), err error) {
	if r.ContentLength == 0 {
		return func() {}, nil
	}
	return a.readJSON(w, r, limit.SmallBody, request)
}
