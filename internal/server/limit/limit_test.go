package limit_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"bunco/internal/event/access"
	"bunco/internal/refusal"
	"bunco/internal/server/limit"
)

func from(t *testing.T, address string, body io.Reader) *http.Request {
	r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", body)
	r.RemoteAddr = address
	return r
}

func nothing() error { return nil }

// untilRefused counts how often try works before it is told to come back later.
func untilRefused(t *testing.T, try func(n int) error) int {
	t.Helper()
	for n := range 100_000 {
		if err := try(n); err != nil {
			if !refusal.TooSoon.Is(err) || refusal.From(err).RetryAfter <= 0 {
				t.Fatalf("got %v, want to be told when to try again", err)
			}
			return n
		}
	}
	t.Fatal("never refused")
	return 0
}

func TestAnAddressIsOneCustomer(t *testing.T) {
	for remote, want := range map[string]string{
		"192.0.2.1:80": "192.0.2.1/32", "[::ffff:192.0.2.1]:81": "192.0.2.1/32", "[2001:db8::1:2]:80": "2001:db8::/64", "pipe": "pipe",
	} {
		if got := limit.Address(from(t, remote, nil)); got != want {
			t.Errorf("%s is %s, want %s", remote, got, want)
		}
	}
}

func TestBigEventsCostMore(t *testing.T) {
	for people, want := range map[int]int{0: 2000, 199: 2000, 5000: 76, 10_000: 39} {
		synctest.Test(t, func(t *testing.T) {
			l, r := limit.Standard(), from(t, "192.0.2.1:80", nil)
			create := func(int) error { return l.NewEvent(r, people, nothing) }
			if got := untilRefused(t, create); got != want {
				t.Errorf("made %d events of %d people, want %d", got, people, want)
			}
			time.Sleep(refusal.From(create(0)).RetryAfter)
			if got := untilRefused(t, create); got != 1 {
				t.Errorf("made %d more of %d people after the wait, want 1", got, people)
			}
		})
	}
}

func TestARefusedEventCostsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, r, refused := limit.Standard(), from(t, "192.0.2.1:80", nil), errors.New("too many people")
		for range 100 {
			if err := l.NewEvent(r, 1_000_000, func() error { return refused }); !errors.Is(err, refused) {
				t.Fatal(err)
			}
		}
		if got := untilRefused(t, func(int) error { return l.NewEvent(r, 0, nothing) }); got != 2000 {
			t.Errorf("made %d events, want 2000", got)
		}
	})
}

func TestNobodyCanTakeEveryStream(t *testing.T) {
	type opener struct {
		address int
		event   access.EventID
		who     access.Identity
	}
	event := func(n int) access.EventID { return access.EventID(fmt.Sprint(n)) }
	host := access.Identity{Role: access.Host}
	for name, c := range map[string]struct {
		want int
		nth  func(n int) opener
	}{
		"a player":    {500, func(n int) opener { return opener{n, "e", access.AsPlayer("p1")} }},
		"a table":     {500, func(n int) opener { return opener{n, "e", access.AsPad(1)} }},
		"the host":    {10_000, func(n int) opener { return opener{n, "e", host} }},
		"an event":    {12_000, func(n int) opener { return opener{n, "e", access.AsPad(n)} }},
		"an address":  {16_000, func(n int) opener { return opener{0, event(n), host} }},
		"all of them": {20_000, func(n int) opener { return opener{n, event(n), host} }},
	} {
		streams, r := limit.Standard().Streams, from(t, "", nil)
		var leaveLast func()
		open := func(n int) error {
			o := c.nth(n)
			r.RemoteAddr = fmt.Sprint(o.address)
			leave, err := streams.Enter(r, o.event, o.who)
			if err == nil {
				leaveLast = leave
			}
			return err
		}
		if got := untilRefused(t, open); got != c.want {
			t.Errorf("%s opened %d streams, want %d", name, got, c.want)
		}
		leaveLast()
		if got := untilRefused(t, open); got != 1 {
			t.Errorf("%s opened %d after closing one", name, got)
		}
	}
}

// send reads a body of unknown length, and keeps it in hand.
func send(t *testing.T, b *limit.Bodies, address string, size int) (done func(), err error) {
	r := from(t, address, io.MultiReader(strings.NewReader(strings.Repeat("x", size))))
	_, done, err = b.Receive(httptest.NewRecorder(), r, 1<<20)
	if err == nil { // answering ends its turn
		err = limit.Standard().Answers.Reply(httptest.NewRecorder(), r, http.StatusOK, "", func(io.Writer) error { return nil })
	}
	return done, err
}

func TestLargeBodiesShareAFixedRoom(t *testing.T) {
	b := &limit.Bodies{Server: 3 << 20, Address: 2 << 20, Queue: limit.NewQueue("uploads", time.Minute)}
	if _, err := send(t, b, "a", 1<<20+1); !refusal.TooLarge.Is(err) {
		t.Errorf("a byte too many got %v", err)
	}
	var last func()
	fill := func(address string) int {
		return untilRefused(t, func(int) error {
			done, err := send(t, b, address, 1<<20)
			if err == nil {
				last = done
			}
			return err
		})
	}
	if first, second := fill("a"), fill("b"); first != 2 || second != 1 {
		t.Errorf("two addresses held %d and %d MB, want 2 and 1", first, second)
	}
	small, err := send(t, b, "a", limit.SmallBody)
	if err != nil {
		t.Fatalf("a small body got %v", err)
	}
	small()
	last()
	if got := fill("c"); got != 1 {
		t.Errorf("%d MB were free after one was answered", got)
	}
}

func TestALengthOverTheLimitIsRefusedUnread(t *testing.T) {
	r := from(t, "a", iotest.ErrReader(errors.New("the body was read")))
	r.ContentLength = 1<<20 + 1
	if _, _, err := limit.Standard().Bodies.Receive(httptest.NewRecorder(), r, 1<<20); !refusal.TooLarge.Is(err) || !strings.Contains(err.Error(), "1 MB") {
		t.Errorf("got %v", err)
	}
}

func TestJSONOfTooManyPartsIsRefused(t *testing.T) {
	list := func(parts int) []byte { return []byte("[0" + strings.Repeat(",0", parts-3) + "]") }
	if at, past := limit.Values(list(200_000)), limit.Values(list(200_001)); at != nil || !refusal.TooLarge.Is(past) {
		t.Errorf("got %v at the limit, and %v past it", at, past)
	}
}

func TestOnlyTwoListsAreReadAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue, answers := limit.Standard().Readers, make(chan error)
		// Two start at once, two after 15 seconds, and the fifth has waited too long by 30.
		for address := range 5 {
			go func() {
				answers <- queue.Take(t.Context(), fmt.Sprint(address), func() error {
					time.Sleep(15 * time.Second)
					return nil
				})
			}()
		}
		if got := untilRefused(t, func(int) error { return <-answers }); got != 2 {
			t.Errorf("%d were done before the refusal, want 2", got)
		}
		if err := errors.Join(<-answers, <-answers); err != nil {
			t.Errorf("those who waited got %v", err)
		}
	})
}
