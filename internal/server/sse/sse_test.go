package sse

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/live"
	"bunco/internal/server/limit"
	"bunco/internal/store"
	"bunco/test/testwait"
)

func TestMain(m *testing.M) {
	writeTimeout = testwait.Limit()
	m.Run()
}

// A room streams how many guests an event has, to readers who are known by name.
type room struct {
	*testing.T
	live.Created
	server  *httptest.Server
	shared  Shared[int]
	stop    func()
	padding string
	looks   atomic.Int32
	broken  atomic.Bool
	barred  sync.Map
	left    chan string
	log     bytes.Buffer // to be read after stop

	duringWrite atomic.Pointer[func()] // runs once, in the next write
}

// inEachProtocol covers a bare socket, a connection that may always block, and a stream that stays in its handler.
func inEachProtocol(t *testing.T, test func(*room)) {
	for _, protocol := range []string{"http", "https", "http2"} {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			test(newRoom(t, protocol))
		})
	}
}

func newRoom(t *testing.T, protocol string) *room {
	r := &room{T: t, left: make(chan string, 100)}
	db, err := store.Open(t.Context(), t.TempDir())
	r.must(err)
	events, err := live.Start(t.Context(), db, slog.New(slog.DiscardHandler))
	r.must(err)
	r.Created, err = events.Create(event.Plan{Title: "Friday", Dice: rules.Tallied, Rules: rules.Hall()})
	r.must(err)

	ctx, cancel := context.WithCancel(t.Context())
	base, wait := BaseContext(ctx, slog.New(slog.NewTextHandler(&r.log, nil)))
	r.server = httptest.NewUnstartedServer(r)
	r.server.Config.BaseContext = func(net.Listener) context.Context { return base }
	if r.server.EnableHTTP2 = protocol == "http2"; protocol == "http" {
		r.server.Start()
	} else {
		r.server.StartTLS()
	}
	r.server.Client().Timeout = testwait.Limit()
	r.stop = sync.OnceFunc(func() {
		cancel()
		r.server.Close()
		wait()
		events.Close()
		r.must(db.Close())
	})
	t.Cleanup(r.stop)
	return r
}

func (r *room) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *room) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	name := req.FormValue("name")
	stream := Stream{Of: r.Event, Name: "guests", Heartbeat: Comment, Answers: limit.Standard().Answers, Look: func(v live.View) (func(io.Writer) error, live.Changed, error) {
		r.looks.Add(1)
		guests := len(v.Guests.All)
		return func(b io.Writer) error {
			if r.broken.Load() {
				panic("the view is broken")
			}
			if during := r.duringWrite.Swap(nil); during != nil {
				(*during)()
			}
			_, err := fmt.Fprintf(b, "%d %s", guests, r.padding)
			return err
		}, v.RoomChanged(), nil
	}}
	err := r.shared.Serve(w, req, 1, stream, Reader{Left: func() { r.left <- name }, Allowed: func(live.View) error {
		if _, barred := r.barred.Load(name); barred {
			return errors.New("barred")
		}
		return nil
	}})
	if err != nil {
		http.Error(w, err.Error(), http.StatusForbidden)
	}
}

func (r *room) addGuest() {
	r.Helper()
	_, err := r.Event.Do(r.Host, "", event.AddPlayer{Name: "Ann"})
	r.must(err)
}

func (r *room) wantLeft(name string) {
	r.Helper()
	if got := <-r.left; got != name {
		r.Errorf("%s left, want %s", got, name)
	}
}

type phone struct {
	room   *room
	status int
	body   io.Closer
	lines  *bufio.Reader
}

func (r *room) follow(name string) phone {
	r.Helper()
	req, err := http.NewRequestWithContext(r.Context(), http.MethodGet, r.server.URL+"?name="+name, nil)
	r.must(err)
	res, err := r.server.Client().Do(req)
	r.must(err)
	r.Cleanup(func() { res.Body.Close() })
	return phone{r, res.StatusCode, res.Body, bufio.NewReader(res.Body)}
}

const ended = -1

// next returns the number of guests in the next view, which must be whole.
func (p phone) next() int {
	p.room.Helper()
	for {
		line, err := p.lines.ReadString('\n')
		if errors.Is(err, io.EOF) && line == "" {
			return ended
		}
		p.room.must(err)
		if view, isData := strings.CutPrefix(line, "data: "); isData {
			number, padding, _ := strings.Cut(view, " ")
			guests, err := strconv.Atoi(number)
			if err != nil || padding != p.room.padding+"\n" {
				p.room.Fatalf("a view of %d bytes is not whole: %.40q", len(view), view)
			}
			return guests
		}
	}
}

func (p phone) want(guests int) {
	p.room.Helper()
	if got := p.next(); got != guests {
		p.room.Fatalf("got %d, want %d", got, guests)
	}
}

