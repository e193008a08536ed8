package mail_test

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"bunco/internal/api"
	"bunco/internal/mail"
	"bunco/internal/server"
)

const longestRetry = 15 * time.Minute

func (c *club) countLinks() int {
	loaded, err := c.db.Since(c.Context(), c.Event.ID, 0)
	must(c.T, err)
	return len(loaded.Rows.Grants)
}

func TestMailOutlastsAnOutageAndARestart(t *testing.T) {
	inClub(t, func(c *club) {
		holder, _ := c.start()
		c.subscribe(holder)
		links := c.countLinks()
		c.smtp.down.Store(true)
		c.wantNone(time.Hour)
		c.restart()
		c.wantNone(time.Hour)
		if calls := c.smtp.calls.Load(); calls < 5 || calls > 25 || c.countLinks() != links {
			c.Errorf("two hours brought %d calls and %d new links, want a few and none", calls, c.countLinks()-links)
		}
		c.smtp.down.Store(false)
		c.wantMail(longestRetry, holder, "It’s your turn")
		c.restart()
		c.wantNone(time.Hour)
	})
}

func TestARefusedMailIsTriedAgainOnlyIfThatCanHelp(t *testing.T) {
	for name, test := range map[string]struct{ code, mails int }{"for now": {450, 1}, "for good": {550, 0}} {
		t.Run(name, func(t *testing.T) {
			inClub(t, func(c *club) {
				holder, _ := c.start()
				c.subscribe(holder)
				c.smtp.refusal.Store(int64(test.code))
				c.wantNone(10 * time.Minute)
				c.smtp.refusal.Store(0)
				if got := c.mails(time.Hour); len(got) != test.mails {
					c.Errorf("got %v, want %d mails", got, test.mails)
				}
				if log := c.log.String(); !strings.Contains(log, "WARN") || strings.Contains(log, address(holder)) {
					c.Errorf("the log should warn, without the address: %s", log)
				}
			})
		})
	}
}

func TestBadSettingsAreRefusedWithoutThePassword(t *testing.T) {
	for url, from := range map[string]string{
		"mail.example:587":                     "a@example.org",
		"http://me:secret@mail.example":        "a@example.org",
		"smtp://me:secret/x@mail.example":      "a@example.org",
		"smtp://me:secret@mail.example:999999": "a@example.org",
		"smtp://me:secret@mail.example":        "",
	} {
		if _, err := mail.NewSMTP(url, from); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s, from %q: got %v", url, from, err)
		}
	}
}

func TestTheWholeProgramSendsMail(t *testing.T) {
	smtp := newMailServer(t)
	running, err := server.Open(t.Context(), server.Config{
		Addr: "127.0.0.1:0", DataDir: t.TempDir(), PublicURL: site, SMTP: smtp.url(), MailFrom: "bunco@bunco.example",
		Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
	})
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- running.Serve(ctx) }()
	defer func() {
		stop()
		must(t, <-stopped)
	}()
	post := func(path, token, body string, into any) {
		r, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+running.Addr.String()+path, strings.NewReader(body))
		must(t, err)
		r.Header.Set("Authorization", "Bearer "+token)
		if !strings.HasPrefix(path, api.Prefix) {
			r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		}
		answer, err := http.DefaultClient.Do(r)
		must(t, err)
		defer answer.Body.Close()
		if answer.StatusCode >= http.StatusMultipleChoices {
			t.Fatalf("%s answered %s", path, answer.Status)
		}
		if into != nil {
			must(t, json.UnmarshalRead(answer.Body, into))
		}
	}
	var made api.Created
	post(api.Prefix+"/events", "", `{"title":"Friday","preset":"forum","dice":"rolled","players":["Ann"]}`, &made)
	post(api.Prefix+"/events/"+string(made.ID)+"/actions", string(made.Players[0].Token), `{"type":"subscribe","email":"ann@example.org"}`, nil)
	post(smtp.next(t).link("/confirm"), "", "", nil)
	post("/j/"+string(made.JoinCode)+"/again", "", "email=ann@example.org", nil)
	if m := smtp.next(t); m.subject != "Your link: Friday" || !strings.Contains(m.body, site+"/go/") {
		t.Errorf("got %v, want the link", m)
	}
}
