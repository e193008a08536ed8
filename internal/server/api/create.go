package api

import (
	"net/http"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/live"
	"bunco/internal/server/limit"
)

// NewEvent is the request to create an event.
type NewEvent struct {
	Title   string        `json:"title"`
	Preset  rules.Preset  `json:"preset" required:"false" enum:"hall,forum,classic" default:"classic"`
	Rules   rules.Changes `json:"rules" required:"false" doc:"Settings that override the preset's."`
	Dice    rules.Dice    `json:"dice" enum:"rolled,typed,tallied,cards"`
	Players []string      `json:"players" required:"false" doc:"Names in sign-up order, all to be seated."`
}

// Again is the request to host an event again.
type Again struct {
	Title string       `json:"title"`
	Reply guests.Reply `json:"reply,omitzero" enum:"yes,invited" doc:"How everyone is put down."`
}

// Created is a new event.
type Created struct {
	ID         access.EventID `json:"id"`
	HostToken  access.Token   `json:"host_token"`
	WatchToken access.Token   `json:"watch_token" doc:"Reads the event, and can do nothing."`
	JoinCode   access.Code    `json:"join_code" doc:"Lets people sign up."`
	Players    []event.Joined `json:"players" doc:"Empty for a copy or a file, whose guests have no tokens yet."`
}

func (a *api) create(w http.ResponseWriter, r *http.Request) error {
	var req NewEvent
	done, err := a.readJSON(w, r, maxNewEvent, &req)
	if err != nil {
		return err
	}
	defer done()
	house, err := req.Rules.Over(req.Preset, rules.Classic())
	if err != nil {
		return err
	}
	c, err := a.limits.Create(r, a.events, event.Plan{Title: req.Title, Dice: req.Dice, Rules: house, Players: req.Players})
	if err != nil {
		return err
	}
	return a.replyCreated(w, r, c)
}

func (a *api) again(w http.ResponseWriter, r *http.Request) error {
	e, by, err := a.caller(r)
	if err != nil {
		return err
	}
	var req Again
	done, err := a.readJSON(w, r, limit.SmallBody, &req)
	if err != nil {
		return err
	}
	defer done()
	c, err := a.limits.Again(r, e, by, keyOf(r), req.Title, req.Reply)
	if err != nil {
		return err
	}
	return a.replyCreated(w, r, c)
}

func (a *api) replyCreated(w http.ResponseWriter, r *http.Request, c live.Created) error {
	w.Header().Set("Location", Prefix+"/events/"+string(c.Event.ID))
	return acknowledge(a, w, r, http.StatusCreated, Created{c.Event.ID, c.Host.Token, c.Watch, c.JoinCode, c.Players})
}
