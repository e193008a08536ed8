package shared

import (
	"fmt"
	"time"

	"github.com/a-h/templ"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/live"
	"bunco/internal/server/web/ui"
)

// TableHeading names a table and its round, and says what to roll for.
func TableHeading(c *ui.Context, r *game.Round, t *game.Table) templ.Component {
	return tableHeading(c.Game.TableName(t.Number), c.RoundName(r.Number), r.Target)
}

// TableChanged follows all that a page about one table shows.
func TableChanged(c *ui.Context, r *game.Round, t *game.Table) live.Changed {
	changed := c.Following(t.Number)
	// A thread says who has the Bear, and where people go next may wait on another table.
	if c.ByPost || t.Done() {
		changed = changed.And(live.Cards)
	}
	if followsHeadTable(c, r, t) {
		return changed.And(live.HeadTable)
	}
	return changed
}

// followsHeadTable reports whether a table is still playing until the head table rings the bell.
func followsHeadTable(c *ui.Context, r *game.Round, t *game.Table) bool {
	return c.Rules.RoundEnds == rules.HeadTable && r.Bell == 0 && t.Number != 1 && !t.Done()
}

type endingView struct {
	*ui.Basics
	headTable  string // its name, if its race is to be shown
	headPoints int
	racing     bool
	byBunco    bool // any table's Bunco will ring the bell
	bellAt     time.Time
}

// Ending says what will end the round at a table.
func Ending(c *ui.Context, r *game.Round, t *game.Table) templ.Component {
	v := &endingView{Basics: c.Basics, racing: c.Rules.Races(t.Number) && t.Stage == game.Open, bellAt: ui.Deadline(c.Game.BellAt())}
	v.byBunco = c.Rules.BuncoRingsBell && r.Bell == 0 && t.Stage == game.Open
	if followsHeadTable(c, r, t) {
		v.headTable, v.headPoints = c.Game.TableName(1), Leading(r.Table(1))
	}
	return v.html()
}

// Leading returns a table's higher score.
func Leading(t *game.Table) int { return max(t.Points[0], t.Points[1]) }

// SideClass gives a team its colour and its shape. A player's own team is drawn as team 0.
func SideClass(team record.Team) string { return [...]string{"ours", "theirs"}[team] }

// Worth says what a roll came to.
func Worth(c *ui.Context, t game.Throw, target dice.Face) string {
	switch {
	case t.Mark == rules.Bunco:
		return fmt.Sprintf("%s! +%d", c.Rules.Called, t.Points)
	case t.Mark == rules.Triple:
		return fmt.Sprintf("Three %ds! +%d", t.Dice[0], t.Points)
	case t.Mark == rules.Wipeout:
		return "Wipe-out! Back to 0"
	case t.Points == 0:
		return fmt.Sprintf("No %ds", target)
	}
	return "+" + rules.Count(t.Points, "point")
}

// PointsCell names the field for one team's number.
func PointsCell(team record.Team) string { return "team" + ui.Number(team) }
