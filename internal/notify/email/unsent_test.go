package email_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/live"
	"bunco/internal/server/web/hall"
	"bunco/internal/server/web/plan"
	"bunco/internal/server/web/play"
	"bunco/internal/server/web/ui"
	"bunco/internal/store"
	"bunco/test/pgtest"
	"bunco/test/testwait"
)

var (
	personPage = plan.Routes.Pages["people/{player}"]
	peoplePage = plan.Routes.Pages["people"]
	hostPage   = hall.Routes.Pages["host"]
	playerPage = play.Routes.Pages["play/{player}"]
)

// page renders one itself, since the site's goroutines for that cannot be shared with a pretend clock.
func (c *club) page(by event.Caller, build ui.Builder, player record.ID) string {
	c.Helper()
	r := httptest.NewRequestWithContext(c.Context(), http.MethodGet, "/", nil)
	r.SetPathValue("player", string(player))
	var html strings.Builder
	must(c.T, c.event().ReadAs(by, func(v live.View) error {
		visit := ui.NewContext(v, r, []event.Caller{by}, func() ui.Origin { return ui.Origin{Host: "bunco.example"} })
		p, err := build(visit)
		if err != nil {
			return err
		}
		return ui.NewLayout(visit, p).Fragment("").Render(c.Context(), &html)
	}))
	return html.String()
}

// wantUnsent checks what the guest and the host are told. With no texts, all must be well.
func (c *club) wantUnsent(id record.ID, texts ...string) {
	c.Helper()
	for name, html := range map[string]string{
		"the guest’s page": c.page(c.as(id), personPage, id), "their page for the host": c.page(c.Host, personPage, id), "People": c.page(c.Host, peoplePage, ""),
	} {
		if told := strings.Contains(html, "We couldn’t send"); told != (len(texts) > 0) || told && strings.Contains(html, "Look for our e-mail") {
			c.Errorf("%s should say %q:\n%s", name, texts, html)
		}
		for _, text := range texts {
			if !strings.Contains(html, text) {
				c.Errorf("%s does not say %q", name, text)
			}
		}
	}
	if told := strings.Contains(c.page(c.Host, hostPage, ""), "E-mail could not be sent to"); told != (len(texts) > 0) {
		c.Errorf("the Host page has its note: %t", told)
	}
}

func TestARefusedAddressIsShownUntilItIsPutRight(t *testing.T) {
	inClub(t, func(c *club) {
		c.smtp.refuse("RCPT", "550 5.1.1 <%s>: no such user")
		c.do(c.as("p1"), event.Subscribe{Email: address("typo")})
		c.restart()
		c.wantUnsent("p1", "“Please confirm your address”", "The address was refused.")
		if html := c.page(c.as("p1"), playerPage, "p1"); strings.Contains(html, "Look for our e-mail") || !strings.Contains(html, "check its spelling") {
			c.Errorf("the player’s page says:\n%s", html)
		}
		if html := c.page(c.as("p2"), playerPage, "p2"); strings.Contains(html, "We couldn’t send") {
			c.Error("another player is told")
		}
		c.smtp.mend()
		c.wantNone(day)
		c.ask("p1")
		c.wantUnsent("p1")
	})
}

func TestAMailThatIsHeldUpIsShownUntilItGoes(t *testing.T) {
	inClub(t, func(c *club) {
		c.smtp.refuse("AUTH", "535 5.7.8 Bad credentials")
		c.do(c.as("p1"), event.Subscribe{Email: address("p1")})
		c.restart()
		c.wantUnsent("p1", "“Please confirm your address”", "keeps trying")
		c.smtp.mend()
		c.wantMail(longestRetry, "p1", "Please confirm")
		c.wantUnsent("p1")
	})
}

func TestAMailThatIsNoLongerTriedSaysSo(t *testing.T) {
	t.Run("after five days", func(t *testing.T) {
		inClub(t, func(c *club) {
			c.smtp.down.Store(true)
			c.do(c.as("p1"), event.Subscribe{Email: address("p1")})
			c.wantNone(6 * day)
			c.wantUnsent("p1", "we stopped trying")
		})
	})
	t.Run("when it is no longer true", func(t *testing.T) {
		inClub(t, func(c *club) {
			holder, _ := c.start()
			c.subscribe(holder)
			c.mails(gap)
			for range 3 {
				c.playTurn()
			}
			c.smtp.down.Store(true)
			c.playTurn()
			c.wantNone(gap)
			c.wantUnsent(holder, "“It’s your turn”", "keeps trying")
			c.playTurn()
			c.wantNone(longestRetry)
			c.wantUnsent(holder, "“It’s your turn”", "we stopped trying")

			c.smtp.down.Store(false)
			c.do(c.as(holder), event.Subscribe{Email: address(holder)})
			c.wantMail(0, holder, "Your link")
			c.wantUnsent(holder)
		})
	})
}

