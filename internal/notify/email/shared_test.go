package email_test

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"testing"

	"bunco/internal/bunco/rules"
	clubs "bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/notify/email"
	"bunco/internal/store"
	"bunco/test/pgtest"
)

func TestSeveralServersSendEachMailOnce(t *testing.T) {
	const guests, members = 40, 10
	const people = guests + members
	url, smtp, log := pgtest.Start(t).NewDatabase(), newMailServer(t), slog.New(slog.NewTextHandler(t.Output(), nil))
	var senders [3]email.Sender
	for i := range senders {
		db, err := store.OpenPostgres(t.Context(), url)
		must(t, err)
		defer db.Close()
		events, err := live.Start(t.Context(), db, log, live.WithMail(make(chan struct{})))
		must(t, err)
		defer events.Close()
		sender, err := email.NewSMTP(smtp.url(), "bunco@bunco.example")
		must(t, err)
		senders[i] = email.Sender{Store: db, Events: events, SMTP: sender, Site: site, Log: log}
	}
	made, err := senders[0].Events.Create(event.Plan{Title: "Friday", Dice: rules.Rolled, Rules: rules.Forum(), Players: slices.Repeat([]string{"Ann"}, guests)})
	must(t, err)
	for _, p := range made.Players {
		by := event.Caller{Identity: access.AsPlayer(p.ID), Token: p.Token}
		_, err := made.Event.Do(by, "", event.Subscribe{Email: string(p.ID) + "@example.org"})
		must(t, err)
	}

	divas, err := senders[0].Events.CreateClub(t.Context(), monthly(slices.Repeat([]string{"Bea"}, members)...))
	must(t, err)
	for _, m := range divas.Members {
		_, err := senders[0].Events.DoInClub(t.Context(), divas.ID, divas.Identify(m.Token)[0], "", clubs.Subscribe{Email: string(m.ID) + "@example.org"})
		must(t, err)
	}

	// They all go for the same letter, the one that has waited longest.
	ctx, stop := context.WithCancel(t.Context())
	var rounds sync.WaitGroup
	for i := range senders {
		rounds.Go(func() { senders[i].Run(ctx, nil) })
	}
	told := map[string]bool{}
	for range people {
		told[smtp.next(t).to[0]] = true
	}
	stop()
	rounds.Wait()
	if len(told) != people || len(smtp.inbox) > 0 {
		t.Errorf("%d mails went to %d of %d people", people+len(smtp.inbox), len(told), people)
	}
}
