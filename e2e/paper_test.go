package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"

	"bunco/internal/game"
)

var sheets = []string{"tables", "scorecards?names", "tallies", "rules", "seating", "host", "results"}

var pdfPage = regexp.MustCompile(`/Type /Page\b`)

// Finds what is wider than its place, or taller than the half sheet that it is cut to.
const cutOff = `[...document.querySelectorAll(".sheets > section, .sheets :is(th, td, p, h2)")]
	.filter((e) => e.scrollWidth > e.clientWidth + 1 || e.matches(".half") && e.scrollHeight > e.clientHeight + 1)
	.map((e) => e.innerText.slice(0, 60))`

func TestEverySheetPrintsWhole(t *testing.T) {
	people := slices.Concat(guestList(7), []string{
		"Maria-Magdalena Wolfeschlegelsteinhausen-Bergerdorff de la Santísima Trinidad",
		"李小龍", "فاطمة الزهراء", "देवी शर्मा", "Αικατερίνη Παπαδοπούλου", "Людмила 🎲",
	})
	// In the order of sheets, for 13 people at 4 tables.
	for preset, pages := range map[string][]int{
		"hall":    {2, 7, 4, 1, 1, 1, 1},
		"classic": {2, 13, 4, 1, 1, 1, 1},
		"forum":   {2, 7, 4, 1, 1, 1, 2},
	} {
		t.Run(preset, func(t *testing.T) {
			s := newSite(t)
			e := s.create(fields{
				"title": "St Bartholomew’s Parish Hall Roof Fund: the Twenty-Fifth Annual Bunco Night", "preset": preset, "dice": "tallied", "players": people,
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
			host.resize(screen{703, 945}) // A4 inside its margins, which is narrower than Letter
			command(host, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
			for i, sheet := range sheets {
				host.open(e.page("print/" + sheet))
				sheet, _, _ = strings.Cut(sheet, "?")
				if cut := evaluate[[]string](host, cutOff); len(cut) > 0 {
					t.Errorf("%s cuts off %q", sheet, cut)
				}
				for paper, inches := range map[string][2]float64{"letter": {8.5, 11}, "a4": {8.27, 11.69}} {
					pdf := command(host, page.PrintToPDF, page.PrintToPDFParams{PaperWidth: inches[0], PaperHeight: inches[1]}).Data
					host.save(fmt.Sprintf("%s-%s.pdf", sheet, paper), func() []byte { return pdf })
					if got := len(pdfPage.FindAll(pdf, -1)); got != pages[i] {
						t.Errorf("%s takes %d pages of %s, want %d", sheet, got, paper, pages[i])
					}
				}
			}
		})
	}
}
