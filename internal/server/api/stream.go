package api

import (
	"io"
	"net/http"
	"strconv"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/game"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/sse"
)

// tableAsked returns the table that a request is about, or 0 for them all.
func tableAsked(r *http.Request) (int, error) {
	query := r.URL.Query()
	if !query.Has("table") {
		return 0, nil
	}
	table, err := strconv.Atoi(query.Get("table"))
	if err != nil || table < 1 || table > game.MaxTables {
		return 0, refusal.Malformed.Say("table must be a table’s number, from 1.")
	}
	return table, nil
}

func stateAsked(g *game.State, table int) (State, error) {
	s := stateOf(g, table)
	if table != 0 && len(s.Tables) == 0 && s.Round > 0 {
		return s, refusal.NotFound.Say("There is no table %d.", table)
	}
	return s, nil
}

func (a *api) state(w http.ResponseWriter, r *http.Request) error {
	e, by, err := a.caller(r)
	if err != nil {
		return err
	}
	table, err := tableAsked(r)
	if err != nil {
		return err
	}
	return show(a, w, r, func() (s State, err error) {
		err = e.ReadAs(by, func(v live.View) (err error) {
			s, err = stateAsked(v.Game, table)
			return err
		})
		return s, err
	})
}

func (a *api) stream(w http.ResponseWriter, r *http.Request) error {
	e, by, err := a.caller(r)
	if err != nil {
		return err
	}
	table, err := tableAsked(r)
	if err != nil {
		return err
	}
	leave, err := a.limits.Streams.Enter(r, e.ID, by.Identity)
	if err != nil {
		return err
	}
	stream := sse.Stream{Of: e, Name: "state", Heartbeat: sse.Comment, Answers: a.limits.Answers, Look: func(v live.View) (func(io.Writer) error, live.Changed, error) {
		s, err := stateAsked(v.Game, table)
		write := func(out io.Writer) error { return json.MarshalWrite(out, &s) }
		if table == 0 {
			return write, v.AnyChanged(), err
		}
		return write, v.TablesChanged(table).And(live.GuestList), err // which changes when a token is cancelled
	}}
	return a.streams.Serve(w, r, subject{e, table}, stream, sse.Reader{Allowed: func(v live.View) error { return v.Check(by) }, Left: leave})
}

// A subject is what a stream is about: one table, or with 0 all of them.
type subject struct {
	event *live.Event
	table int
}
