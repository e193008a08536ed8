package api

import (
	"bytes"
	"net/http"
	"strconv"

	"github.com/go-json-experiment/json"

	"bunco/internal/game"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/sse"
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

func stateText(g *game.State, table int) ([]byte, error) {
	s, err := stateAsked(g, table)
	if err != nil {
		return nil, err
	}
	return json.Marshal(s)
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
	var s State
	err = e.ReadAs(by, func(v live.View) (err error) {
		s, err = stateAsked(v.Game, table)
		return err
	})
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, s)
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
	return sse.Stream{Event: "state", Heartbeat: sse.Comment, Ended: leave, Look: func(b *bytes.Buffer) (changed live.Changed, err error) {
		err = e.ReadAs(by, func(v live.View) (err error) {
			var text []byte
			if table == 0 {
				changed = v.AnyChanged()
				text, err = stateText(v.Game, 0)
			} else {
				changed = v.TablesChanged(table).And(live.GuestList) // which changes when its token is cancelled
				text, err = v.OnceForTable(table, func() ([]byte, error) { return stateText(v.Game, table) })
			}
			b.Write(text)
			return err
		})
		return changed, err
	}}.Serve(w, r)
}
