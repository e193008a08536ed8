package api

import (
	"net/http"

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
	file, done, err := a.limits.Bodies.Receive(w, r, picture.MaxFile)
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
	return a.sendPicture(w, r, e)
}

func (a *api) invitationPicture(w http.ResponseWriter, r *http.Request) error {
	e, err := a.limits.ByJoinCode(r, a.events, access.ReadCode(r.PathValue("code")))
	if err != nil {
		return err
	}
	return a.sendPicture(w, r, e)
}

// sendPicture answers with the host's picture, for someone who has shown a token or the join code.
func (a *api) sendPicture(w http.ResponseWriter, r *http.Request, e *live.Event) error {
	return a.limits.Answers.Download(w, r, func() (limit.File, error) {
		jpeg, err := e.Picture(r.Context())
		if err != nil {
			return limit.File{}, err
		}
		w.Header().Set("Content-Type", pictureType)
		return limit.Bytes(w, jpeg), nil
	})
}
