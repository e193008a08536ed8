package discord_test

import (
	"bytes"
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/news"
	"bunco/internal/live"
	"bunco/internal/notify/discord"
	"bunco/internal/store"
	"bunco/test/discordtest"
)

const (
	soon = 2 * time.Second
	day  = 24 * time.Hour
)

// A site is a server with its sender, and the event that it made last.
type site struct {
	*testing.T
	live.Created
	discord *discordtest.Server
	dir     string
	log     bytes.Buffer
	db      *store.Store
	service *live.Service
	stop    func()
}

// onSite runs a test with a pretend clock.
func onSite(t *testing.T, test func(*site)) {
	t.Parallel()
	standIn := discordtest.Start(t)
	synctest.Test(t, func(t *testing.T) { test(newSite(t, standIn, "")) })
}

// newSite uses SQLite unless it is given a PostgreSQL database. It searches the log for the token at the end.
func newSite(t *testing.T, standIn *discordtest.Server, postgres string) *site {
	s := &site{T: t, discord: standIn, dir: t.TempDir()}
	s.up(postgres)
	t.Cleanup(func() {
		if s.stop(); strings.Contains(s.log.String(), discordtest.Token) {
			t.Errorf("the token is in the log:\n%s", &s.log)
		}
	})
	return s
}

func (s *site) up(postgres string) {
	log, flagged := slog.New(slog.NewTextHandler(&s.log, nil)), make(chan struct{}, 1)
	client, err := discord.NewClient(s.discord.URL)
	s.must(err)
	if postgres == "" {
		s.db, err = store.Open(s.Context(), s.dir)
	} else {
		s.db, err = store.OpenPostgres(s.Context(), postgres)
	}
	s.must(err)
	s.service, err = live.Start(s.Context(), s.db, log, live.WithNews(flagged))
	s.must(err)
	ctx, cancel := context.WithCancel(s.Context())
	var sending sync.WaitGroup
	sending.Go(func() { (&discord.Sender{Store: s.db, Events: s.service, Client: client, Log: log}).Run(ctx, flagged) })
	s.stop = func() {
		cancel()
		sending.Wait()
		s.service.Close()
		s.must(s.db.Close())
	}
}

func (s *site) restart() {
	s.stop()
	s.up("")
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// create makes an event of the forum's rules with some changes, and gives it the webhook.
func (s *site) create(kind rules.Dice, changes string, players ...string) {
	s.Helper()
	if players == nil {
		players = []string{"Ann", "Bea", "Cy", "Di"}
	}
	house, err := rules.Forum().With([]byte(`{"partners":"assigned"}`))
	s.must(err)
	house, err = house.With([]byte("{" + changes + "}"))
	s.must(err)
	s.Created, err = s.service.Create(event.Plan{Title: "Friday", Dice: kind, Rules: house, Players: players})
	s.must(err)
	s.do(event.SetDiscord{URL: discordtest.Webhook})
}

// start is create, up to the post of round 1's start.
func (s *site) start(kind rules.Dice, changes string, players ...string) string {
	s.Helper()
	s.create(kind, changes, players...)
	s.do(game.NextRound{})
	return s.wantPost(soon, "This is a test", "Round 1 of “Friday” begins")
}

func (s *site) event() *live.Event {
	s.Helper()
	e, err := s.service.Event(s.Event.ID)
	s.must(err)
	return e
}

func (s *site) do(commands ...event.Command) {
	s.Helper()
	for _, c := range commands {
		_, err := s.event().Do(s.Host, "", c)
		s.must(err)
	}
}

func roll(a, b, c dice.Face) game.Roll { return game.Roll{Table: 1, Dice: &[3]dice.Face{a, b, c}} }

func (s *site) holder() (name string) {
	s.must(s.event().Read(func(v live.View) { name = v.Label(v.Game.Current().Table(1).Holder()) }))
	return name
}

func (s *site) wantChannel(on bool, trouble news.Trouble) {
	s.Helper()
	s.must(s.event().Read(func(v live.View) {
		if v.Discord.On() != on || v.Discord.Trouble != trouble {
			s.Errorf("the channel is %+v, want %t and %q", v.Discord, on, trouble)
		}
	}))
}

// posts lets some pretend time pass, and returns what was posted in it.
func (s *site) posts(within time.Duration) (posts []string) {
	time.Sleep(within)
	synctest.Wait()
	for len(s.discord.Posts) > 0 {
		posts = append(posts, (<-s.discord.Posts).Content)
	}
	return posts
}

// wantPost wants exactly one, with some words in order.
func (s *site) wantPost(within time.Duration, words ...string) string {
	s.Helper()
	posts := s.posts(within)
	if len(posts) != 1 {
		s.Fatalf("want one post with %q, got %q\n%s", words, posts, &s.log)
	}
	rest := posts[0]
	for _, want := range words {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			s.Fatalf("no %q where it belongs in:\n%s", want, posts[0])
		}
	}
	return posts[0]
}

func (s *site) wantNone(within time.Duration) {
	s.Helper()
	if posts := s.posts(within); len(posts) > 0 {
		s.Fatalf("want no post, got %q", posts)
	}
}

func (s *site) wantWithout(post string, unwanted ...string) {
	s.Helper()
	for _, words := range unwanted {
		if strings.Contains(post, words) {
			s.Errorf("%q is in:\n%s", words, post)
		}
	}
}

// tokenOnDisk searches the database and its log.
func (s *site) tokenOnDisk() (found bool) {
	files, err := filepath.Glob(filepath.Join(s.dir, store.FileName+"*"))
	s.must(err)
	for _, name := range files {
		content, err := os.ReadFile(name)
		s.must(err)
		found = found || bytes.Contains(content, []byte(discordtest.Token))
	}
	return found
}
