package api

import (
	"io"
	"mime"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"bunco/internal/event"
	"bunco/internal/format/eventfile"
	"bunco/internal/live"
	"bunco/internal/server/limit"
)

// binary stands for a file in the description.
type binary struct{}

func (binary) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Format: "binary"}
}

func (a *api) eventFile(w http.ResponseWriter, r *http.Request) error {
	e, by, err := a.caller(r)
	if err != nil {
		return err
	}
	return SendEventFile(w, r, a.limits, e, by)
}

// SendEventFile answers a host with the whole event.
func SendEventFile(w http.ResponseWriter, r *http.Request, limits *limit.Set, e *live.Event, by event.Caller) error {
	return limits.Answers.Download(w, r, func() (limit.File, error) {
		packed, err := e.Pack(by)
		if err != nil {
			return limit.File{}, err
		}
		w.Header().Set("Content-Type", eventfile.ContentType)
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": packed.FileName()}))
		return limit.File{Memory: packed.Memory(), Write: func(out io.Writer) error { return packed.Write(r.Context(), out) }}, nil
	})
}

func (a *api) openFile(w http.ResponseWriter, r *http.Request) error {
	content, done, err := a.limits.Bodies.Receive(w, r, eventfile.MaxFile)
	if err != nil {
		return err
	}
	defer done()
	c, err := a.limits.Unpack(r, a.events, content)
	if err != nil {
		return err
	}
	return a.replyCreated(w, r, c)
}
