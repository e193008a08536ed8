package api

import (
	"cmp"
	"io"
	"net/http"
	"reflect"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/format/eventfile"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/limit"
	"bunco/internal/text/tagged"
)

// A route is both served and described from this one table.
type route struct {
	method, path, id, summary string
	serve                     func(http.ResponseWriter, *http.Request) error

	request, response reflect.Type
	status            int    // if not 200
	contentType       string // if not JSON
	requestType       string // likewise
	params            []string
}

func (a *api) routes() []route {
	const event = Prefix + "/events/{id}"
	return []route{{
		method: http.MethodPost, path: Prefix + "/events", id: "create-event", serve: a.create,
		summary: "Create an event. Its tokens are shown only in this answer.",
		request: reflect.TypeFor[NewEvent](), response: reflect.TypeFor[Created](), status: http.StatusCreated,
		params: []string{limit.PasswordHeader},
	}, {
		method: http.MethodPost, path: event + "/actions", id: "act", serve: a.act,
		summary: "Carry out an action. The answer comes once it is on disk.",
		request: reflect.TypeFor[live.Action](), response: reflect.TypeFor[live.Answer](), params: []string{"id", "Idempotency-Key", "as"},
	}, {
		method: http.MethodGet, path: event, id: "get-state", serve: a.state,
		summary:  "The event as it stands.",
		response: reflect.TypeFor[State](), params: []string{"id", "table"},
	}, {
		method: http.MethodGet, path: event + "/stream", id: "stream-state", serve: a.stream,
		summary:  "Server-sent events named state: one at once, then one for every change. Changes may be merged.",
		response: reflect.TypeFor[State](), contentType: "text/event-stream", params: []string{"id", "table"},
	}, {
		method: http.MethodGet, path: event + "/record", id: "get-record", serve: a.record,
		summary:  "The record, one entry a line. It is empty until play starts.",
		response: reflect.TypeFor[record.Entry](), contentType: recordType, params: []string{"id"},
	}, {
		method: http.MethodGet, path: event + "/results", id: "get-results", serve: a.results,
		summary:  "The standings and, once the event is finished, the prizes.",
		response: reflect.TypeFor[game.Results](), params: []string{"id"},
	}, {
		method: http.MethodGet, path: event + "/messages", id: "get-messages", serve: a.messages,
		summary:  "What people have written in the tables’ threads, oldest first.",
		response: reflect.TypeFor[Messages](), params: []string{"id", "table", "after"},
	}, {
		method: http.MethodGet, path: event + "/file", id: "get-event-file", serve: a.eventFile,
		summary:  "The whole event as one file, for the host to open on another server.",
		response: reflect.TypeFor[binary](), contentType: eventfile.ContentType, params: []string{"id"},
	}, {
		method: http.MethodPost, path: Prefix + "/event-files", id: "open-event-file", serve: a.openFile,
		summary: "Make a new event from an event's file. Its tokens are shown only in this answer.",
		request: reflect.TypeFor[binary](), requestType: eventfile.ContentType, response: reflect.TypeFor[Opened](), status: http.StatusCreated,
		params: []string{limit.PasswordHeader},
	}, {
		method: http.MethodGet, path: Prefix + "/openapi.json", id: "get-openapi", serve: a.openAPI,
		summary: "This description.", response: reflect.TypeFor[map[string]any](),
	}, {
		method: http.MethodGet, path: "/healthz", id: "get-health", serve: a.health,
		summary: "Answers 200 when the server is ready.", response: reflect.TypeFor[Health](),
	}}
}

const recordType = "application/x-ndjson"

// NewEvent is the request to create an event.
type NewEvent struct {
	Title   string       `json:"title"`
	Preset  rules.Preset `json:"preset" required:"false" enum:"hall,forum,classic" default:"classic"`
	Rules   RuleChanges  `json:"rules" required:"false" doc:"Settings that override the preset's."`
	Dice    rules.Dice   `json:"dice" enum:"rolled,typed,tallied,cards"`
	Players []string     `json:"players" required:"false" doc:"Names in sign-up order, all to be seated."`
}

// RuleChanges is some of the settings, which the rules package reads.
type RuleChanges struct{ jsontext.Value }

// Created is the answer to NewEvent.
type Created struct {
	ID         access.EventID `json:"id"`
	HostToken  access.Token   `json:"host_token"`
	WatchToken access.Token   `json:"watch_token" doc:"Reads the event, and can do nothing."`
	JoinCode   access.Code    `json:"join_code" doc:"Lets people sign up on the site."`
	Players    []live.Joined  `json:"players"`
}

func (a *api) create(w http.ResponseWriter, r *http.Request) error {
	body, done, err := a.readBody(w, r, maxNewEvent)
	if err != nil {
		return err
	}
	defer done()
	var req NewEvent
	if err := json.Unmarshal(body, &req, json.RejectUnknownMembers(true)); err != nil {
		return tagged.Explain(err, "")
	}
	house, err := cmp.Or(req.Preset, rules.ClassicPreset).Rules()
	if err == nil && len(req.Rules.Value) > 0 {
		house, err = house.With(req.Rules.Value)
	}
	if err != nil {
		return err
	}
	var c live.Created
	err = a.limits.NewEvent(r, len(req.Players), func() (err error) {
		c, err = a.events.Create(live.Plan{Title: req.Title, Dice: req.Dice, Rules: house, Players: req.Players})
		return err
	})
	if err != nil {
		return err
	}
	w.Header().Set("Location", Prefix+"/events/"+string(c.Event.ID))
	return reply(w, http.StatusCreated, Created{c.Event.ID, c.Host.Token, c.Watch, c.JoinCode, c.Players})
}

var actions = tagged.NewUnion[record.Type]("action", live.Actions(), json.RejectUnknownMembers(true))

func (a *api) act(w http.ResponseWriter, r *http.Request) error {
	e, by, err := a.caller(r)
	if err != nil {
		return err
	}
	body, done, err := a.readBody(w, r, maxAction)
	if err != nil {
		return err
	}
	defer done()
	action, err := actions.Decode(body, nil)
	if err != nil {
		return err
	}
	answer, err := a.limits.Do(r, e, by, r.Header.Get("Idempotency-Key"), action)
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, answer)
}

func (a *api) record(w http.ResponseWriter, r *http.Request) error {
	e, _, err := a.caller(r)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", recordType)
	w.Header().Set("Content-Disposition", `attachment; filename="bunco-`+string(e.ID)+`.jsonl"`)
	download(w, func(out io.Writer) error { return e.WriteRecord(r.Context(), out) })
	return nil
}

func (a *api) results(w http.ResponseWriter, r *http.Request) error {
	e, _, err := a.caller(r)
	if err != nil {
		return err
	}
	var results game.Results
	if err := e.Read(func(v live.View) { results = v.Results() }); err != nil {
		return err
	}
	return reply(w, http.StatusOK, results)
}

// Health is the answer of a server that is ready.
type Health struct {
	Status string `json:"status"`
}

func (a *api) health(w http.ResponseWriter, r *http.Request) error {
	if err := a.events.Ready(r.Context()); err != nil {
		return refusal.NotSaved.Say("The database is not answering.")
	}
	return reply(w, http.StatusOK, Health{"ok"})
}
