package api

import (
	"io"
	"mime"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"bunco/internal/event"
	"bunco/internal/format/eventfile"
	"bunco/internal/live"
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
	return SendEventFile(w, r, e, by)
}

// SendEventFile answers a host with the whole event.
func SendEventFile(w http.ResponseWriter, r *http.Request, e *live.Event, by event.Caller) error {
	packed, err := e.Pack(by)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", eventfile.ContentType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": packed.FileName()}))
	download(w, func(out io.Writer) error { return packed.Write(r.Context(), out) })
	return nil
}

func (a *api) openFile(w http.ResponseWriter, r *http.Request) error {
	content, done, err := a.readFile(w, r, eventfile.MaxFile)
	if err != nil {
		return err
	}
	defer done()
	c, err := a.limits.Unpack(r, a.events, content)
	if err != nil {
		return err
	}
	return replyCreated(w, c)
}
