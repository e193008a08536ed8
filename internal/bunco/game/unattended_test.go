package game_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/game"
)

const (
	endless = `"round_ends": "timer", "round_time": "8760h", `
	day     = 24 * time.Hour
)

func (g *event) wantUnattended(want bool) {
	g.t.Helper()
	g.want("paused for want of people", g.Unattended(), want)
}

// rollOnce has a person at table 1 roll, as soon as one may.
func (g *event) rollOnce() game.Outcome {
	g.t.Helper()
	g.env.Now = g.env.Now.Add(g.Rules.RollGap.Std())
	return g.do(as(g.table(1).Holder()), press)
}

func TestAGameThatPlaysItselfIsPaused(t *testing.T) {
	for name, c := range map[string]struct {
		settings, seating string
		after, by         time.Duration
	}{
		"by the house":   {endless + `"turn_time": "20s"`, twoTables, time.Hour, 3 * time.Hour},
		"by computers":   {endless + `"turn_time": "1s"`, "ann bot1 bot2 bot3", 59 * time.Minute, 61 * time.Minute},
		"by ghosts":      {endless + `"turn_time": "1s"`, "ann ghost1 ghost2 ghost3", 59 * time.Minute, 61 * time.Minute},
		"round by round": {`"rounds": 24, "partners": "chosen"`, oneTable, time.Hour, 3 * time.Hour},
		"in great haste": {endless + `"turn_time": "1ms", "roll_gap": "0s"`, oneTable, 10 * time.Second, 2 * time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			g := online(t, c.settings, c.seating)
			g.after(c.after)
			g.wantUnattended(false)
			g.after(c.by - c.after)
			g.wantUnattended(true)
			g.wantNoDeadline()
			g.want("the record has stayed short", g.Length < 101_000, true)
		})
	}
}

func TestOneStepResumesAnUnattendedGameForAsLongAgain(t *testing.T) {
	for name, step := range map[string]func(*event){
		"the host's": func(g *event) { g.do(host, game.Resume{}) },
		"a roll":     func(g *event) { g.wantEntries(g.rollOnce().Entries, "roll resume") },
	} {
		t.Run(name, func(t *testing.T) {
			g := online(t, endless+`"turn_time": "20s"`, oneTable)
			g.after(7 * day)
			step(g)
			g.after(time.Hour)
			g.want("paused", g.Paused(), false)
			g.after(2 * time.Hour)
			g.wantUnattended(true)
		})
	}
}

func TestARollDoesNotEndTheHostsOwnPause(t *testing.T) {
	g := online(t, "", oneTable)
	g.do(host, game.Pause{})
	g.wantEntries(g.rollOnce().Entries, "roll")
	g.wantUnattended(false)
}

func TestOnePersonWhoRollsNowAndThenKeepsAHallGoing(t *testing.T) {
	g := online(t, endless+`"turn_time": "20s"`, threeTables)
	for range 24 {
		g.after(time.Hour)
		g.want("paused", g.Paused(), false)
		g.rollOnce()
	}
}

func TestAGameOverDaysIsNotPausedByAQuietMonthOrAnOutage(t *testing.T) {
	g := online(t, endless+`"turn_time": "24h"`, twoTables)
	g.after(31 * day)
	g.env.Now = g.env.Now.Add(200 * day)
	g.want("the deadlines were acted on", len(g.tick().Entries) > 0, true)
	g.want("paused", g.Paused(), false)
}

func TestTheHostWhoStartsTheNextGameHasActed(t *testing.T) {
	g := online(t, `"games": 2, "rounds": 1, "round_ends": "timer", "round_time": "90m"`, oneTable)
	g.after(day)
	g.do(host, game.NextRound{})
	g.after(day)
	g.wantPhase(game.Finished)
}

func TestOnANearlyFullDiskAGameThatPlaysItselfIsPausedSooner(t *testing.T) {
	g := online(t, endless+`"turn_time": "1ms", "roll_gap": "0s"`, oneTable)
	g.env.DiskLow = true
	g.after(time.Second)
	g.wantUnattended(true)
	g.want("the record has stayed short", g.Length < 200, true)
}

func TestManyTablesOfGhostsRollInPartsAndAllFinish(t *testing.T) {
	var seating strings.Builder
	seating.WriteString(oneTable)
	for i := range 4 * 100 {
		fmt.Fprint(&seating, " ghost", i)
	}
	g := online(t, `"round_ends": "each-table", "goal": 100`, seating.String())
	for part := 1; len(g.tick().Entries) > 0; part++ {
		g.want("no part is much over 10,000 entries", g.Length < part*10_200+500, true)
	}
	g.want("there were several parts", g.Length > 20_000, true)
	for _, table := range g.Current().Tables[1:] {
		g.want("a table of ghosts is done", table.Done(), true)
	}
}
