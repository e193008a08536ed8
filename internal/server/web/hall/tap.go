package hall

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/tagged"
)

// What a tap does is written here for pages without scripts, and again in
// static/js/sheet.js for taps that are not sent yet. The tests of both run the
// cases in testdata/taps.json.

// A tap is what one of the pad's buttons does to the sheet.
type tap struct {
	Team   record.Team  `json:"team"`
	Points int          `json:"points,omitzero"`
	Mark   rules.Mark   `json:"mark,omitzero"`
	Who    record.ID    `json:"who,omitzero"`
	Final  bool         `json:"final,omitzero"`
	Winner *record.Team `json:"winner,omitzero"`
	Undo   bool         `json:"undo,omitzero"`
}

// after returns the sheet that a tap makes. Undo goes back through earlier.
func (t tap) after(sheet record.Sheet, earlier []record.Sheet, ceiling int) record.Sheet {
	switch {
	case t.Undo && len(earlier) > 0:
		return earlier[len(earlier)-1]
	case t.Undo:
		sheet.Final, sheet.Winner = false, nil
	case t.Final:
		sheet.Final, sheet.Winner = true, t.Winner
	case t.Mark == rules.Wipeout:
		sheet.Points[t.Team] = 0
	default:
		sheet.Points[t.Team] = min(sheet.Points[t.Team]+t.Points, ceiling)
	}
	if t.Who != "" {
		marks := sheet.Marks(t.Mark)
		*marks = append(slices.Clip(*marks), t.Who)
	}
	return sheet
}

// conditions decide which of the pad's parts are shown.
func conditions(sheet record.Sheet, earlier []record.Sheet, goal int) map[string]bool {
	a, b := sheet.Points[0], sheet.Points[1]
	wonTie := func(team record.Team) bool { return a == b && sheet.Winner != nil && *sheet.Winner == team }
	return map[string]bool{
		"final":  sheet.Final,
		"blank":  a+b == 0 && len(earlier) == 0,
		"goal":   max(a, b) >= goal,
		"level":  a == b,
		"ahead0": a > b,
		"ahead1": b > a,
		"won0":   sheet.Final && (a > b || wonTie(0)),
		"won1":   sheet.Final && (b > a || wonTie(1)),
		"undo":   sheet.Final || len(earlier) > 0,
	}
}

// marksLine says who has rolled what: "Bunco: Ann, Ann · triple: Bea".
func marksLine(sheet record.Sheet, people map[record.ID]string, marks map[rules.Mark]string) string {
	var parts []string
	for _, m := range rules.Marks() {
		if who := ui.Map(*sheet.Marks(m), func(id record.ID) string { return people[id] }); len(who) > 0 {
			parts = append(parts, marks[m]+": "+strings.Join(who, ", "))
		}
	}
	return strings.Join(parts, " · ")
}

// sendTap takes a table's whole sheet from its pad.
func sendTap(r *handle.Request, f handle.Form) (string, error) {
	var sheet record.Sheet
	if err := json.Unmarshal([]byte(f.Get("sheet")), &sheet); err != nil {
		return "", tagged.Explain(err, "sheet")
	}
	_, err := r.Do(f, game.Sheet{Sheet: sheet, Ring: true, Seen: f.Seen()})
	return "", err
}
