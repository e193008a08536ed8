package e2e

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

var axeScript = sync.OnceValues(func() ([]byte, error) { return os.ReadFile("../../node_modules/axe-core/axe.min.js") })

// needAxe skips a test that inspects pages, if it cannot.
func needAxe(t *testing.T) string {
	t.Helper()
	script, err := axeScript()
	if err != nil {
		skip(t, "axe-core is not installed: run npm ci")
	}
	return string(script)
}

// Colours are measured once they have stopped changing.
const runAxe = `(async (runOnly) => {
	const ending = document.getAnimations().filter((a) => a.effect.getComputedTiming().endTime < 5000);
	await Promise.allSettled(ending.map((a) => a.finished));
	const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
	return violations.flatMap((v) => v.nodes.slice(0, 3).map((n) => v.id + ": " + n.html.slice(0, 160) + "\n" + n.failureSummary));
})`

// axeRules says what to check in each colour scheme. Dark changes only colours.
var axeRules = map[string][]string{
	"light": {"wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"},
	"dark":  {"color-contrast", "link-in-text-block"},
}

// inspect holds the page to what every page must pass: nothing for axe-core in
// light or dark, and no sideways scrolling on the narrowest phone.
func (p *phone) inspect(name string) {
	p.t.Helper()
	if !evaluate[bool](p, `"axe" in window`) {
		evaluate[chromedp.Void](p, needAxe(p.t))
	}
	for _, scheme := range []string{"dark", "light"} {
		p.prefer(scheme)
		evaluate[chromedp.Void](p, `scrollTo({ top: 0, behavior: "instant" })`)
		for _, fault := range evaluate[[]string](p, runAxe+"("+encode(p.t, axeRules[scheme])+")") {
			p.t.Errorf("%s, %s: %s", name, scheme, fault)
		}
		p.screenshot(name + "-" + scheme)
	}
	usual := p.screen
	p.resize(narrowest)
	if over := evaluate[[]string](p, "reader.tooWide("+encode(p.t, narrowest.width)+")"); len(over) > 0 {
		p.t.Errorf("%s scrolls sideways at %d px: %s", name, narrowest.width, strings.Join(over, "\n"))
	}
	p.screenshot(name + "-narrow")
	p.resize(usual)
}

// screenshot saves a picture of the whole page, if pictures were asked for.
func (p *phone) screenshot(name string) {
	p.t.Helper()
	p.save(name+".png", func() []byte { return run(p, chromedp.FullScreenshot(100)) })
}

// glimpse is a screenshot of what shows without scrolling.
func (p *phone) glimpse(name string) {
	p.t.Helper()
	p.save(fmt.Sprintf("%dx%d-%s.png", p.screen.width, p.screen.height, name), func() []byte { return run(p, chromedp.CaptureScreenshot()) })
}

func (p *phone) save(name string, content func() []byte) {
	p.t.Helper()
	dir := os.Getenv("BUNCO_SCREENSHOTS")
	if dir == "" {
		return
	}
	must(p.t, os.MkdirAll(dir, 0o750))
	folder, err := os.OpenRoot(dir)
	must(p.t, err)
	defer folder.Close()
	file := strings.ReplaceAll(p.t.Name()+"-"+name, "/", "-")
	must(p.t, folder.WriteFile(file, content(), 0o600))
}
