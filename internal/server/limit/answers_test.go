package limit_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"bunco/internal/refusal"
	"bunco/internal/server/limit"
)

func TestOneAddressCannotKeepAnotherWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue, finish := limit.NewQueue("lists", time.Hour), make(chan struct{})
		defer close(finish)
		for range 2501 {
			go func() { _ = queue.Take(t.Context(), "a", func() error { <-finish; return nil }) }()
		}
		synctest.Wait()
		began := time.Now()
		if own, other := queue.Take(t.Context(), "a", nothing), queue.Take(t.Context(), "b", nothing); !refusal.TooSoon.Is(own) || other != nil || time.Since(began) > 0 {
			t.Errorf("after %v, the busy address got %v and another got %v", time.Since(began), own, other)
		}
	})
}

func TestPastTheMostTheStalestAnswerIsCutOff(t *testing.T) {
	u, shared := &limit.Unsent{Most: 300}, make([]byte, 100)
	var cut []string
	hold := func(name string, content []byte) *limit.Hold {
		return u.Hold(name, content, func() { cut = append(cut, name) })
	}
	hold("done", make([]byte, 200)).Release()
	hold("first", shared)
	hold("second", shared)
	hold("third", make([]byte, 200))
	if len(cut) > 0 {
		t.Errorf("%s were cut off, with room for all", cut)
	}
	if hold("fourth", make([]byte, 100)); !slices.Equal(cut, []string{"first", "second"}) {
		t.Errorf("%s were cut off", cut)
	}
}

func TestOnlyALongAnswerWaitsForRoomAndAStalledClientGivesWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, cut := limit.Standard().Answers, false
		a.Hold("a", make([]byte, a.Address), func() { cut = true })
		for _, c := range []struct {
			address string
			size    int
			waits   bool
		}{{"a", 128 << 10, false}, {"b", 1 << 20, false}, {"a", 128<<10 + 1, true}} {
			w, began, text := httptest.NewRecorder(), time.Now(), strings.Repeat("abc", c.size)[:c.size]
			err := a.Send(w, from(t, c.address, nil), http.StatusOK, "text/plain", func(out io.Writer) error {
				_, err := io.Copy(out, struct{ io.Reader }{strings.NewReader(text)})
				return err
			})
			if err != nil || w.Body.String() != text || (time.Since(began) >= 5*time.Second) != c.waits || cut != c.waits {
				t.Errorf("%+v got %d bytes after %v (%v), and cut is %v", c, w.Body.Len(), time.Since(began), err, cut)
			}
		}
	})
}

func TestAnAnswerThatNobodyWaitsForIsNotMade(t *testing.T) {
	a := limit.Standard().Answers
	defer a.Hold("a", make([]byte, a.Address), func() {}).Release()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := a.Download(httptest.NewRecorder(), from(t, "a", nil).WithContext(ctx), func() (limit.File, error) {
		t.Error("it was prepared")
		return limit.File{}, io.EOF
	})
	if !refusal.TooSoon.Is(err) {
		t.Errorf("got %v", err)
	}
}
