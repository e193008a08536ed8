package game_test

import (
	"testing"
	"time"

	"bunco/internal/bunco/game"
)

func (g *event) putBack(d time.Duration) { g.env.Now = g.env.Now.Add(-d) }

func TestDeadlinesFollowAClockThatIsPutBack(t *testing.T) {
	g := online(t, "", twoTables)
	g.after(5 * time.Second)
	g.do(as("ann"), press)
	g.putBack(time.Hour)
	g.wantEntries(g.tick().Entries, "pause resume")
	g.wantEntries(g.tick().Entries, "")
	g.wantDeadlineIn(turn - 5*time.Second)
	g.want("table 1 may roll at", g.ReadyAt(g.table(1)), g.env.Now.Add(time.Second))
	g.wantSameAsReplay()
}

func TestAClockPutBackInAPauseCostsNoTime(t *testing.T) {
	g := online(t, "", oneTable)
	g.after(5 * time.Second)
	g.do(host, game.Pause{})
	g.putBack(time.Hour)
	g.wantEntries(g.tick().Entries, "")
	g.do(host, game.Resume{})
	g.wantDeadlineIn(turn - 5*time.Second)
}

func TestASmallCorrectionToTheClockIsNotRecorded(t *testing.T) {
	g := online(t, "", oneTable)
	g.putBack(2 * time.Second)
	g.wantEntries(g.tick().Entries, "")
}

func TestAnEventThatIsReopenedFollowsAClockPutBackSinceItFinished(t *testing.T) {
	g := play(t, house(t, `"games": 1, "rounds": 1, "round_time": "3m"`), oneTable)
	g.rolls("444")
	g.putBack(time.Hour)
	g.wantEntries(g.tick().Entries, "")
	g.wantEntries(g.do(host, game.Undo{Undo: undo}).Entries, "undo pause resume")
	g.wantDeadlineIn(3 * time.Minute)
}