func TestOneLookAtAChangeDoesForEveryReader(t *testing.T) {
	r := newRoom(t, "http")
	phones := []phone{r.follow("ann"), r.follow("bea"), r.follow("cy")}
	before := r.looks.Load()
	r.addGuest()
	for _, p := range phones {
		p.want(0)
		p.want(1)
	}
	if looks := r.looks.Load() - before; looks != 1 {
		t.Errorf("%d looks", looks)
	}
}

func TestAViewIsWrittenOutsideTheEventsLock(t *testing.T) {
	r := newRoom(t, "http")
	r.duringWrite.Store(new(r.addGuest))
	p := r.follow("ann")
	p.want(0)
	p.want(1)
}

func TestALateReaderStartsFromNowAndNeverGoesBack(t *testing.T) {
	inEachProtocol(t, func(r *room) {
		const guests = 10
		var phones []phone
		for range guests {
			r.addGuest()
			phones = append(phones, r.follow("ann"))
		}
		for i, p := range phones {
			p.want(i + 1)
			for seen := i + 1; seen < guests; {
				next := p.next()
				if next <= seen {
					r.Fatalf("%d came after %d", next, seen)
				}
				seen = next
			}
		}
	})
}

func TestASlowReaderHoldsUpNobodyAndSkipsToTheNewest(t *testing.T) {
	inEachProtocol(t, func(r *room) {
		// Together the views are more than any of the buffers on the way can hold.
		const guests = 24
		r.padding = strings.Repeat("x", 1<<20)
		slow, quick := r.follow("slow"), r.follow("quick")
		quick.want(0)
		for n := range guests {
			r.addGuest()
			quick.want(n + 1)
		}
		views := 1
		for seen := slow.next(); seen != guests; seen = slow.next() {
			if views++; seen == ended {
				r.Fatal("the slow reader was dropped")
			}
		}
		if views > guests {
			r.Errorf("the slow reader got all %d views", views)
		}
	})
}

func TestAReaderWhoTakesOverFromAStuckOneIsKeptUpToDate(t *testing.T) {
	inEachProtocol(t, func(r *room) {
		r.padding = strings.Repeat("x", 12<<20)
		stuck := r.follow("stuck")
		r.addGuest()
		again := r.follow("again")
		again.want(1)
		r.must(stuck.body.Close())
		r.wantLeft("stuck")
		r.addGuest()
		again.want(2)
	})
}

func TestARefusedReaderGetsNoMoreWhileTheOthersGoOn(t *testing.T) {
	inEachProtocol(t, func(r *room) {
		ann, bea := r.follow("ann"), r.follow("bea")
		ann.want(0)
		bea.want(0)
		r.barred.Store("ann", true)
		r.addGuest()
		ann.want(ended)
		bea.want(1)
		r.wantLeft("ann")
		if again := r.follow("ann"); again.status != http.StatusForbidden {
			r.Errorf("a refused reader got %d", again.status)
		}
		r.wantLeft("ann")
	})
}

func TestAFeedGoesWithItsLastReader(t *testing.T) {
	inEachProtocol(t, func(r *room) {
		for guests := range 3 {
			p := r.follow("ann")
			p.want(guests)
			r.addGuest()
			p.want(guests + 1)
			r.must(p.body.Close())
			r.wantLeft("ann")
			if len(r.shared.feeds) != 0 {
				r.Error("a feed is kept with no reader")
			}
		}
	})
}

func TestAPanicEndsOnlyItsStreams(t *testing.T) {
	inEachProtocol(t, func(r *room) {
		p := r.follow("ann")
		p.want(0)
		r.broken.Store(true)
		r.addGuest()
		p.want(ended)
		r.broken.Store(false)
		r.follow("ann").want(1)
		if r.stop(); !strings.Contains(r.log.String(), "the view is broken") {
			r.Errorf("the log has %q", &r.log)
		}
	})
}

func TestStoppingWaitsForNoStuckReader(t *testing.T) {
	inEachProtocol(t, func(r *room) {
		r.padding = strings.Repeat("x", 24<<20)
		r.follow("stuck")
		r.stop()
		r.wantLeft("stuck")
	})
}

func TestAViewKeepsItsLinesAndNoneEndsItsEvent(t *testing.T) {
	for view, data := range map[string]string{
		"":                 "data: \n",
		"a\n\n b":          "data: a\ndata: \ndata:  b\n",
		"a\r\n\r\nb\r\n":   "data: a\ndata: \ndata: b\ndata: \n",
		"a\r\revent: b":    "data: a\ndata: \ndata: event: b\n",
		"a\r\r\nb\n\rid:c": "data: a\ndata: \ndata: b\ndata: \ndata: id:c\n",
	} {
		var event bytes.Buffer
		writeEvent(&event, "view", []byte(view))
		got := newMessage(new(bytes.Buffer), event.Bytes()).chunk.text()
		if want := "event: view\n" + data + "\n"; string(got) != want {
			t.Errorf("%q: got %q, want %q", view, got, want)
		}
	}
}
