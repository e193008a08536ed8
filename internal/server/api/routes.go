package api

import (
	"io"
	"net/http"
	"reflect"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/look"
	"bunco/internal/format/eventfile"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/limit"
)

// A route is both served and described from this one table.
type route struct {
	method, path, id, summary string
	serve                     func(http.ResponseWriter, *http.Request) error

	request, response reflect.Type
	otherStatus       int    // that has the same answer
	status            int    // if not 200
	contentType       string // if not JSON
	requestType       string // likewise
	params            []string
}

func (a *api) routes() []route { return append(a.eventRoutes(), a.clubRoutes()...) }

func (a *api) eventRoutes() []route {
	const one = Prefix + "/events/{id}"
	return []route{{
		method: http.MethodPost, path: Prefix + "/events", id: "create-event", serve: a.create,
		summary: "Create an event. Its tokens are shown only in this answer.",
		request: reflect.TypeFor[NewEvent](), response: reflect.TypeFor[Created](), status: http.StatusCreated,
		params: []string{limit.PasswordHeader},
	}, {
		method: http.MethodPost, path: one + "/actions", id: "act", serve: a.act,
		summary: "Carry out an action. The answer comes once it is on disk.",
		request: reflect.TypeFor[action](), response: reflect.TypeFor[event.Result](), params: []string{"id", "Idempotency-Key", "as"},
	}, {
		method: http.MethodGet, path: one, id: "get-state", serve: a.state,
		summary:  "The event as it stands.",
		response: reflect.TypeFor[State](), params: []string{"id", "table"},
	}, {
		method: http.MethodGet, path: one + "/stream", id: "stream-state", serve: a.stream,
		summary:  "Server-sent events named state: one at once, then one for every change. Changes may be merged.",
		response: reflect.TypeFor[State](), contentType: "text/event-stream", params: []string{"id", "table"},
	}, {
		method: http.MethodGet, path: one + "/record", id: "get-record", serve: a.record,
		summary:  "The record, one entry a line. It is empty until play starts.",
		response: reflect.TypeFor[record.Entry](), contentType: recordType, params: []string{"id"},
	}, {
		method: http.MethodGet, path: one + "/results", id: "get-results", serve: read(a, forAnyone(live.View.Results)),
		summary:  "The standings and, once the event is finished, the prizes.",
		response: reflect.TypeFor[game.Results](), params: []string{"id"},
	}, {
		method: http.MethodGet, path: one + "/messages", id: "get-messages", serve: a.messages,
		summary:  "What people have written in the tables’ threads, oldest first.",
		response: reflect.TypeFor[Messages](), params: []string{"id", "table", "after"},
	}, {
		method: http.MethodGet, path: one + "/posts", id: "get-posts", serve: read(a, forAnyone(postsOf)),
		summary:  "The text for each of a forum’s threads as the game stands, and who is late.",
		response: reflect.TypeFor[Posts](), params: []string{"id"},
	}, {
		method: http.MethodGet, path: one + "/guests", id: "get-guests", serve: read(a, hostOnly(guestsOf)),
		summary:  "The guest list, for the host.",
		response: reflect.TypeFor[Guests](), params: []string{"id"},
	}, {
		method: http.MethodGet, path: one + "/details", id: "get-details", serve: read(a, forAnyone(detailsOf)),
		summary:  "The title, the rules, the invitation and the potluck.",
		response: reflect.TypeFor[Details](), params: []string{"id"},
	}, {
		method: http.MethodGet, path: one + "/money", id: "get-money", serve: read(a, hostOnly(moneyOf)),
		summary:  "The pot and, once the event is finished, the payout. For the host.",
		response: reflect.TypeFor[Money](), params: []string{"id"},
	}, {
		method: http.MethodGet, path: one + "/discord", id: "get-discord", serve: read(a, hostOnly(discordOf)),
		summary:  "Whether the event's news is reaching Discord. For the host.",
		response: reflect.TypeFor[Discord](), params: []string{"id"},
	}, {
		method: http.MethodGet, path: one + "/links", id: "get-links", serve: read(a, hostOnly(linksOf)),
		summary:  "The join code, and the tokens that are passed around. For the host.",
		response: reflect.TypeFor[Links](), params: []string{"id"},
	}, {
		method: http.MethodPost, path: one + "/copies", id: "host-again", serve: a.again,
		summary: "Make a new event with the same rules, people, potluck and money. For the host.",
		request: reflect.TypeFor[Again](), response: reflect.TypeFor[Created](), status: http.StatusCreated,
		params: []string{"id", "Idempotency-Key", limit.PasswordHeader},
	}, {
		method: http.MethodPost, path: Prefix + "/join", id: "join", serve: a.join,
		summary: "Sign up with an event's join code.",
		request: reflect.TypeFor[Join](), response: reflect.TypeFor[Joined](), status: http.StatusCreated, otherStatus: http.StatusAccepted,
		params: []string{"Idempotency-Key"},
	}, {
		method: http.MethodGet, path: Prefix + "/invitations/{code}", id: "get-invitation", serve: a.invitation,
		summary:  "What anyone with the join code may know of an event.",
		response: reflect.TypeFor[Invitation](), params: []string{"code"},
	}, {
		method: http.MethodPost, path: Prefix + "/invitations/{code}/actions", id: "act-as-visitor", serve: a.actAsVisitor,
		summary: "Carry out an action that needs the join code, and no token.",
		request: reflect.TypeFor[visitorAction](), response: reflect.TypeFor[event.Result](), params: []string{"code", "Idempotency-Key"},
	}, {
		method: http.MethodPost, path: one + "/pictures", id: "set-picture", serve: a.setPicture,
		summary: "Make a JPEG, PNG, WebP or GIF the event's one picture. For the host.",
		request: reflect.TypeFor[binary](), requestType: "image/*", response: reflect.TypeFor[look.Picture](), params: []string{"id"},
	}, {
		method: http.MethodGet, path: one + "/picture", id: "get-picture", serve: a.picture,
		summary:  "The host's picture, if there is one.",
		response: reflect.TypeFor[binary](), contentType: pictureType, params: []string{"id"},
	}, {
		method: http.MethodGet, path: Prefix + "/invitations/{code}/picture", id: "get-invitation-picture", serve: a.invitationPicture,
		summary:  "The host's picture, for anyone with the join code.",
		response: reflect.TypeFor[binary](), contentType: pictureType, params: []string{"code"},
	}, {
		method: http.MethodGet, path: one + "/file", id: "get-event-file", serve: a.eventFile,
		summary:  "The whole event as one file, for the host to open on another server.",
		response: reflect.TypeFor[binary](), contentType: eventfile.ContentType, params: []string{"id"},
	}, {
		method: http.MethodPost, path: Prefix + "/event-files", id: "open-event-file", serve: a.openFile,
		summary: "Make a new event from an event's file. Its tokens are shown only in this answer.",
		request: reflect.TypeFor[binary](), requestType: eventfile.ContentType, response: reflect.TypeFor[Created](), status: http.StatusCreated,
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

func (a *api) record(w http.ResponseWriter, r *http.Request) error {
	e, _, err := a.caller(r)
	if err != nil {
		return err
	}
	return a.limits.Answers.Download(w, r, func() (limit.File, error) {
		w.Header().Set("Content-Type", recordType)
		w.Header().Set("Content-Disposition", `attachment; filename="bunco-`+string(e.ID)+`.jsonl"`)
		return limit.File{Memory: live.RecordMemory, Write: func(out io.Writer) error { return e.WriteRecord(r.Context(), out) }}, nil
	})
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
