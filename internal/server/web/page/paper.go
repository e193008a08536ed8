package page

import (
	"cmp"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

// A printout is one of the things that a host can print.
type printout struct {
	key, name, note string
	offered         func(Scene) bool
	draw            func(Scene) templ.Component
}

func printouts() []printout {
	always := func(Scene) bool { return true }
	inHall := func(s Scene) bool { return !s.Game.Dice.ByRoll() }
	seated := func(s Scene) bool { return s.Game.Seating() != nil }
	return []printout{
		{"invitation", "Invitation", "To post, or to pin up.", func(s Scene) bool { return s.Invitation.Made() }, Scene.paperInvitation},
		{"potluck", "Potluck list", "Who brings what, and the gaps.", Scene.hasPotluck, Scene.paperPotluck},
		{"labels", "Dish labels", "One for each dish, with its dietary notes.", Scene.hasPotluck, Scene.paperLabels},
		{"tables", "Table cards", "One for each table: its number, and where winners and losers go.", inHall, Scene.tableCards},
		{"scorecards", "Scorecards", "One for each player.", inHall, Scene.paperScorecards},
		{"tallies", "Table tallies", "One for each table that keeps its score on paper.", inHall, Scene.paperTallies},
		{"rules", "Rule sheet", "How we play, on one page.", always, Scene.paperRules},
		{"seating", "First seating", "Who starts where, for the door.", seated, Scene.paperSeating},
		{"host", "Your way back in", "A code that makes any phone the host’s. Keep it in your pocket.", always, Scene.paperRecovery},
		{"results", "Results", "The prizes and everyone’s scores.", seated, Scene.paperResults},
		{"payout", "Payout sheet", "Who gets how much.", func(s Scene) bool { return s.Game.Finished() }, Scene.paperPayout},
	}
}

// Printouts names everything that Paper can draw.
func Printouts() []string {
	var keys []string
	for _, p := range printouts() {
		keys = append(keys, p.key)
	}
	return keys
}

// Printing lists what there is to print and to download.
func Printing(s Scene) (Page, error) {
	return Page{Title: "Print and download", Tab: hostTab, Body: s.printing()}, s.mustHost()
}

// Paper is one printout. The browser makes the PDF, as it has fonts for every name.
func Paper(s Scene) (Page, error) {
	for _, p := range printouts() {
		if p.key == s.Request.PathValue("sheet") && p.offered(s) {
			return Page{Title: p.name, Tab: hostTab, Frame: paper, Body: s.paper(p)}, s.mustHost()
		}
	}
	return Page{}, refusal.NotFound.Say("There is nothing of that kind to print yet.")
}

// tablesToPrint is the host's number, since cards are printed before anyone has come.
func (s Scene) tablesToPrint() int {
	expected := len(s.Game.Tables())
	if expected == 0 {
		expected = cmp.Or((s.Guests.Count().Playing+3)/4, 3)
	}
	return s.asked("tables", guests.Max/4, expected)
}

// goesTo words a move for a table's card.
func goesTo(from, to int) string {
	if from == to {
		return "stay here"
	}
	return "go to table " + number(to)
}

// scorecardNames returns whose names go on the cards, or a page of blank ones.
func (s Scene) scorecardNames() []record.ID {
	if !s.Request.URL.Query().Has("names") {
		return make([]record.ID, s.cardsToAPage())
	}
	return s.byName(s.ForSeating())
}

func (s Scene) gamesAcross() int {
	if len(s.scorecardColumns()) > 2 || s.rules().Games < 3 {
		return min(s.rules().Games, 2)
	}
	return min(s.rules().Games, 4)
}

// cardsToAPage is 2 if a scorecard has no more lines than fit on half a sheet.
func (s Scene) cardsToAPage() int {
	const halfSheet = 12
	down := (s.rules().Games + s.gamesAcross() - 1) / s.gamesAcross()
	if down*(s.rules().Rounds+2) <= halfSheet {
		return 2
	}
	return 1
}

// scorecardColumns always has points, which are what a round is won by.
func (s Scene) scorecardColumns() []column {
	columns := s.cardColumns()
	if columns[0].feat != rules.MostPoints {
		columns = append(s.columns()[:1], columns...)
	}
	return columns
}

// printedTarget is a round's number, if the rules fix it beforehand.
func (s Scene) printedTarget(roundOfGame int) string {
	if r := s.rules(); r.Target == rules.InOrder {
		return number(r.TargetOrder[roundOfGame%len(r.TargetOrder)])
	}
	return ""
}

func (s Scene) recoveryCode() string {
	return (s.JoinCode + s.token(asHost).RecoveryCode()).Spaced()
}

func (s Scene) firstSeats() []record.Seats {
	if len(s.Game.Rounds) == 0 {
		return s.Game.Tables()
	}
	var tables []record.Seats
	for _, t := range s.Game.Rounds[0].Tables {
		tables = append(tables, t.AtOpening())
	}
	return tables
}
