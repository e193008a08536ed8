package play

import (
	"fmt"
	"strconv"

	"github.com/a-h/templ"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A typedView is the forms that enter or undo a throw of real dice.
type typedView struct {
	*ui.Basics
	at       tableRef
	by       access.Identity
	throw    string // changes with each throw
	question string
	myTurn   bool
	rollers  []ui.Person // whom the roll may be for, while the turn is not known
}

// newTypedView returns nil if nobody on this device may enter the table's dice. They
// are entered as the page's player, or else as the host.
func newTypedView(tc tableContext) *typedView {
	t, by := tc.table, ui.AsHost
	if tc.me != "" && (tc.mayRoll() && t.TurnKnown() || !tc.IsHost) {
		by = access.AsPlayer(tc.me)
	} else if !tc.IsHost {
		return nil
	}
	return &typedView{
		Basics: tc.Basics, at: tc.ref(), by: by, myTurn: tc.mayRoll(), question: typedQuestion(tc), rollers: rollersFor(tc),
		throw: fmt.Sprint(tc.round.Number, "-", t.Holder(), "-", t.Rolls, "-", len(t.Tiebreaks)),
	}
}

// rollersFor lists whom this device may name as the roller. It is empty if there is no choice.
func rollersFor(tc tableContext) []ui.Person {
	switch t := tc.table; {
	case t.TurnKnown():
	case tc.IsHost:
		return tc.People(t.Rollers()...)
	case t.Seats.Of(tc.me) >= 0 && tc.IsGhost(t.Seats.PartnerOf(tc.me)):
		return tc.People(tc.me, t.Seats.PartnerOf(tc.me))
	}
	return nil
}

// typedControl takes the place of the Roll button when the dice are real.
func typedControl(tc tableContext) templ.Component {
	switch v := newTypedView(tc); {
	case v != nil && tc.Game.NeedsHighDie(tc.table):
		teams := teamViews(tc)
		for i, t := range teams {
			teams[i].label = tc.Game.TeamName(tc.table.Seats, t.team)
		}
		return v.tiebreakForm(teams)
	case v != nil && (v.by == ui.AsHost || v.myTurn):
		return v.rollForm()
	}
	return waitingFor(tc.Game.WaitingFor(tc.table))
}

func undoButton(tc tableContext) templ.Component {
	if tc.Dice == rules.Typed && tc.Game.Current() != nil && tc.table.Rolls+len(tc.table.Tiebreaks) > 0 {
		if v := newTypedView(tc); v != nil {
			return v.undoForm()
		}
	}
	return templ.NopComponent
}

func typedQuestion(tc tableContext) string {
	switch {
	case len(rollersFor(tc)) > 0:
		return "What did the dice show? (such as 4 4 2)"
	case !tc.table.TurnKnown():
		return "You may go next. What did you roll? (such as 4 4 2)"
	case tc.table.Holder() == tc.me:
		return "Your turn! What did you roll? (such as 4 4 2)"
	}
	return "What did " + tc.Name(tc.table.Holder()) + " roll? (such as 4 4 2)"
}

// lastRollPage asks, before a typed roll rings the bell, whether the other tables are all entered.
func lastRollPage(c *ui.Context) (ui.Page, error) {
	query := c.Request.URL.Query()
	faces, err := dice.ReadExactly(3, query.Get("dice"))
	if err != nil {
		return ui.Page{}, err
	}
	p := ui.Page{Title: "Ring the bell?", Tab: ui.PlayTab, Body: lastRollGone(c.Basics), Changed: c.Live.AnyChanged()}
	if c.Game.Phase() == game.Playing {
		n, _ := strconv.Atoi(query.Get("table"))
		if t := c.Game.Current().Table(n); t != nil && ui.Number(t.Version) == query.Get("version") {
			p.Body = lastRoll(c.Basics, faces, c.Game.Current().Target, query, shared.TableGrid(c))
		}
	}
	return p, nil
}

// sendTypedRoll enters three faces. The roll that would ring the bell is asked about first.
func sendTypedRoll(r *handle.Request, f handle.Form) (next string, err error) {
	faces, err := dice.ReadExactly(3, f.Get("dice"))
	if err != nil {
		return "", err
	}
	roll := game.Roll{Table: f.Hidden("table"), Player: f.ID("player"), Dice: (*[3]dice.Face)(faces), Seen: f.Seen()}
	if f.Has("sure") {
		_, err = r.Do(f, roll)
		return ui.Path(r.Event.ID), err
	}
	by, err := r.Sender(f)
	if err != nil {
		return "", err
	}
	err = r.Look(func(c *ui.Context) error {
		round := c.Game.Current()
		if round == nil {
			return nil
		}
		if t := round.Table(roll.Table); t != nil && c.Game.MayRoll(t, by.Actor()) && c.Game.WouldRing(round, t, *roll.Dice) {
			f.Del("do")
			next = ui.Path(r.Event.ID, "last-roll") + "?" + f.Encode()
		}
		return nil
	})
	if err == nil && next == "" {
		_, err = r.Do(f, roll)
	}
	return next, err
}

func sendTiebreak(r *handle.Request, f handle.Form) (string, error) {
	tiebreak := record.Tiebreak{Table: f.Hidden("table")}
	for team := range record.Team(2) {
		face, err := dice.ReadExactly(1, f.Get(shared.PointsCell(team)))
		if err != nil {
			return "", err
		}
		tiebreak.Dice[team] = face[0]
	}
	_, err := r.Do(f, game.Tiebreak{Tiebreak: tiebreak, Seen: f.Seen()})
	return "", err
}
