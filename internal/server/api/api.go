// Package api is the HTTP interface for other programs, under /api/v1.
package api

import (
	"cmp"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/cookie"
	"bunco/internal/server/limit"
	"bunco/internal/server/sse"
	"bunco/internal/server/status"
)

// Prefix is where the interface lives.
const Prefix = "/api/v1"

type api struct {
	events *live.Service
	limits *limit.Set
	log    *slog.Logger

	streams sse.Shared[subject]
}

// New returns the handler for everything under /api/, and for /healthz.
func New(events *live.Service, limits *limit.Set, log *slog.Logger) http.Handler {
	a := &api{events: events, limits: limits, log: log}
	mux := http.NewServeMux()
	for _, rt := range a.routes() {
		mux.HandleFunc(rt.method+" "+rt.path, a.handler(rt.serve))
		mux.HandleFunc(rt.path, a.handler(func(w http.ResponseWriter, r *http.Request) error {
			w.Header().Set("Allow", rt.method)
			return refusal.WrongMethod.Say("This route takes %s, not %s.", rt.method, r.Method)
		}))
	}
	mux.HandleFunc("/", a.handler(func(http.ResponseWriter, *http.Request) error {
		return refusal.NotFound.Say("There is no such route. %s/openapi.json lists them all.", Prefix)
	}))
	return mux
}

func (a *api) handler(serve func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if err := serve(w, r); err != nil {
			if refusal.From(err).Reason == refusal.Internal && r.Context().Err() == nil {
				a.log.Error("request failed", "route", r.Pattern, "error", err)
			}
			Refuse(w, err)
		}
	}
}

// Problem is a refusal, as RFC 9457 has it.
type Problem struct {
	Title    string            `json:"title"`
	Status   int               `json:"status"`
	Code     string            `json:"code" doc:"Stable: a program may rely on it."`
	Detail   string            `json:"detail" doc:"A sentence that a player can read."`
	Question *refusal.Question `json:"question,omitzero" doc:"With namesake: who on the list may be meant."`
}

// Refuse answers with a problem.
func Refuse(w http.ResponseWriter, err error) {
	r := refusal.From(err)
	code := status.Of(r)
	status.SetRetryAfter(w.Header(), r)
	if code == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	problem := Problem{http.StatusText(code), code, string(r.Reason), strings.ToValidUTF8(r.Detail, "?"), r.Question}
	_ = send(w, code, "application/problem+json", problem) // a Problem always marshals
}

// reply is for an answer that is always short.
func reply[T any](w http.ResponseWriter, code int, body T) error {
	return send(w, code, jsonType, body)
}

const jsonType = "application/json"

func send[T any](w http.ResponseWriter, code int, contentType string, body T) error {
	text, err := json.Marshal(body)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(code)
	_, _ = w.Write(append(text, '\n')) // there is nobody left to tell
	return nil
}

// acknowledge answers at once, as it must when something has been done. The answer may be long.
func acknowledge[T any](a *api, w http.ResponseWriter, r *http.Request, code int, body T) error {
	return a.limits.Answers.Reply(w, r, code, jsonType, func(out io.Writer) error { return writeJSON(out, &body) })
}

// show answers with what look finds, which may be long. It may look twice.
func show[T any](a *api, w http.ResponseWriter, r *http.Request, look func() (T, error)) error {
	return a.limits.Answers.Send(w, r, http.StatusOK, jsonType, func(out io.Writer) error {
		body, err := look()
		if err != nil {
			return err
		}
		return writeJSON(out, &body)
	})
}

func writeJSON[T any](w io.Writer, body *T) error {
	err := json.MarshalWrite(w, body)
	if err == nil {
		_, err = io.WriteString(w, "\n")
	}
	return err
}

// caller finds the event in the path, and who is asking: the bearer token's
// identity, or else the first in the pages' cookie, or the player named by "as".
// It refuses the door's token, which only [api.sender] takes.
func (a *api) caller(r *http.Request) (*live.Event, event.Caller, error) {
	e, by, err := a.sender(r)
	return e, by, cmp.Or(err, by.CheckPastDoor())
}

// sender is caller for an action, whose command says who may send it.
func (a *api) sender(r *http.Request) (*live.Event, event.Caller, error) {
	e, err := a.events.Event(access.EventID(r.PathValue("id")))
	if err != nil {
		return e, event.Caller{}, err
	}
	callers, err := e.Identify(tokensFor(r, e.ID, cookie.Held)...)
	if err != nil {
		return nil, event.Caller{}, err
	}
	as := record.ID(r.URL.Query().Get("as"))
	i := slices.IndexFunc(callers, func(c event.Caller) bool { return as == "" || c.Player == as })
	if i < 0 {
		return nil, event.Caller{}, refusal.NotYours.Say("You hold no token for that player.")
	}
	return e, callers[i], nil
}

// tokensFor returns the bearer token, or else those that the pages' cookie holds for an event or a club.
func tokensFor(r *http.Request, id access.EventID, held func(*http.Request, access.EventID) []access.Token) []access.Token {
	header := r.Header.Get("Authorization")
	if header == "" {
		return held(r, id)
	}
	if scheme, token, _ := strings.Cut(header, " "); strings.EqualFold(scheme, "Bearer") {
		return []access.Token{access.Token(strings.TrimSpace(token))}
	}
	return nil
}