func TestARefusedMessageIsShownUntilTheNextGoes(t *testing.T) {
	inClub(t, func(c *club) {
		holder, _ := c.start()
		c.subscribe(holder)
		c.smtp.refuse("DATA", "554 5.6.0 No")
		c.wantNone(gap)
		c.wantUnsent(holder, "“It’s your turn”", "would not take that message")
		c.smtp.mend()
		c.do(c.Host, game.End{})
		c.wantMail(gap, holder, "The results are in")
		c.wantUnsent(holder)
	})
}

func TestWhatOurOwnLimitsHoldBackIsShown(t *testing.T) {
	t.Run("to one address", func(t *testing.T) {
		inClub(t, func(c *club) {
			for range 5 {
				c.ask("p1")
			}
			c.do(c.as("p2"), event.Subscribe{Email: address("p1")})
			c.restart()
			c.wantUnsent("p2", "as many as we send in one day")
			c.do(c.as("p2"), event.Subscribe{})
			c.wantUnsent("p2")
		})
	})
	t.Run("in all", func(t *testing.T) {
		inClub(t, func(c *club) {
			c.dailyConfirms = 1
			c.restart()
			c.ask("p1")
			c.do(c.as("p2"), event.Subscribe{Email: address("p2")})
			c.wantUnsent("p2", "it will go tomorrow")
			c.wantMail(day, "p2", "Please confirm")
			c.wantUnsent("p2")
		})
	})
}

func TestAnOldAddressesFailureIsNotBlamedOnTheNewOne(t *testing.T) {
	inClub(t, func(c *club) {
		c.ask("p1")
		var before guests.Guest
		must(c.T, c.event().Read(func(v live.View) { before = *v.Guests.Get("p1") }))
		c.do(c.as("p1"), event.Subscribe{Email: address("another")})
		c.do(event.Server, event.NoteUnsent{To: before, Unsent: guests.Unsent{Subject: "Hello", Cause: guests.AddressRefused}})
		c.wantUnsent("p1")
	})
}

func TestASeatedPlayersPageHearsOfAFailureOnEveryServer(t *testing.T) {
	url := pgtest.Start(t).NewDatabase()
	var services [2]*live.Service
	for i := range services {
		db, err := store.OpenPostgres(t.Context(), url)
		must(t, err)
		defer db.Close()
		services[i], err = live.Start(t.Context(), db, slog.New(slog.DiscardHandler), live.WithMail(make(chan struct{})))
		must(t, err)
		defer services[i].Close()
	}
	made, err := services[0].Create(event.Plan{Title: "Friday", Dice: rules.Rolled, Rules: rules.Forum(), Players: []string{"Ann", "Bea", "Cy", "Di"}})
	must(t, err)
	_, err = made.Event.Do(made.Host, "", game.NextRound{})
	must(t, err)
	_, err = made.Event.Do(event.Caller{Identity: access.AsPlayer("p1"), Token: made.Players[0].Token}, "", event.Subscribe{Email: address("p1")})
	must(t, err)

	var ann guests.Guest
	var pages []live.Changed
	for _, service := range services {
		e, err := service.Event(made.Event.ID)
		must(t, err)
		must(t, e.Read(func(v live.View) { ann, pages = *v.Guests.Get("p1"), append(pages, v.TablesChanged(1)) }))
	}
	_, err = made.Event.Do(event.Server, "", event.NoteUnsent{To: ann, Unsent: guests.Unsent{Subject: "Hello", Cause: guests.AddressRefused}})
	must(t, err)
	giveUp := make(chan struct{})
	defer time.AfterFunc(testwait.Limit(), func() { close(giveUp) }).Stop()
	for i, page := range pages {
		woken := make(chan struct{})
		page.Then(func() { close(woken) })
		select {
		case <-woken:
		case <-giveUp:
			t.Errorf("the page on server %d was not woken", i+1)
		}
	}
}
