package web

import (
	"bytes"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/live"
	"bunco/internal/server/limit"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/play"
	"bunco/internal/store"
)

// BenchmarkAPlayersPage renders what a roll sends to each phone at its table, in a hall of 2,000.
func BenchmarkAPlayersPage(b *testing.B) {
	must := func(err error) {
		b.Helper()
		if err != nil {
			b.Fatal(err)
		}
	}
	db, err := store.Open(b.Context(), b.TempDir())
	must(err)
	defer db.Close()
	events, err := live.Start(b.Context(), db, slog.New(slog.DiscardHandler))
	must(err)
	defer events.Close()
	plan := event.Plan{Title: "Friday", Dice: rules.Rolled}
	plan.Rules, err = rules.Hall().With([]byte(`{"seating":"signup","roll_gap":"0s","turn_time":"0s"}`))
	must(err)
	for i := range 2000 {
		plan.Players = append(plan.Players, fmt.Sprint("Player ", i))
	}
	c, err := events.Create(plan)
	must(err)
	_, err = c.Event.Do(c.Host, "", game.NextRound{})
	for i := 0; i < 10 && err == nil; i++ {
		_, err = c.Event.Do(c.Host, "", game.Roll{Table: 2})
	}
	must(err)
	r := &handle.Request{Site: &handle.Site{Limits: limit.Standard()}, HTTP: httptest.NewRequestWithContext(b.Context(), http.MethodGet, "/", nil), Event: c.Event}
	r.HTTP.SetPathValue("player", string(c.Players[5].ID))
	r.Callers, err = c.Event.Identify(c.Players[5].Token)
	must(err)

	var html bytes.Buffer
	for b.Loop() {
		html.Reset()
		layout, err := r.Build(play.Routes.Pages["play/{player}"])
		must(err)
		must(handle.Render(&html, layout.Fragment("")))
	}
	b.ReportMetric(float64(html.Len()), "bytes")
}
