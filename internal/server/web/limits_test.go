package web_test

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/live"
	"bunco/internal/server/limit"
	"bunco/test/testwait"
)

func longNames(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf("%s%04d", strings.Repeat("林", 96), i)
	}
	return names
}

func (h *hall) importList(names []string) screen {
	h.t.Helper()
	return h.host.open(h.page("import")).form("See how it reads").with("text", strings.Join(names, "\n")).send().form("Add ").send()
}

func TestOnlyTheHostCanSendALargeForm(t *testing.T) {
	h := newSite(t).tallying("")
	form := func(size int) url.Values {
		fields := url.Values{"do": {"pause"}, "more": {""}}
		fields.Set("more", strings.Repeat("x", size-len(fields.Encode())))
		return fields
	}
	h.visitor().request(http.MethodPost, "/try", form(64<<10)).want(http.StatusOK)
	h.visitor().request(http.MethodPost, "/try", form(64<<10+1)).want(http.StatusRequestEntityTooLarge, "64 KB")
	h.pad(1).request(http.MethodPost, h.page("pad/1"), form(64<<10+1)).want(http.StatusRequestEntityTooLarge, "64 KB")
	h.host.request(http.MethodPost, h.page("host"), form(16<<20)).want(http.StatusOK)

	// A client that waits to be asked for the body is refused before it sends any.
	r, err := http.NewRequestWithContext(t.Context(), http.MethodPost, h.url+h.page("host"), strings.NewReader(form(16<<20+1).Encode()))
	must(t, err)
	r.Header.Set("Expect", "100-continue")
	h.host.client.Transport = &http.Transport{ExpectContinueTimeout: testwait.Limit()}
	answer, err := h.host.client.Do(r)
	must(t, err)
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusRequestEntityTooLarge {
		t.Errorf("a byte over 16 MB got %d", answer.StatusCode)
	}
}

func TestAPageWithNoRoomForItsStreamCanStillBeFetched(t *testing.T) {
	limits := limit.Standard()
	limits.Streams.Event = 0
	h := newSiteWith(t, "127.0.0.1:2121", limits).tallying("")
	if got := h.host.source(h.page("host"), "text/event-stream"); !strings.Contains(got, "Too many pages are open for this event") {
		t.Errorf("the stream gave %s", got)
	}
	h.host.open(h.page("host")).want(http.StatusOK)
}

func TestEveryWayToMakeEventsAndGuestsIsCounted(t *testing.T) {
	limits := limit.Standard()
	limits.Events = limit.NewRate(4, time.Hour, "Too many events.")
	h := newSiteWith(t, "127.0.0.1:2121", limits).hall(rules.Tallied, "", "Ann")
	create := func() screen { return h.visitor().open("/new").form("Create the event").with("way", "room").send() }
	again := func() screen { return h.host.open(h.page("again")).form("Make it, and").send() }
	create().want(http.StatusOK)
	h.importList(longNames(200)).want(http.StatusOK, "201 people")
	again().want(http.StatusOK) // which costs two, with so many people
	for _, refused := range []screen{create(), again(), h.importList(longNames(400))} {
		refused.want(http.StatusTooManyRequests, "Too many events.")
	}
}

func TestHostItAgainSentTwiceMakesOneEvent(t *testing.T) {
	h := newSite(t).tallying("")
	form := h.host.open(h.page("again")).form("Make it, and")
	first, second := form.send().want(http.StatusOK), form.send().want(http.StatusOK)
	later := h.host.open(h.page("again")).form("Make it, and").send().want(http.StatusOK)
	if first.address != second.address || later.address == first.address || first.address == h.page("host") {
		t.Errorf("one form led to %s and %s, and a new one to %s", first.address, second.address, later.address)
	}
}

func TestAPersonHasAtMostAThousandLinks(t *testing.T) {
	h := newSite(t).tallying("")
	newLink := func(more ...string) screen {
		fields := url.Values{"do": {"new-link"}, "player": {"p1"}}
		for _, name := range more {
			fields.Set(name, "")
		}
		return h.host.request(http.MethodPost, h.page("people/p1"), fields)
	}
	for range 999 {
		newLink().want(http.StatusOK)
	}
	newLink().want(http.StatusConflict, "at most 1000 links")
	newLink("cancel").want(http.StatusOK)
	newLink().want(http.StatusOK)
}

func TestTheLargestEventWorksFromTheListToThePrizes(t *testing.T) {
	h := newSite(t).hall(rules.Cards, `, "prizes":[{"for":"points","amounts":[30,20,10,5]}]`, "")
	names := longNames(guests.Max)
	h.importList(names).want(http.StatusOK, "people")
	h.host.open(h.page("people")).form("Add").with("name", "One more").send().want(http.StatusConflict, "full")
	h.host.open(h.page("reseat")).form("Start with these").send().want(http.StatusOK)
	h.host.open(h.page("entry?game=1")).form("Save").with("1-p1.points", "40").send().want(http.StatusOK, "Saved")
	for _, path := range []string{"print/scorecards?names", "download/guests.csv", "download/results.csv"} {
		if !strings.Contains(h.host.source(h.page(path), ""), names[len(names)-1]) {
			t.Errorf("%s leaves out the last person", path)
		}
	}
	// Everyone ties, which is more people than a form can have fields.
	failed := make(chan error)
	for i := range 100 {
		go func() {
			var err error
			for n := i + 1; n <= guests.Max && err == nil; n += 100 {
				card := record.Card{Player: record.ID(fmt.Sprint("p", n)), Game: 1, Totals: record.Totals{Points: 40}}
				_, err = h.event.Do(h.asHost, "", game.Card{Card: card})
			}
			failed <- err
		}()
	}
	for range 100 {
		must(t, <-failed)
	}
	h.do(game.End{})
	h.host.open(h.page("host")).form("Let the computer roll").send().want(http.StatusOK)
	h.look(func(v live.View) {
		if got := len(v.Results().Awards); got != 4 {
			t.Errorf("%d people won the four places", got)
		}
	})
}

// source returns all that an address sends.
func (v *visitor) source(path, accept string) string {
	v.t.Helper()
	r, err := http.NewRequestWithContext(v.t.Context(), http.MethodGet, v.url+path, nil)
	must(v.t, err)
	r.Header.Set("Accept", accept)
	answer, err := v.client.Do(r)
	must(v.t, err)
	defer answer.Body.Close()
	all, err := io.ReadAll(answer.Body)
	must(v.t, err)
	return string(all)
}

func TestOnlyAPostHasItsBodyRead(t *testing.T) {
	h := newSite(t).tallying("")
	for method, want := range map[string]int{http.MethodGet: http.StatusOK, http.MethodPost: http.StatusBadRequest} {
		r, err := http.NewRequestWithContext(t.Context(), method, h.url+h.page("host"), strings.NewReader("not a form"))
		must(t, err)
		r.Header.Set("Content-Type", "multipart/form-data; boundary=x")
		answer, err := h.host.client.Do(r)
		must(t, err)
		must(t, answer.Body.Close())
		if answer.StatusCode != want {
			t.Errorf("%s got %d, want %d", method, answer.StatusCode, want)
		}
	}
}
