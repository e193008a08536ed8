package discord_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/news"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/store"
	"bunco/test/discordtest"
	"bunco/test/pgtest"
)

func TestAWaitIsObeyedThroughMoreNewsAndARestart(t *testing.T) {
	for name, a := range map[string]struct {
		status  int
		body    string
		headers []string
		next    []string
	}{
		"retry_after":    {429, `{"retry_after":64.57}`, nil, []string{"Bunco", "bell"}},
		"a proxy’s 429":  {429, `<html>`, []string{"Retry-After: 65"}, []string{"Bunco", "bell"}},
		"a bucket spent": {200, `{}`, []string{"X-RateLimit-Remaining: 0", "X-RateLimit-Reset-After: 64.57"}, []string{"bell"}},
	} {
		t.Run(name, func(t *testing.T) {
			onSite(t, func(s *site) {
				s.start(rules.Tallied, "")
				s.wantNone(time.Minute)
				s.discord.Answer(a.status, a.body, a.headers...)
				s.do(sheet(false, "p1"))
				s.wantPost(600*time.Millisecond, "Bunco")
				s.discord.Mend()
				s.do(game.Bell{}, event.TestDiscord{})
				s.restart()
				s.wantNone(64470 * time.Millisecond) // the post was within the last tenth of a second
				s.wantPost(time.Second, a.next...)
				s.wantChannel(true, "")
			})
		})
	}
}

func TestOnlyAGlobalLimitHoldsOtherEvents(t *testing.T) {
	onSite(t, func(s *site) {
		for _, global := range []bool{false, true} {
			s.discord.Answer(http.StatusTooManyRequests, fmt.Sprintf(`{"retry_after":600,"global":%t}`, global))
			s.create(rules.Tallied, "")
			s.wantPost(soon)
		}
		s.discord.Mend()
		s.create(rules.Tallied, "")
		s.wantNone(598 * time.Second)
		if posts := s.posts(soon); len(posts) != 3 {
			s.Errorf("got %q", posts)
		}
	})
}

func TestAWebhookThatCannotWorkIsNeverTriedAgain(t *testing.T) {
	for status, want := range map[int]news.Trouble{404: news.Gone, 401: news.Gone, 403: news.Gone, 400: news.NeedsThread} {
		t.Run(fmt.Sprint(status), func(t *testing.T) {
			onSite(t, func(s *site) {
				s.discord.Answer(status, `{"code":220001,"message":"`+discordtest.Token+`"}`)
				s.start(rules.Tallied, "")
				s.wantChannel(false, want)
				if _, err := s.event().Do(s.Host, "", event.TestDiscord{}); !refusal.NoDiscord.Is(err) || s.tokenOnDisk() {
					s.Errorf("a test got %v, and the token is kept: %t", err, s.tokenOnDisk())
				}
				s.discord.Mend()
				s.do(game.Bell{})
				s.restart()
				s.wantNone(time.Hour)

				s.do(event.SetDiscord{URL: discordtest.Webhook + "2"})
				s.wantPost(soon, "This is a test")
				s.wantChannel(true, "")
			})
		})
	}
}

func TestARefusedMessageDoesNotBlockTheNext(t *testing.T) {
	onSite(t, func(s *site) {
		s.discord.Answer(http.StatusBadRequest, `{"code":200000}`)
		s.start(rules.Tallied, "")
		s.wantNone(time.Hour)
		s.wantChannel(true, news.Refused)
		s.discord.Mend()
		s.do(game.Bell{})
		s.wantWithout(s.wantPost(soon, "bell"), "begins")
		s.wantChannel(true, "")
	})
}

func TestARedirectIsNotFollowed(t *testing.T) {
	elsewhere := discordtest.Start(t)
	onSite(t, func(s *site) {
		s.discord.Answer(http.StatusTemporaryRedirect, "", "Location: "+elsewhere.URL+"/"+discordtest.Token)
		s.start(rules.Tallied, "")
		if tries := s.posts(time.Minute); len(tries) != 4 || len(elsewhere.Posts) > 0 {
			s.Errorf("%d more tries, and %d posts elsewhere", len(tries), len(elsewhere.Posts))
		}
		s.wantChannel(true, news.Unreachable)
	})
}

func TestAnAnswerThatEchoesTheTokenIsNotLogged(t *testing.T) {
	onSite(t, func(s *site) {
		s.discord.Handle(func(w http.ResponseWriter, r *http.Request) {
			if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
				fmt.Fprintf(conn, "%s\r\n\r\n", r.URL.Path)
				conn.Close()
			}
		})
		s.start(rules.Tallied, "")
		if !strings.Contains(s.log.String(), "/webhooks/123/…") {
			s.Errorf("the log says: %s", &s.log)
		}
	})
}

