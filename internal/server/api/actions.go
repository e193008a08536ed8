package api

import (
	"cmp"
	"net/http"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/format/paste"
	"bunco/internal/live"
	"bunco/internal/server/cookie"
	"bunco/internal/server/limit"
	"bunco/internal/text/tagged"
)

// The API takes every command in the registry that its sender's role could.
var (
	tokenCommands   = event.Commands(access.Host, access.Player, access.Pad, access.Door)
	visitorCommands = event.Commands(access.Visitor)

	tokenActions, visitorActions = unionOf(tokenCommands), unionOf(visitorCommands)
)

type union = tagged.Union[record.Type, event.Command]

func unionOf(specs []*event.Spec) *union {
	var inputs []event.Command
	for _, spec := range specs {
		inputs = append(inputs, spec.Input)
	}
	return tagged.NewUnion[record.Type]("action", inputs, json.RejectUnknownMembers(true))
}

func keyOf(r *http.Request) string { return r.Header.Get("Idempotency-Key") }

func (a *api) act(w http.ResponseWriter, r *http.Request) error {
	e, by, err := a.sender(r)
	if live.Damaged(err) {
		return a.deleteDamaged(w, r, e, err)
	}
	if err != nil {
		return err
	}
	return a.carryOut(w, r, e, by, tokenActions, maxAction)
}

// deleteDamaged carries out the one action that a damaged event takes, and refuses any other.
func (a *api) deleteDamaged(w http.ResponseWriter, r *http.Request, e *live.Event, refused error) error {
	body, done, err := a.readBody(w, r, limit.SmallBody)
	if err != nil {
		return refused
	}
	defer done()
	command, _ := tokenActions.Decode(body, nil) // what cannot be read is no deleting
	if _, deletes := command.(event.Delete); !deletes || !e.HostedBy(r.Context(), tokensFor(r, e.ID, cookie.Held)...) {
		return refused
	}
	if err := e.DeleteDamaged(); err != nil {
		return err
	}
	return reply(w, http.StatusOK, event.Result{})
}

func (a *api) actAsVisitor(w http.ResponseWriter, r *http.Request) error {
	e, err := a.limits.ByJoinCode(r, a.events, access.ReadCode(r.PathValue("code")))
	if err != nil {
		return err
	}
	return a.carryOut(w, r, e, event.Visitor, visitorActions, limit.SmallBody)
}

func (a *api) carryOut(w http.ResponseWriter, r *http.Request, e *live.Event, by event.Caller, actions *union, most int64) error {
	body, done, err := a.readBody(w, r, most)
	if err != nil {
		return err
	}
	defer done()
	command, err := actions.Decode(body, nil)
	if err != nil {
		return err
	}
	if c, lists := command.(event.Import); lists && c.Text != "" && by.Role == access.Host {
		people, err := a.readList(r, c.Text)
		if err != nil {
			return err
		}
		command = event.Import{People: append(c.People, people...), Reply: c.Reply}
	}
	if c, pastes := command.(event.Paste); pastes && by.Role == access.Host {
		if command, err = a.readPaste(r, e, c); err != nil {
			return err
		}
	}
	result, err := a.limits.Do(r, e, by, keyOf(r), command)
	if err != nil {
		return err
	}
	return acknowledge(a, w, r, http.StatusOK, result)
}

// readList refuses a list that has any row in doubt.
func (a *api) readList(r *http.Request, text string) ([]guests.Listed, error) {
	list, err := a.limits.ReadList(r, []byte(text))
	if err != nil {
		return nil, err
	}
	return list.Certain()
}

// readPaste finds a paste's rolls before the event is locked to save them.
func (a *api) readPaste(r *http.Request, e *live.Event, c event.Paste) (_ event.Paste, err error) {
	var who *paste.Names
	var refused error
	err = e.Read(func(v live.View) {
		who = paste.NamesOf(v.Game, v.Details)
		if v.Game.Dice != rules.Typed || !v.Game.Started() {
			_, refused = v.Game.Try()
		}
	})
	if err = cmp.Or(err, refused); err == nil {
		c.Reader, err = a.limits.ReadPaste(r, c.Text, c.HTML, who)
	}
	return c, err
}

// Join is the request to sign up.
type Join struct {
	Code string `json:"code"`
	event.Join
}

// Joined is the answer to Join.
type Joined struct {
	Event   access.EventID `json:"event"`
	Player  *event.Joined  `json:"player,omitzero"`
	Waiting *event.Joined  `json:"waiting,omitzero" doc:"With status 202, in place of player: that name has a link already, and this token works once the claim is confirmed."`
}

func (a *api) join(w http.ResponseWriter, r *http.Request) error {
	var req Join
	done, err := a.readJSON(w, r, limit.SmallBody, &req)
	if err != nil {
		return err
	}
	defer done()
	e, err := a.limits.ByJoinCode(r, a.events, access.ReadCode(req.Code))
	if err != nil {
		return err
	}
	result, err := a.limits.Do(r, e, event.Visitor, keyOf(r), req.Join)
	if err != nil {
		return err
	}
	code := http.StatusCreated
	if result.Waiting != nil {
		code = http.StatusAccepted
	}
	return reply(w, code, Joined{e.ID, result.Player, result.Waiting})
}
