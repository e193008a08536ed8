package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"

	"bunco/internal/bunco/game"
)

var sheets = []string{"tables", "scorecards?names", "tallies", "rules", "seating", "host", "results"}

var pdfPage = regexp.MustCompile(`/Type /Page\b`)

// Finds what is wider than its place, or taller than the half sheet that it is cut to.
const cutOff = `[...document.querySelectorAll(".sheets > section, .labels > div, .sheets :is(th, td, p, h2)")]
	.filter((e) => e.scrollWidth > e.clientWidth + 1 || e.matches(".half") && e.scrollHeight > e.clientHeight + 1)
	.map((e) => e.innerText.slice(0, 60))`

const longTitle = "St Bartholomew’s Parish Hall Roof Fund: the Twenty-Fifth Annual Bunco Night"

var worldNames = []string{
	"Maria-Magdalena Wolfeschlegelsteinhausen-Bergerdorff de la Santísima Trinidad",
	"李小龍", "فاطمة الزهراء", "देवी शर्मा", "Αικατερίνη Παπαδοπούλου", "Людмила 🎲",
}

func TestEverySheetPrintsWhole(t *testing.T) {
	t.Parallel()
	people := slices.Concat(guestList(7), worldNames)
	// In the order of sheets, for 13 people at 4 tables.
	for preset, pages := range map[string][]int{
		"hall":    {2, 7, 4, 1, 1, 1, 1},
		"classic": {2, 7, 4, 1, 1, 1, 1},
		"forum":   {2, 7, 4, 1, 1, 1, 2},
	} {
		t.Run(preset, func(t *testing.T) {
			s := newSite(t)
			e := s.create(fields{
				"title": longTitle, "preset": preset, "dice": "tallied", "players": people,
				"rules": fields{"seating": "signup"}, // so that the same names tie each time
			})
			for e.state().Phase != game.Playing {
				e.nextRound()
			}
			for _, table := range e.state().Tables {
				e.act(fields{"type": "sheet", "round": 1, "table": table.Table, "points": []int{20 + table.Table, 3}, "buncos": table.Seats[:1], "final": true})
			}
			e.act(fields{"type": "end"})
			host := s.laptop("the host").open(e.hostLink())
			for i, sheet := range sheets {
				host.wantPrinted(e, sheet, pages[i])
			}
		})
	}
}

func TestThePlanningSheetsPrintWhole(t *testing.T) {
	t.Parallel()
	s := newPublicSite(t)
	e := s.create(fields{"title": longTitle, "preset": "hall", "dice": "tallied", "players": worldNames, "rules": fields{"seating": "signup"}})
	host := s.laptop("the host").open(e.hostLink())
	host.open(e.page("invitation")).writeInvitation("The Lower Hall, St Bartholomew’s, 1200 Chemin de la Côte-Sainte-Catherine", "Park behind the church.\n欢迎光临！ أهلاً وسهلاً", "")
	host.open(e.page("potluck")).askFor("7 mains, 4 desserts")
	for i, dish := range []string{"Slow-cooked Donaudampfschifffahrtsgesellschaftskapitän’s goulash with dumplings", "麻婆豆腐", "مقلوبة بالدجاج", "पनीर टिक्का", "Μουσακάς", "Борщ"} {
		host.choose("Who is bringing it?", worldNames[i])
		host.tapIn(".ticks", "")
		if i%2 == 0 {
			host.fill("Anything else", "Made in a kitchen that has nuts")
		}
		host.bring("Mains", dish)
		host.see(dish + " from")
	}
	host.open(e.page("money")).setMoney()
	host.open(e.page("people")).markPaid(worldNames...)
	host.wantPrinted(e, "invitation", 1)
	host.wantPrinted(e, "potluck", 1)
	host.wantPrinted(e, "labels", 1)

	e.nextRound()
	e.final(1, 1, 21, 3)
	e.final(1, 2, 9, 3)
	e.act(fields{"type": "end"})
	host.open(e.page("host")).tap("Draw for")
	host.seeNo("Draw for")
	host.wantPrinted(e, "payout", 1)
}

// wantPrinted checks that a sheet takes so many pages of either paper, with nothing cut off.
func (p *phone) wantPrinted(e *event, sheet string, pages int) {
	p.t.Helper()
	p.wantPrintedUnder(e.page("print/"), sheet, pages)
}

func (p *phone) wantPrintedUnder(path, sheet string, pages int) {
	p.t.Helper()
	defer p.prefer("light")
	defer p.resize(p.screen)
	p.resize(screen{703, 945}) // A4 inside its margins, which is narrower than Letter
	command(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	p.open(path + sheet)
	sheet, _, _ = strings.Cut(sheet, "?")
	if cut := evaluate[[]string](p, cutOff); len(cut) > 0 {
		p.t.Errorf("%s cuts off %q", sheet, cut)
	}
	for paper, inches := range map[string][2]float64{"letter": {8.5, 11}, "a4": {8.27, 11.69}} {
		pdf := command(p, page.PrintToPDF, page.PrintToPDFParams{PaperWidth: inches[0], PaperHeight: inches[1]}).Data
		p.save(fmt.Sprintf("%s-%s.pdf", sheet, paper), func() []byte { return pdf })
		if got := len(pdfPage.FindAll(pdf, -1)); got != pages {
			p.t.Errorf("%s takes %d pages of %s, want %d", sheet, got, paper, pages)
		}
	}
}

func TestTableCardsFitAPhone(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	for _, sheet := range []string{"tables", "host"} {
		host.open(e.page("print/" + sheet))
		for _, size := range []screen{narrowest, common, {700, 900}, laptop} {
			host.resize(size)
			host.screenshot(fmt.Sprint(sheet, size.width))
			if evaluate[bool](host, `[...document.querySelectorAll(".sheets, .table-card")].some((e) => e.scrollWidth > e.clientWidth)`) {
				t.Errorf("%s is cut off at %d px", sheet, size.width)
			}
		}
	}
}
