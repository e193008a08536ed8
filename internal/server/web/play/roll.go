package play

import (
	"time"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// A rollView is the Roll button, or whom the table is waiting for.
type rollView struct {
	tableRef
	by                  access.Identity
	holder              ui.Person
	turn                string
	watching            bool
	mayRoll, wholeTurns bool
}

// A tableRef is the moment at a table that a form is about.
type tableRef struct{ round, table, version, turns int }

func (tc tableContext) ref() tableRef {
	return tableRef{tc.round.Number, tc.table.Number, tc.table.Version, tc.table.Turns}
}

func rollBar(tc tableContext) templ.Component {
	if !tc.rolling() {
		return templ.NopComponent
	}
	what, clock := lapse(tc)
	return rollBarFrame(rollControl(tc), what, clock.Deadline, tc.Now)
}

func rollControl(tc tableContext) templ.Component {
	if tc.Dice == rules.Typed {
		return typedControl(tc)
	}
	by := access.AsPlayer(tc.me)
	if tc.me == "" {
		if !tc.IsHost || !tc.Game.MayRoll(tc.table, game.Actor{Host: true}) {
			return waitingFor(tc.turn())
		}
		by = ui.AsHost
	}
	v := &rollView{tc.ref(), by, tc.Person(tc.table.Holder()), tc.turn(), tc.me == "", tc.mayRoll(), tc.oneTapTurns()}
	return v.html()
}

// lapse says what will happen at the turn's deadline, if that is worth saying.
func lapse(tc tableContext) (string, game.TurnClock) {
	c := tc.Game.TurnClock(tc.table)
	holder := tc.table.Holder()
	partner, whom := tc.table.Lineup().PartnerOf(holder), tc.Name(holder)
	if holder == tc.me {
		whom = "you"
	}
	switch {
	case c.Deadline.IsZero() || c.Next == game.ComputerRolls || tc.Game.NeedsHighDie(tc.table):
		return "", c
	case tc.Game.Dice == rules.Typed && c.Deadline.Before(tc.Now):
		return "Time is up.", game.TurnClock{}
	case c.Next == game.HouseRolls && tc.Game.Dice == rules.Rolled:
		return "The dice roll themselves for " + whom, c
	case tc.IsGhost(partner) || tc.Game.Player(partner).AwayAt(c.Deadline) || tc.Game.Dice != rules.Rolled:
		return "Time is up", c
	}
	deputy := tc.Name(partner)
	if partner == tc.me {
		deputy = "You"
	}
	if tc.Game.Player(partner).Computer {
		return deputy + " rolls for " + whom, c
	}
	if tc.Game.ByPost() {
		return deputy + " can roll for " + whom + " when time is up,", c
	}
	return deputy + " can roll for " + whom, c
}

// sendRoll waits out a short gap between rolls, so that a quick tap is kept rather than refused.
func sendRoll(r *handle.Request, f handle.Form) (string, error) {
	const longestWait = 3 * time.Second
	roll := game.Roll{Table: f.Hidden("table"), WholeTurn: f.Has("whole"), Seen: f.Seen()}
	_, err := r.Do(f, roll)
	if refusal.TooSoon.Is(err) && refusal.From(err).RetryAfter <= longestWait {
		time.Sleep(refusal.From(err).RetryAfter)
		_, err = r.Do(f, roll)
	}
	return "", err
}
