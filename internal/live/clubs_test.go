package live_test

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/pot"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/store"
	"bunco/test/pgtest"
)

// A circle is a club of twelve that meets monthly.
type circle struct {
	testing.TB
	live.CreatedClub
}

func newCircle(t testing.TB, s *live.Service) circle {
	c := circle{TB: t}
	var err error
	c.CreatedClub, err = s.CreateClub(t.Context(), club.Plan{
		Name: "Dice Divas", Pattern: event.Pattern{Dice: rules.Tallied, Rules: rules.Hall(), Pot: pot.Plan{BuyIn: 5 * rules.One}},
		Usual: club.Usual{Week: 2, Weekday: "thursday", Time: "19:00", Zone: "America/Toronto"}, Members: strings.Fields("Ann Bea Cy Di Ed Flo Gus Hal Ida Jo Kit Lu"),
	})
	c.must(err)
	return c
}

func (c circle) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c circle) on(s *live.Service) *club.State {
	state, err := s.Club(c.Context(), c.ID)
	c.must(err)
	return state
}

func (c circle) do(s *live.Service, key string, command club.Command) (club.Result, error) {
	return s.DoInClub(c.Context(), c.ID, c.Identify(c.Organiser)[0], key, command)
}

// play has everyone come to the coming night, pay and play a round.
func (c circle) play(s *live.Service) {
	var open club.OpenNight
	for _, m := range c.Members {
		open.Coming = append(open.Coming, m.ID)
	}
	opened, err := c.do(s, "", open)
	c.must(err)
	state := c.on(s)
	e, err := s.Event(state.Events[opened.Night].Event)
	c.must(err)
	host, err := e.Identify(state.NightTokens(state.Identify(c.Organiser)[0], state.Night(opened.Night))...)
	c.must(err)
	var steps []event.Command
	for _, row := range state.Events[opened.Night].Rows {
		steps = append(steps, event.MarkPaid{Player: row.Guest, On: true})
	}
	steps = append(steps, game.NextRound{})
	for table := 1; table <= 3; table++ {
		steps = append(steps, game.Sheet{Sheet: record.Sheet{Round: 1, Table: table, Points: [2]int{21, table}, Final: true}})
	}
	for _, step := range append(steps, game.End{}) {
		_, err := e.Do(host[0], "", step)
		c.must(err)
	}
}

func TestTwoServersChangeOneClub(t *testing.T) {
	p := newPair(t, pgtest.Start(t).NewDatabase(), rules.Tallied, `"turn_time":"0s"`, func(db live.Store) live.Store { return deaf{db} })
	c := newCircle(t, p.services[0])
	night := c.on(p.services[1]).Coming().ID

	// Each request goes to both servers at once, as a retry may.
	var requests sync.WaitGroup
	for _, s := range p.services {
		for _, m := range c.Members {
			requests.Go(func() {
				for key, command := range map[string]club.Command{
					"open": club.OpenNight{Night: night}, "reply": club.Reply{Night: night, Person: m.ID}, "pay": club.AddEntry{Kind: club.Payment, Person: m.ID, Amount: rules.One},
				} {
					if _, err := c.do(s, key+string(m.ID), command); err != nil {
						t.Errorf("%s: %v", key, err)
					}
				}
			})
		}
	}
	requests.Wait()
	for _, s := range p.services {
		state := c.on(s)
		if len(state.Entries) != 12 || len(state.Events) != 1 || len(state.Behind()) > 0 {
			t.Fatalf("it has %d entries and %d events, of which %d are behind", len(state.Entries), len(state.Events), len(state.Behind()))
		}
		for _, row := range state.Events[night].Rows {
			if row.Reply != guests.Yes {
				t.Errorf("the night has not heard that %s is coming", row.Name)
			}
		}
	}

	// What one has cached does not outlive a night that is played on the other.
	c.play(p.services[0])
	if best := c.on(p.services[1]).Standings(0)[0]; best.Nights != 1 || best.Points != 21 {
		t.Errorf("the other server’s best is %+v", best)
	}
	_, err := c.do(p.services[1], "", club.Delete{})
	c.must(err)
	if _, err := p.services[0].Club(t.Context(), c.ID); !refusal.NotFound.Is(err) {
		t.Errorf("a deleted club gives %v", err)
	}
}

// BenchmarkClub compares a club that has played one night with one that has played every month for ten years.
func BenchmarkClub(b *testing.B) {
	for _, nights := range []int{1, 120} {
		var now atomic.Int64
		now.Store(time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC).Unix())
		db, err := store.Open(b.Context(), b.TempDir())
		circle{TB: b}.must(err)
		s, err := live.Start(b.Context(), db, slog.New(slog.DiscardHandler), live.WithTimeOfDay(func() time.Time { return time.Unix(now.Load(), 0) }))
		circle{TB: b}.must(err)
		c := newCircle(b, s)
		for range nights {
			c.play(s)
			now.Store(time.Unix(now.Load(), 0).AddDate(0, 1, 0).Unix())
		}
		coming, err := c.do(s, "", club.OpenNight{})
		c.must(err)
		open := func() {
			if state := c.on(s); state.Standings(0)[0].Nights != nights || len(state.ListOf(state.Coming()).Members) != 12 {
				b.Fatalf("the best has played %d nights", state.Standings(0)[0].Nights)
			}
		}
		replies := []guests.Reply{guests.Yes, guests.No}
		for _, way := range []struct {
			name   string
			before func()
		}{
			{"cached", func() {}},
			{"cold", func() { s.ForgetClub(c.ID) }},
			{"reply", func() {
				slices.Reverse(replies)
				_, err := c.do(s, "", club.Reply{Night: coming.Night, Person: "m1", Reply: replies[0]})
				c.must(err)
			}},
		} {
			b.Run(fmt.Sprint(way.name, "/nights=", nights), func(b *testing.B) {
				for b.Loop() {
					way.before()
					open()
				}
			})
		}
		s.Close()
		c.must(db.Close())
	}
}
