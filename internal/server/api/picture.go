package api

import (
	"net/http"
	"strconv"

	"bunco/internal/event/access"
	"bunco/internal/format/picture"
	"bunco/internal/live"
	"bunco/internal/server/limit"
)

const pictureType = "image/jpeg"

func (a *api) setPicture(w http.ResponseWriter, r *http.Request) error {
	e, by, err := a.caller(r)
	if err != nil {
		return err
	}
	if err := by.Actor().MustHost(); err != nil { // before anything large is read
		return err
	}
	file, done, err := a.readFile(w, r, picture.MaxFile)
	if err != nil {
		return err
	}
	defer done()
	kept, err := e.SetPicture(r.Context(), by, file)
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, kept)
}

func (a *api) picture(w http.ResponseWriter, r *http.Request) error {
	e, _, err := a.caller(r)
	if err != nil {
		return err
	}
	return sendPicture(w, r, e)
}

func (a *api) invitationPicture(w http.ResponseWriter, r *http.Request) error {
	e, err := a.limits.ByJoinCode(r, a.events, access.ReadCode(r.PathValue("code")))
	if err != nil {
		return err
	}
	return sendPicture(w, r, e)
}

// sendPicture answers with the host's picture, for someone who has shown a token or the join code.
func sendPicture(w http.ResponseWriter, r *http.Request, e *live.Event) error {
	jpeg, err := e.Picture(r.Context())
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", pictureType)
	w.Header().Set("Content-Length", strconv.Itoa(len(jpeg)))
	_, _ = limit.Paced(w).Write(jpeg) // there is nobody left to tell
	return nil
}
