package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A wifi stands between a phone and the site, and can lose things or hold them up.
type wifi struct {
	*httptest.Server
	url          string
	losesForms   atomic.Bool
	losesAnswers atomic.Bool
	forms        atomic.Int32 // that have reached the site
	jam          sync.RWMutex // forms wait while it is locked
}

func (s *site) wifi() *wifi {
	w := &wifi{}
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.config.Addr})
	proxy.Transport = s.client.Transport
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }
	proxy.ModifyResponse = func(answer *http.Response) error {
		if answer.Request.Method == http.MethodPost {
			w.forms.Add(1)
		}
		if w.losesAnswers.Load() {
			return http.ErrAbortHandler
		}
		return nil
	}
	w.Server = httptest.NewServer(http.HandlerFunc(func(to http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			if w.losesForms.Load() {
				panic(http.ErrAbortHandler)
			}
			w.jam.RLock()
			defer w.jam.RUnlock()
		}
		proxy.ServeHTTP(to, r)
	}))
	w.url = strings.Replace(w.URL, "127.0.0.1", hostName, 1)
	s.t.Cleanup(w.Close)
	return w
}

// twoTables starts a tallied night, and returns it with the host's laptop.
func twoTables(t *testing.T) (*event, *phone) {
	t.Helper()
	s := newSite(t)
	e := s.tallied(crowd(8), fields{})
	e.nextRound()
	return e, s.laptop("the host").open(e.hostLink())
}

func TestUnsentTapsOutlastAReload(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	w := e.site.wifi()
	pad := e.pad(host, 1).open(w.url + e.page("pad/1"))
	w.losesForms.Store(true)
	pad.score(0, "+2", "+1")
	pad.score(1, "Bunko!", "Di")
	pad.see("3 taps not sent yet")

	pad.open(w.url + e.page("pad/1"))
	pad.seeTally(3, 21)
	pad.see("3 taps not sent yet", "Bunko: Di")
	pad.tap("Undo")
	pad.seeTally(3, 0)
	pad.score(1, "+1")
	e.wantPoints(1, 0, 0)

	w.losesForms.Store(false)
	e.wantPoints(1, 3, 1)
	pad.seeNo("not sent")
	pad.seeNo("Bunko: Di")
}

func TestATapWhoseAnswerIsLostCountsOnce(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	w := e.site.wifi()
	pad := e.pad(host, 1).open(w.url + e.page("pad/1"))
	w.losesAnswers.Store(true)
	w.CloseClientConnections()
	pad.score(0, "+2", "+2")
	e.wantPoints(1, 2, 0)
	pad.see("2 taps not sent yet")
	pad.waitTo("send the first tap again", func() bool { return w.forms.Load() > 1 })

	w.losesAnswers.Store(false)
	pad.seeNo("not sent")
	pad.seeTally(4, 0)
	e.wantPoints(1, 4, 0)
	pad.tap("Undo")
	e.wantPoints(1, 2, 0)
}

func TestUnsentTapsStayOutOfTheNextRound(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	pad := e.pad(host, 2)
	pad.goOffline()
	pad.score(0, "Triple", "+1")
	pad.see("2 taps not sent yet")
	e.final(1, 1, 21, 3)
	e.final(1, 2, 6, 4)
	e.nextRound()

	pad.goOnline()
	pad.see("round 1 of 10: some taps were not sent", "That round is closed")
	pad.seeIn("#clash-mine, #clash-theirs", "Ed and Gus: 7 Flo and Hal: 0", "Ed and Gus: 6 Flo and Hal: 4 Final")
	pad.seeNo("Use this phone’s score")
	pad.tap("Keep the saved score")
	pad.seeTally(0, 0)
	pad.score(1, "+1")
	e.wantPoints(2, 0, 1)
	if got := e.replay().Rounds[0].Table(2).Points; got != [2]int{6, 4} {
		t.Errorf("round 1 now has %v", got)
	}
}

func TestTwoPhonesOnOneTable(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	first, second := e.pad(host, 2), e.pad(host, 2)
	first.score(0, "+1")
	second.seeTally(1, 0)
	disagree := func(saved, unsent string) {
		t.Helper()
		second.goOffline()
		second.score(1, "+2")
		second.see("1 tap not sent yet")
		first.score(0, "Triple")
		first.settle()
		second.goOnline()
		second.see("Another phone has changed this score")
		second.seeIn("#clash-mine, #clash-theirs", unsent, saved)
	}

	disagree("Ed and Gus: 7 Flo and Hal: 0", "Ed and Gus: 1 Flo and Hal: 2")
	e.wantPoints(2, 7, 0)
	second.tap("Keep the saved score")
	second.seeTally(7, 0)

	disagree("Ed and Gus: 13 Flo and Hal: 0", "Ed and Gus: 7 Flo and Hal: 2")
	second.tap("Use this phone’s score")
	first.seeTally(7, 2)
	e.wantPoints(2, 7, 2)
}

func TestTypingAheadOfASlowAnswer(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e, w := s.tallied(crowd(12), fields{}), s.wifi()
	e.nextRound()
	host := s.laptop("the host").open(e.hostLink()).open(w.url + e.page("entry"))
	w.jam.Lock()
	host.typeRow(gridRow(1, 1), 21, 4, 9, 12, 15)
	host.press("1")
	w.jam.Unlock()
	host.seeIn(".status", "✓ In", "✓ Saved", "Not saved")
	host.press("8", kb.Enter)
	e.wantPoints(3, 15, 18)
}

func TestATickOutlastsAnAnswerThatWasOnItsWay(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e, w := s.tallied(crowd(8), fields{}), s.wifi()
	e.nextRound()
	host := s.laptop("the host").open(e.hostLink()).open(w.url + e.page("entry"))
	host.typeRow(gridRow(1, 1), 12, 4)
	host.see("Neither team reached 21")
	w.jam.Lock()
	host.typeRow(gridRow(1, 2), 9, 6)
	evaluate[chromedp.Void](host, `void document.getElementById("1-1.sure").click()`)
	w.jam.Unlock()
	host.seeIn(".status", "Not saved", "✓ Saved")
	host.tap("Save")
	e.wantPoints(1, 12, 4)
}
