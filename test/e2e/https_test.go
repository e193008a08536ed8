package e2e

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// testKey is the hash of httptest's own key, for the browser to trust.
func testKey() string {
	s := httptest.NewTLSServer(nil)
	defer s.Close()
	hash := sha256.Sum256(s.Certificate().RawSubjectPublicKeyInfo)
	return base64.StdEncoding.EncodeToString(hash[:])
}

// newSecureSite is behind a proxy that does HTTPS.
func newSecureSite(t *testing.T) *site {
	t.Helper()
	s := newSite(t, func(s *site) { s.config.TrustedProxies = []string{"127.0.0.1"} })
	proxy := httptest.NewTLSServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(&url.URL{Scheme: "http", Host: s.config.Addr})
		r.SetXForwarded()
	}})
	t.Cleanup(proxy.Close)
	s.url = strings.Replace(proxy.URL, "127.0.0.1", publicName, 1)
	return s
}

// watchLocks keeps each wake lock that the browser really gives.
const watchLocks = `window.locks = [];
	const request = navigator.wakeLock.request.bind(navigator.wakeLock);
	navigator.wakeLock.request = (type) => request(type).then((lock) => (locks.push(lock), lock));`

func (s *site) watchedPhone(owner string) *phone {
	p := s.phone(owner)
	// A real browser allows this without asking, and the headless shell refuses all that it is not told to allow.
	c := chromedp.FromContext(p.ctx)
	_, err := cdp.Call(p.ctx, c.Browser, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
		Permission: &cdpbrowser.PermissionDescriptor{Name: "screen-wake-lock"}, Setting: "granted", BrowserContextID: c.BrowserContextID,
	})
	must(s.t, err)
	p.preload("if (navigator.wakeLock) {" + watchLocks + "}")
	return p
}

func (p *phone) holdsLocks(n int) {
	p.t.Helper()
	p.waitTo(fmt.Sprintf("hold %d wake locks", n), func() bool { return evaluate[int](p, "locks.filter((l) => !l.released).length") == n })
}

func TestTheScreenStaysAwakeDuringPlay(t *testing.T) {
	t.Parallel()
	s := newSecureSite(t)
	four := strings.Fields("Ann Bea Cy Di")
	e := s.create(fields{"title": "Friday", "dice": "tallied", "players": four})
	ann := s.watchedPhone("Ann").open(e.playerLink(0))
	asksToStayAwake := func() bool { return evaluate[bool](ann, `!!document.querySelector("[data-awake]")`) }
	if asksToStayAwake() {
		t.Error("the screen is kept on before play")
	}
	e.act(fields{"type": "next-round"})
	ann.holdsLocks(1)

	// This is what a browser does to a page that is hidden and shown again.
	evaluate[chromedp.Void](ann, `locks[0].release().then(() => void document.dispatchEvent(new Event("visibilitychange")))`)
	ann.holdsLocks(1)

	ann.open(e.page("screen")).holdsLocks(1)
	ann.open(e.page("pad/1")).holdsLocks(1)
	e.act(fields{"type": "end"})
	ann.holdsLocks(0)

	byPost := s.create(fields{"title": "Winter", "preset": "forum", "dice": "rolled", "players": four})
	byPost.act(fields{"type": "next-round"})
	if ann.open(byPost.playerLink(0)); asksToStayAwake() {
		t.Error("the screen is kept on for a game by post")
	}
}

func TestTheSiteCanBeInstalled(t *testing.T) {
	t.Parallel()
	s := newSecureSite(t)
	// Not a phone of its own, since a private window can install nothing.
	p := &phone{t: t, ctx: fullBrowser(t), site: s, owner: "Ann"}
	faults := func(path string) []*page.InstallabilityError {
		run(p, chromedp.Navigate(s.url+path))
		return command(p, page.GetInstallabilityErrors, cdp.Empty{}).InstallabilityErrors
	}
	if len(faults("/healthz")) == 0 {
		skip(t, "this browser does not say what can be installed")
	}
	if found := faults("/"); len(found) > 0 {
		t.Errorf("it cannot be installed: %s", encode(t, found))
	}
	sizes := evaluate[[]string](p, `(async () => {
		const manifest = document.querySelector("link[rel=manifest]").href;
		const { icons } = await (await fetch(manifest)).json();
		icons.push({ src: document.querySelector("link[rel=apple-touch-icon]").href, sizes: "180x180" });
		return Promise.all(icons.map(async ({ src, sizes }) => {
			const { width, height } = await createImageBitmap(await (await fetch(new URL(src, manifest))).blob());
			return sizes + "=" + width + "x" + height;
		}));
	})()`)
	if got := strings.Join(sizes, " "); got != "192x192=192x192 512x512=512x512 512x512=512x512 180x180=180x180" {
		t.Errorf("the icons are %s", got)
	}
}
