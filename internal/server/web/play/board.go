package play

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A boardView is the scores, and the table with its seats and dice. The viewer's team and seat come first.
type boardView struct {
	round, bell int
	alert       string
	teams       [2]teamView
	seats       [4]seatView

	// The middle of the table shows the last throw, or else the die-off, or else how to begin.
	throw      *throwView
	turnSoFar  string
	cheered    int
	starter    string
	partner    string
	howToBegin string
}

type teamView struct {
	team   record.Team
	label  string
	points int
}

type seatView struct {
	ui.Person
	class, note string
	starts      bool
	dieOff      []dice.Face
}

type throwView struct {
	game.Throw
	target    dice.Face
	by, worth string
}

func newThrowView(c *ui.Context, t game.Throw, target dice.Face, me record.ID) throwView {
	return throwView{t, target, rolledBy(c, t, me), shared.Worth(c, t, target)}
}

func (t throwView) class() string {
	if t.Mark != rules.NoMark {
		return "worth grand"
	}
	return "worth"
}

func board(tc tableContext) templ.Component {
	t := tc.table
	v := &boardView{round: tc.round.Number, bell: tc.round.Bell, alert: tc.alert(), teams: teamViews(tc)}
	last, thrown := tc.lastThrow()
	for i := range v.seats {
		seat := (tc.mySeat() + i) % 4
		id := t.Lineup()[seat]
		v.seats[i] = seatView{Person: tc.Person(id), class: "seat " + shared.SideClass(record.TeamOf(i)), note: seatNote(tc, id), starts: seat == 0}
		if tc.rolling() && t.TurnKnown() && seat == t.Turn {
			v.seats[i].class += " holder"
		}
		if !thrown {
			v.seats[i].dieOff = dieOffFaces(tc, seat)
		}
	}
	switch {
	case thrown:
		v.throw, v.turnSoFar, v.cheered = new(newThrowView(tc.Context, last, tc.round.Target, tc.me)), turnSoFar(tc), cheered(tc)
	case len(t.DieOff) > 0:
		v.starter = tc.starter()
	case !t.Done():
		v.howToBegin = howToBegin(tc)
		if tc.me != "" {
			v.partner = tc.Name(t.Lineup().PartnerOf(tc.me))
		}
	}
	return v.html()
}

func howToBegin(tc tableContext) string {
	switch t := tc.table; {
	case shared.Leading(t) != 0:
		return ""
	case t.OrderBy == game.ByFirstRoll:
		return "Whoever rolls first starts."
	case t.OrderBy == game.ByHost:
		return tc.Name(t.Seats[0]) + " starts."
	}
	return "Everyone rolls one die. The highest starts."
}

func teamViews(tc tableContext) (views [2]teamView) {
	for i, team := range tc.teams() {
		views[i] = teamView{team, tc.teamLabel(team), tc.table.Points[team]}
	}
	return views
}

func seatNote(tc tableContext, id record.ID) string {
	switch {
	case tc.table.Done() && id != tc.me:
		return "" // partners are about to change
	case tc.Game.Player(id).AwayAt(tc.Now):
		return "away"
	case id == tc.me && tc.Label(id) != shared.You:
		return "you"
	case tc.me != "" && id == tc.table.Lineup().PartnerOf(tc.me):
		return "your partner"
	}
	return ""
}

// cheered returns the Bunco to celebrate, by its place in the record: the last
// throw, or any in a turn that was played with one press. It is 0 for none.
func cheered(tc tableContext) int {
	if last, _ := tc.lastThrow(); tc.Game.RollsWholeTurns() || last.Mark == rules.Bunco {
		return tc.table.Run.Bunco
	}
	return 0
}

// turnSoFar adds up a turn of several throws, when nobody may have seen them one by one.
func turnSoFar(tc tableContext) string {
	if last, _ := tc.lastThrow(); tc.table.Run.Throws < 2 || !tc.Game.RollsWholeTurns() || last.Mark == rules.Wipeout {
		return ""
	}
	return rules.Count(tc.table.Run.Points, "point") + " this turn"
}

// dieOffFaces returns what one seat threw to see who starts.
func dieOffFaces(tc tableContext, seat int) []dice.Face {
	var faces []dice.Face
	for _, throw := range tc.table.DieOff {
		if throw[seat] != 0 {
			faces = append(faces, throw[seat])
		}
	}
	return faces
}

func tiebreaks(tc tableContext) templ.Component {
	return tiebreakDice(teamViews(tc), slices.Clone(tc.table.Tiebreaks))
}

// A historyView is a table's latest rolls, the newest first.
type historyView struct {
	throws     []throwView
	starter    string // if the list goes back to the die-off
	threadPath string
}

// history is what has happened at a table: its thread by post, and otherwise its latest rolls.
func history(tc tableContext) templ.Component {
	t := tc.table
	if tc.ByPost && tc.Threads.Kept() {
		return templ.Join(undoButton(tc), latestAt(tc.Context, t.Number, tc.me))
	}
	if t.Rolls == 0 {
		return undoButton(tc)
	}
	v := &historyView{throws: ui.Map(t.Recent, func(throw game.Throw) throwView { return newThrowView(tc.Context, throw, tc.round.Target, tc.me) })}
	slices.Reverse(v.throws)
	if t.Rolls == len(t.Recent) && len(t.DieOff) > 0 {
		v.starter = tc.starter()
	}
	if tc.Threads.Kept() && !shared.Practice(tc.Context) {
		v.threadPath = tc.Path("threads", ui.Number(t.Number))
	}
	return templ.Join(undoButton(tc), v.html())
}
