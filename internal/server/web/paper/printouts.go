package paper

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/refusal"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A printout is one of the things that a host can print.
type printout struct {
	listing
	offered func(*ui.Context) bool
	build   func(*ui.Context) templ.Component
}

type listing struct{ key, name, note string }

var printouts = slices.Concat(ownPrintouts, seatingPrintouts, moneyPrintouts)

var ownPrintouts = []printout{
	{listing{"invitation", "Invitation", "To post, or to pin up."}, hasInvitation, invitation},
	{listing{"potluck", "Potluck list", "Who brings what, and the gaps."}, shared.HasPotluck, potluckList},
	{listing{"labels", "Dish labels", "One for each dish, with its dietary notes."}, shared.HasPotluck, dishLabels},
	{listing{"tables", "Table cards", "One for each table: its number, and where winners and losers go."}, inHall, tableCards},
	{listing{"scorecards", "Scorecards", "One for each player."}, inHall, scorecards},
	{listing{"tallies", "Table tallies", "One for each table that keeps its score on paper."}, inHall, tallies},
	{listing{"rules", "Rule sheet", "How we play, on one page."}, always, ruleSheet},
	{listing{"host", "Your way back in", "A code that makes any phone the host’s. Keep it in your pocket."}, always, recovery},
	{listing{"results", "Results", "The prizes and everyone’s scores."}, seated, results},
}

func always(*ui.Context) bool          { return true }
func hasInvitation(c *ui.Context) bool { return c.Invitation.Made() }
func inHall(c *ui.Context) bool        { return !c.Dice.ByRoll() }
func seated(c *ui.Context) bool        { return c.Game.Seating() != nil }
func finished(c *ui.Context) bool      { return c.Finished }

// Printouts names everything that can be printed.
func Printouts() []string {
	return append(ui.Map(printouts, func(p printout) string { return p.key }), wholeNight.key)
}

// listPage lists what there is to print and to download.
func listPage(c *ui.Context) ui.Page {
	var offered []listing
	if inHall(c) && !c.Finished {
		offered = append(offered, wholeNight)
	}
	for _, p := range printouts {
		if p.offered(c) {
			offered = append(offered, p.listing)
		}
	}
	return ui.Page{Title: "Print and download", Tab: ui.HostTab, Body: list(c.Basics, offered)}
}

func printoutPage(c *ui.Context) (ui.Page, error) {
	if c.Request.PathValue("sheet") == wholeNight.key && inHall(c) {
		return nightPage(c), c.MustHost()
	}
	i := slices.IndexFunc(printouts, func(p printout) bool { return p.key == c.Request.PathValue("sheet") && p.offered(c) })
	if i < 0 {
		return ui.Page{}, refusal.NotFound.Say("There is nothing of that kind to print yet.")
	}
	if err := c.MustHost(); err != nil {
		return ui.Page{}, err
	}
	p := printouts[i]
	return ui.Page{Title: p.name, Tab: ui.HostTab, Frame: ui.Paper, Body: preview(c.Basics, p.listing, tablesToPrint(c), p.build(c))}, nil
}
