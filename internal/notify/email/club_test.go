package email_test

import (
	"bytes"
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/notify/email"
	"bunco/internal/server/limit"
	"bunco/internal/server/web"
	"bunco/internal/store"
)

const (
	site  = "https://bunco.example"
	day   = 24 * time.Hour
	grace = 2 * time.Minute
	gap   = 30 * time.Minute
)

// A club is a game by post with a real store and mail server, on a pretend clock.
type club struct {
	*testing.T
	live.Created
	smtp    *mailServer
	dir     string
	log     bytes.Buffer
	db      *store.Store
	service *live.Service
	stop    func()

	dailyConfirms int
	everyoneRolls bool
}

// inClub signs up four people for one table, and Mo to wait. The goal is far
// off, so no test hangs on what the dice show.
func inClub(t *testing.T, test func(*club)) {
	t.Parallel()
	server := newMailServer(t)
	synctest.Test(t, func(t *testing.T) {
		c := &club{T: t, smtp: server, dir: t.TempDir()}
		c.up()
		defer func() { c.stop() }()
		c.create("Friday", "Ann", "Bea", "Cy", "Di", "Mo")
		test(c)
	})
}

func (c *club) create(title string, players ...string) {
	house, err := rules.Forum().With([]byte(`{"goal":100,"bunco_points":3,"triple_points":1}`))
	house.EveryoneRolls = c.everyoneRolls
	must(c.T, err)
	c.Created, err = c.service.Create(event.Plan{Title: title, Dice: rules.Rolled, Rules: house, Tables: 1, Players: players})
	must(c.T, err)
}

func (c *club) up() {
	log, posted := slog.New(slog.NewTextHandler(&c.log, nil)), make(chan struct{}, 1)
	sender, err := email.NewSMTP(c.smtp.url(), "Bunco <bunco@bunco.example>")
	must(c.T, err)
	c.db, err = store.Open(c.Context(), c.dir)
	must(c.T, err)
	c.service, err = live.Start(c.Context(), c.db, log, live.WithMail(posted))
	must(c.T, err)
	ctx, cancel := context.WithCancel(c.Context())
	go (&email.Sender{Store: c.db, Events: c.service, SMTP: sender, Site: site, Log: log}).WithDailyConfirms(c.dailyConfirms).Run(ctx, posted)
	c.stop = func() {
		cancel()
		synctest.Wait()
		c.service.Close()
		must(c.T, c.db.Close())
	}
}

func (c *club) restart() {
	c.stop()
	c.up()
}

func (c *club) event() *live.Event {
	c.Helper()
	e, err := c.service.Event(c.Event.ID)
	must(c.T, err)
	return e
}

func (c *club) do(by event.Caller, a event.Command) {
	c.Helper()
	_, err := c.event().Do(by, "", a)
	must(c.T, err)
	synctest.Wait()
}

func (c *club) as(id record.ID) event.Caller {
	i := slices.IndexFunc(c.Players, func(p event.Joined) bool { return p.ID == id })
	return event.Caller{Identity: access.AsPlayer(id), Token: c.Players[i].Token}
}

// start opens round 1, and returns who holds the dice and their partner.
func (c *club) start() (holder, partner record.ID) {
	c.do(c.Host, game.NextRound{})
	c.do(c.Host, game.NextRound{})
	return c.holder()
}

func (c *club) holder() (holder, partner record.ID) {
	must(c.T, c.event().Read(func(v live.View) {
		t := v.Game.Current().Table(1)
		holder, partner = t.Holder(), t.Seats.PartnerOf(t.Holder())
	}))
	return holder, partner
}

func (c *club) playTurn() {
	c.Helper()
	holder, _ := c.holder()
	c.do(c.as(holder), game.Roll{Table: 1, WholeTurn: true})
}

func address(id record.ID) string { return string(id) + "@example.org" }

// ask gives someone's address, and returns the request to confirm it.
func (c *club) ask(id record.ID) received {
	c.Helper()
	c.do(c.as(id), event.Subscribe{Email: address(id), Zone: "America/Toronto"})
	return c.wantMail(0, id, "Please confirm your address")
}

func (c *club) subscribe(ids ...record.ID) {
	c.Helper()
	for _, id := range ids {
		c.visit(http.MethodPost, c.ask(id).link("/confirm"), "", http.StatusOK)
	}
}

// visit is a request to the site with no cookie.
func (c *club) visit(method, path, form string, status int) string {
	c.Helper()
	r, w := httptest.NewRequestWithContext(c.Context(), method, path, strings.NewReader(form)), httptest.NewRecorder()
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	web.New(c.service, limit.Standard(), netip.AddrPort{}, nil, slog.New(slog.DiscardHandler)).ServeHTTP(w, r)
	if synctest.Wait(); w.Code != status {
		c.Fatalf("%s %s answered %d, want %d", method, path, w.Code, status)
	}
	return w.Body.String()
}

// mails lets some time pass, and returns what has arrived.
func (c *club) mails(after time.Duration) (all []received) {
	time.Sleep(after)
	synctest.Wait()
	for len(c.smtp.inbox) > 0 {
		all = append(all, <-c.smtp.inbox)
	}
	return all
}

func (c *club) wantNone(after time.Duration) {
	c.Helper()
	if got := c.mails(after); len(got) > 0 {
		c.Fatalf("got %d mails, want none: %v", len(got), got)
	}
}

// wantMail expects just one mail, and checks that a link to play with is its reader's.
func (c *club) wantMail(after time.Duration, to record.ID, subject string, texts ...string) received {
	c.Helper()
	got := c.mails(after)
	if len(got) != 1 || !slices.Equal(got[0].to, []string{address(to)}) || !strings.HasPrefix(got[0].subject, subject) {
		c.Fatalf("got %v, want one mail to %s, %q. The log says: %s", got, to, subject, &c.log)
	}
	for _, text := range texts {
		if !strings.Contains(got[0].body, text) {
			c.Errorf("the mail does not say %q:\n%s", text, got[0].body)
		}
	}
	if link := got[0].link("/go/"); link != "" {
		if who, err := c.event().Identify(access.Token(path.Base(link))); err != nil || who[0].Identity != access.AsPlayer(to) {
			c.Errorf("the mail's link is for %v (%v), want %s", who, err, to)
		}
	}
	return got[0]
}
