package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const movedOn = "Things have moved on"

func (p *phone) wantValue(label, want string) {
	p.t.Helper()
	if got := p.value(label); got != want {
		p.t.Errorf("%q has %q, want %q", label, got, want)
	}
}

func TestATypedRollStaysWithItsThrow(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": "Real dice", "dice": "typed", "players": crowd(8), "rules": fields{"seating": "signup", "turn_time": "0s"}})
	e.nextRound()
	enter := func(dice ...int) { e.act(fields{"type": "roll", "table": 1, "dice": dice}) }
	host := s.phone("the host").open(e.hostLink()).open(e.page("tables/1"))

	host.fill("What did", "2 3 4")
	host.press(kb.Enter)
	host.waitTo("see the field emptied", func() bool { return host.value("What did") == "" })
	host.seeNo(movedOn)

	// The first of these keeps the dice, and the second passes them.
	for _, dice := range [][]int{{1, 2, 3}, {4, 5, 6}} {
		host.fill("What did", "456")
		enter(dice...)
		host.see(movedOn)
		host.wantValue("What did", "")
		host.dismissToast()
	}

	host.fill("What did", "111")
	host.press(kb.Enter)
	host.see("That roll rings the bell")
	enter(2, 2, 3)
	host.see("That table has moved on")
	host.seeNo("Yes, ring the bell")
}

func TestADialogEndsWithItsRound(t *testing.T) {
	t.Parallel()
	e, host := oneTable(t)
	for i, c := range []struct{ page, opener, question string }{
		{"pad/1", "Bunko!", "Who rolled"},
		{"pad/1", "We sat differently", "partner?"},
		{"pad/1", "Final", "Go back"},
		{"host", "Finish the event now", "Yes, finish"},
	} {
		host.open(e.page(c.page))
		if c.page == "host" {
			host.tap("Put something right")
		}
		host.tap(c.opener)
		host.see(c.question)
		e.act(fields{"type": "sheet", "round": i + 1, "table": 1, "points": []int{17, 3}})
		host.see("17", c.question)
		// Offline, the phone sees the next round with no view in between.
		host.goOffline()
		e.final(i+1, 1, 21, 3)
		e.nextRound()
		host.goOnline()
		host.see(movedOn)
		host.seeNo(c.question)
	}
}

// redraw shows a view as the stream would.
func (p *phone) redraw(html string) {
	p.t.Helper()
	view := encode(p.t, `<div id="view"><main>`+html+`</main></div>`)
	evaluate[chromedp.Void](p, `import(new URL("view.js", document.querySelector("script[type=module]").src)).then(({ show }) => show(`+view+`))`)
}

func (p *phone) dismissToast() {
	p.t.Helper()
	evaluate[chromedp.Void](p, `document.getElementById("toast").click()`)
}

// blank empties the view, and so forgets what was typed.
func (p *phone) blank() {
	p.t.Helper()
	p.redraw("")
	p.dismissToast()
}

func TestARedrawKeepsTyping(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.tallied(crowd(4), fields{})
	e.nextRound()
	p := s.phone("Ann")
	p.preload(atTheFloor)
	p.open(e.hostLink()).open(e.page("seats")) // it does not follow the event, so only the test redraws it
	const other = `<section><form><label>Other <input name="other" value=""></label></form></section>`

	for name, field := range map[string]string{
		"an address":         `<input id="mine" name="mine" type="email" value="">`,
		"a message":          `<textarea id="mine" name="mine"></textarea>`,
		"a field with no id": `<input name="mine" type="text" value="">`,
	} {
		form := `<form><label>Mine ` + field + `</label></form>`
		for shift, after := range map[string]string{
			"something comes above it": other + `<section>` + form + `</section>`,
			"its surroundings change":  `<div><div>` + form + `</div></div>`,
		} {
			p.blank()
			p.redraw(`<section>` + form + `</section>`)
			p.fill("Mine", "ann@example")
			p.press(kb.ArrowLeft, kb.ArrowLeft)
			p.redraw(after)
			p.press("X")
			if got, rest := p.value("Mine"), evaluate[string](p, `document.querySelector("[name=other]")?.value ?? ""`); got != "ann@exampXle" || rest != "" {
				t.Errorf("when %s, %s has %q and the other field has %q", shift, name, got, rest)
			}
		}
	}

	const message = `<section><form><label>Mine <textarea id="mine" name="mine"></textarea></label></form></section>`
	p.blank()
	p.redraw(message)
	p.fill("Mine", "Hi ")
	command(p, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "に", SelectionStart: 1, SelectionEnd: 1})
	p.redraw(other + message)
	command(p, input.InsertText, input.InsertTextParams{Text: "日本"})
	p.wantValue("Mine", "Hi 日本")

	list := func(names ...string) string {
		options := ""
		for _, name := range names {
			options += `<option value="` + name + `">` + name + `</option>`
		}
		return `<form><select id="who" name="who" aria-label="Who">` + options + `</select></form>`
	}
	p.blank()
	p.redraw(list("Ann", "Cy", "Di"))
	p.choose("Who", "Cy")
	p.redraw(list("Ann", "Bea", "Cy", "Di"))
	p.seeIn("select", "Ann Bea Cy Di")
	if got := evaluate[string](p, `who.value + " " + who.selectedOptions[0].text`); got != "Cy Cy" {
		t.Errorf("the choice and its words are %q", got)
	}
	p.tabTo("Who")
	p.press(kb.Shift) // any key may have opened the list
	p.redraw(list("Ann", "Bea", "Di"))
	p.seeIn("select", "Ann Bea Cy Di")
	p.seeNo(movedOn)
	p.press(kb.Tab)
	p.seeIn("select", "Ann Bea Di")
	p.see(movedOn)
}

func TestTypingBeforeTheScriptsLoadIsKept(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.tallied(crowd(4), fields{})
	host := s.phone("the host")
	// Modules run after the page is parsed, so they do not see this input event.
	host.preload(`document.addEventListener("readystatechange", () => {
		document.getElementById("their-name")?.focus();
		document.execCommand("insertText", false, "Zo");
	}, { once: true })`)
	host.open(e.hostLink())
	e.act(fields{"type": "add-player", "name": "Yan"})
	host.see("5 playing")
	host.wantValue("Add someone", "Zo")
}

func TestARefusalOutlastsTheStreamsOpening(t *testing.T) {
	t.Parallel()
	e, host := oneTable(t)
	host.open(e.page("host"))
	evaluate[bool](host, `(form => (form.method = "post", form.innerHTML = "<input name=do value=next-round>", document.body.append(form), form.submit(), true))(document.createElement("form"))`)
	host.see("still playing")
	// A stream that opens later has its first view later.
	evaluate[bool](host, `new Promise((done) => new EventSource(location.href).addEventListener("view", () => setTimeout(done, 200, true)))`)
	host.see("still playing")
	e.final(1, 1, 21, 3)
	host.seeNo("still playing")
}
