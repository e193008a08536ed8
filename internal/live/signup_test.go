package live_test

import (
	"context"
	"fmt"
	"log/slog"
	"reflect"
	"runtime"
	"sync/atomic"
	"testing"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/live"
	"bunco/internal/store"
	"bunco/test/pgtest"
)

// counting counts the rows that a server reads as it catches up.
type counting struct {
	live.Store
	rows *atomic.Int64
}

func (c counting) Since(ctx context.Context, id access.EventID, known store.Revision) (store.Update, error) {
	u, err := c.Store.Since(ctx, id, known)
	if r := u.Rows; r != nil {
		c.rows.Add(int64(1 + len(r.Guests) + len(r.Grants) + len(r.Messages) + len(r.Removals.Guests) + len(r.Removals.Tokens)))
	}
	return u, err
}

// A signup is one event on two servers, which take turns, so that each is always behind.
type signup struct {
	testing.TB
	live.Created
	url      string
	services [2]*live.Service
	turn     int
	rows     atomic.Int64
}

func newSignup(t testing.TB, url string, capacity int) *signup {
	s := &signup{TB: t, url: url}
	s.services = [2]*live.Service{s.start(), s.start()}
	var err error
	s.Created, err = s.services[0].Create(event.Plan{Title: "Friday", Dice: rules.Tallied, Rules: rules.Hall()})
	s.must(err)
	s.do(s.Host, event.SetTables{Tables: capacity / 4})
	return s
}

func (s *signup) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *signup) start() *live.Service {
	db, err := store.OpenPostgres(s.Context(), s.url)
	s.must(err)
	service, err := live.Start(s.Context(), counting{db, &s.rows}, slog.New(slog.DiscardHandler))
	s.must(err)
	s.Cleanup(func() {
		service.Close()
		s.must(db.Close())
	})
	return service
}

func (s *signup) do(by event.Caller, c event.Command) event.Result {
	s.Helper()
	s.turn++
	e, err := s.services[s.turn%2].Event(s.Event.ID)
	s.must(err)
	result, err := e.Do(by, "", c)
	s.must(err)
	return result
}

// add signs people up in each way that there is: by the code, by a reply, and by the host, who then replaces their link.
func (s *signup) add(people int) {
	for n := range people {
		name := fmt.Sprint([]string{"Ann", "Bea", "Cy", "Di", "Eve"}[n%5], " ", access.NewEventID())
		switch n % 3 {
		case 0:
			s.do(event.Visitor, event.Join{Name: name, Namesake: event.SomeoneElse})
		case 1:
			s.do(event.Visitor, event.FirstReply{Reply: event.Reply{Answer: guests.Yes, People: []event.Replier{{Name: name}}}, Namesake: event.SomeoneElse})
		default:
			s.do(s.Host, event.NewLink{Player: s.do(s.Host, event.AddPlayer{Name: name}).Player.ID, Cancel: true})
		}
	}
}

func TestSigningUpOnTwoServersReadsOnlyWhatIsNew(t *testing.T) {
	t.Parallel()
	const people = 150
	s := newSignup(t, pgtest.Start(t).NewDatabase(), people/2)
	s.add(people)
	// A request writes the details, a guest and a token, and may cancel another.
	if read, most := s.rows.Load(), int64(4*s.turn); read < people || read > most {
		t.Errorf("they read %d rows for %d requests, want at most %d", read, s.turn, most)
	}

	// What they have pieced together is what a third finds.
	gone := s.do(s.Host, event.AddPlayer{Name: "Flo"}).Player
	s.do(s.Host, event.RemovePlayer{Player: gone.ID})
	s.do(s.Host, event.RemovePlayer{Player: "p1"})
	look := func(service *live.Service) (parts []any) {
		e, err := service.Event(s.Event.ID)
		s.must(err)
		s.must(e.Read(func(v live.View) { parts = []any{v.Details, v.Guests.All, v.Guests.Count(), v.Identify(gone.Token)} }))
		return parts
	}
	want := look(s.start())
	for i, service := range s.services {
		if got := look(service); !reflect.DeepEqual(got, want) {
			t.Errorf("server %d has\n%+v\nwant\n%+v", i, got, want)
		}
	}
}

func BenchmarkSignupOnTwoServers(b *testing.B) {
	postgres := pgtest.Start(b)
	for _, people := range []int{500, 5000} {
		b.Run(fmt.Sprint(people), func(b *testing.B) {
			var rows int64
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			for b.Loop() {
				b.StopTimer()
				s := newSignup(b, postgres.NewDatabase(), people*4/5)
				b.StartTimer()
				s.add(people)
				rows += s.rows.Load()
			}
			runtime.ReadMemStats(&after)
			each := float64(b.N * people)
			b.ReportMetric(float64(rows)/each, "rows/guest")
			b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/each/1000, "kB/guest")
			b.ReportMetric(b.Elapsed().Seconds()*1000/each, "ms/guest")
		})
	}
}
