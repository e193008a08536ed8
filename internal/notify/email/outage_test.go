package email_test

import (
	"context"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	gosmtp "github.com/emersion/go-smtp"
	"github.com/go-json-experiment/json"

	"bunco/internal/notify/email"
	"bunco/internal/server"
	"bunco/internal/server/api"
	"bunco/test/discordtest"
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
	for name, test := range map[string]struct {
		stage, reply string
		mails        int
	}{
		"for now":      {"RCPT", "450 <%s>: not now", 1},
		"for good":     {"RCPT", "550 <%s>: no", 0},
		"a bad form":   {"RCPT", "501 5.1.3 <%s>: bad syntax", 0},
		"no relaying":  {"RCPT", "554 5.7.1 <%s>: Relay access denied", 1},
		"over a quota": {"DATA", "550 5.4.5 Daily sending quota exceeded", 1},
		"a bad login":  {"AUTH", "535 5.7.8 Bad credentials", 1},
	} {
		t.Run(name, func(t *testing.T) {
			inClub(t, func(c *club) {
				holder, _ := c.start()
				c.subscribe(holder)
				links := c.countLinks()
				c.smtp.refuse(test.stage, test.reply)
				c.wantNone(10 * time.Minute)
				if made := c.countLinks() - links; made > 1 {
					c.Errorf("trying one mail made %d links", made)
				}
				c.smtp.mend()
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
		if _, err := email.NewSMTP(url, from); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s, from %q: got %v", url, from, err)
		}
	}
}

func TestTheWholeProgramSendsMailWhileDiscordHangs(t *testing.T) {
	selfSigned, certFile := selfSigned("127.0.0.9"), filepath.Join(t.TempDir(), "relay.pem")
	must(t, os.WriteFile(certFile, pemOf(selfSigned), 0o600))
	smtp := newMailServer(t, func(_ *mailServer, s *gosmtp.Server) { s.TLSConfig = selfSigned })
	discord, gaveUp := discordtest.Start(t), new(atomic.Bool)
	discord.Handle(func(_ http.ResponseWriter, r *http.Request) {
		<-r.Context().Done()
		gaveUp.Store(true)
	})
	running, err := server.Open(t.Context(), server.Config{
		Addr: "127.0.0.1:0", DataDir: t.TempDir(), PublicURL: site, SMTP: smtp.url(), SMTPCert: certFile, MailFrom: "bunco@bunco.example",
		DiscordURL: discord.URL, Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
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
	actions := api.Prefix + "/events/" + string(made.ID) + "/actions"
	post(actions, string(made.HostToken), `{"type":"set-discord","url":"`+discordtest.Webhook+`"}`, nil)
	discord.Await(t, "This is a test")
	post(actions, string(made.Players[0].Token), `{"type":"subscribe","email":"ann@example.org"}`, nil)
	request := smtp.next(t)
	if gaveUp.Load() {
		t.Error("the mail waited until the post to Discord was given up")
	}
	post(request.link("/confirm"), "", "", nil)
	post("/j/"+string(made.JoinCode)+"/again", "", "email=ann@example.org", nil)
	if m := smtp.next(t); m.subject != "Your link: Friday" || !m.encrypted || !strings.Contains(m.body, site+"/go/") {
		t.Errorf("got %v, want the link", m)
	}
}