func TestAfterAnOutageOnlyTheLatestNewsIsTold(t *testing.T) {
	onSite(t, func(s *site) {
		s.start(rules.Tallied, "")
		s.discord.Answer(http.StatusBadGateway, "")
		s.do(sheet(false, slices.Repeat([]record.ID{"p1"}, 300)...), game.Bell{})
		s.posts(time.Hour)
		s.wantChannel(true, news.Unreachable)
		if _, _, err := s.db.NextLetter(s.Context()); !errors.Is(err, store.ErrNotFound) {
			s.Errorf("the mail’s sender is given the channel’s letter: %v", err)
		}
		s.discord.Mend()
		if all := strings.Join(s.posts(time.Hour), "\n"); strings.Count(all, "Bunco") != 199 || !strings.HasSuffix(all, "rung in round 1.") {
			s.Errorf("%d Buncos in %s", strings.Count(all, "Bunco"), all)
		}
		s.wantChannel(true, "")
	})
}

func TestPostingStopsAfterFiveDaysWithNoAnswer(t *testing.T) {
	onSite(t, func(s *site) {
		s.discord.Answer(http.StatusServiceUnavailable, "")
		s.start(rules.Tallied, "")
		s.posts(4 * day)
		s.wantChannel(true, news.Unreachable)
		s.posts(day)
		s.wantChannel(false, news.Expired)
		s.wantNone(time.Hour)
	})
}

func TestStoppingOrDeletingErasesTheTokenAndWhatWasWaiting(t *testing.T) {
	onSite(t, func(s *site) {
		for _, stop := range []event.Command{event.SetDiscord{}, event.Delete{}} {
			s.start(rules.Tallied, "")
			before := s.tokenOnDisk()
			s.do(game.Bell{}, stop)
			s.wantNone(time.Minute)
			if !before || s.tokenOnDisk() {
				s.Errorf("the token is on disk: %t before %s, and %t after", before, stop.Type(), s.tokenOnDisk())
			}
		}
	})
}

func TestACopyOfAnEventHasNoWebhook(t *testing.T) {
	onSite(t, func(s *site) {
		s.create(rules.Tallied, "")
		var again event.Plan
		s.must(s.event().Read(func(v live.View) {
			snapshot, err := v.Snapshot(s.Host, time.Now())
			if err != nil || snapshot.Discord.On() {
				s.Errorf("its file would hold %+v (%v)", snapshot.Discord, err)
			}
			again, _ = v.Again(s.Host, "Saturday", guests.Yes)
		}))
		var err error
		s.Created, err = s.service.Create(again)
		s.must(err)
		s.wantChannel(false, "")
	})
}

// This one takes real time, since a pretend clock stands still during a request.
func TestAHangHoldsUpNothingElseAndIsTriedAgain(t *testing.T) {
	t.Parallel()
	s := newSite(t, discordtest.Start(t), "")
	s.discord.Hang()
	s.create(rules.Tallied, "")
	s.discord.Await(t, "This is a test")
	s.discord.Mend()
	s.do(sheetAfterStart()...)

	s.create(rules.Typed, "")
	s.do(game.NextRound{})
	s.wantWithout(s.discord.Await(t, "Round 1").Content, "Bunco")
	s.discord.Await(t, "Bunco for Ann")
}

func sheetAfterStart() []event.Command {
	return []event.Command{game.NextRound{}, sheet(false, "p1")}
}

func TestSeveralServersPostEachPieceOfNewsOnce(t *testing.T) {
	t.Parallel()
	const events = 12
	url, standIn := pgtest.Start(t).NewDatabase(), discordtest.Start(t)
	sites := []*site{newSite(t, standIn, url), newSite(t, standIn, url), newSite(t, standIn, url)}
	for i := range events {
		first, second := sites[i%3], sites[(i+1)%3]
		first.create(rules.Tallied, "")
		second.Created = first.Created
		second.do(sheetAfterStart()...)
		first.do(sheet(true, "p1"), game.End{})
	}
	var all string
	for strings.Count(all, "is over") < events {
		all += standIn.Await(t, "").Content
	}
	for _, s := range sites {
		s.stop()
		s.stop = func() {}
	}
	if strings.Count(all, "This is a test") != events || strings.Count(all, "Bunco for Ann") != events || len(standIn.Posts) > 0 {
		t.Errorf("%d more posts after: %s", len(standIn.Posts), all)
	}
}
