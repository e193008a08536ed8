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

// tableRules are what the rules mean for one table's taps.
type tableRules struct {
	Goal             int `json:"goal,omitzero"` // 0 at a table that does not race
	Ceiling          int `json:"ceiling"`
	CeilingAfterGoal int `json:"ceilingAfterGoal"`
	// A Bunco that goes on nobody's card shows only as a step of so many points. It is 0 if none can be rolled here.
	UnmarkedBunco int `json:"unmarkedBunco,omitzero"`
}

func (r tableRules) reached(sheet record.Sheet) bool { return r.Goal > 0 && sheet.Highest() >= r.Goal }

// firstEnding says whether the goal or a Bunco came first. One roll can be both.
func (r tableRules) firstEnding(sheet record.Sheet, earlier []record.Sheet) (goal, bunco bool) {
	sheets := append(slices.Clip(earlier), sheet)
	for i, to := range sheets {
		from := sheets[max(i-1, 0)]
		step := to.Points[0] + to.Points[1] - from.Points[0] - from.Points[1]
		// A correction may have taken back what an earlier sheet had.
		goal = r.reached(to) && r.reached(sheet)
		bunco = len(to.Buncos) > 0 && len(sheet.Buncos) > 0 || r.UnmarkedBunco > 0 && step == r.UnmarkedBunco
		if goal || bunco {
			break
		}
	}
	return goal, bunco
}

// after returns the sheet that a tap makes. Undo goes back through earlier.
func (t tap) after(sheet record.Sheet, earlier []record.Sheet, r tableRules) record.Sheet {
	ceiling := r.Ceiling
	if r.reached(sheet) {
		ceiling = r.CeilingAfterGoal
	}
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
func conditions(sheet record.Sheet, earlier []record.Sheet, r tableRules) map[string]bool {
	_, bunco := r.firstEnding(sheet, earlier)
	a, b := sheet.Points[0], sheet.Points[1]
	wonTie := func(team record.Team) bool { return a == b && sheet.Winner != nil && *sheet.Winner == team }
	return map[string]bool{
		"final":  sheet.Final,
		"blank":  a+b == 0 && len(earlier) == 0,
		"goal":   r.reached(sheet),
		"bunco":  bunco,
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
