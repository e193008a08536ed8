package api

import (
	"io"
	"mime"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"bunco/internal/event/access"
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
	return SendEventFile(w, r, e, by)
}

// SendEventFile answers a host with the whole event.
func SendEventFile(w http.ResponseWriter, r *http.Request, e *live.Event, by live.Caller) error {
	packed, err := e.Pack(by)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", eventfile.ContentType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": packed.FileName()}))
	download(w, func(out io.Writer) error { return packed.Write(r.Context(), out) })
	return nil
}

// Opened is the event that a file has made. Its guests have no tokens yet.
type Opened struct {
	ID         access.EventID `json:"id"`
	HostToken  access.Token   `json:"host_token"`
	WatchToken access.Token   `json:"watch_token" doc:"Reads the event, and can do nothing."`
	JoinCode   access.Code    `json:"join_code" doc:"Lets guests take their own places again on the site."`
}

func (a *api) openFile(w http.ResponseWriter, r *http.Request) error {
	done, err := a.limits.Bodies.Admit(w, r, eventfile.MaxFile)
	if err != nil {
		return err
	}
	defer done()
	content, err := io.ReadAll(r.Body)
	if err != nil {
		return limit.Unread(err)
	}
	c, err := a.limits.Unpack(r, a.events, content)
	if err != nil {
		return err
	}
	w.Header().Set("Location", Prefix+"/events/"+string(c.Event.ID))
	return reply(w, http.StatusCreated, Opened{c.Event.ID, c.Host.Token, c.Watch, c.JoinCode})
}
