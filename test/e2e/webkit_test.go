package e2e

import (
	"slices"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

func TestARoundOnAPadInWebKit(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.tallied(crowd(4), fields{"games": 1, "rounds": 2})
	pad, tv := s.webkit(handheld).open(e.hostLink()).open(e.page("pad/1")), s.webkit(smallTV).open(e.watchLink()).open(e.page("screen"))
	e.nextRound()
	pad.see("The highest starts")
	tv.see("Find your table")
	tv.screenshot("screen-seats")

	pad.tapIn(sideOf(1), "+2")
	pad.tapIn(sideOf(1), "+1")
	pad.tapIn(sideOf(1), "+2")
	e.wantPoints(1, 0, 5)
	pad.tapIn(".pad-bar", "Undo")
	e.wantPoints(1, 0, 3)
	pad.tapIn(sideOf(0), "Bun")
	pad.screenshot("pad-who")
	pad.tapIn(sideOf(0)+" .pop", "Ann")
	e.wantPoints(1, 21, 3)
	tv.see("Ann and Cy 21")
	pad.screenshot("pad")
	tv.screenshot("screen-race")
	pad.tapIn("main", "Ring the bell")
	pad.see("Stop rolling")
	pad.tapIn(".pad-bar", "Final")
	pad.tapIn(".pad-bar", "Yes,")
	pad.see("Won")
	pad.waitTo("have the round saved", func() bool { return e.replay().Rounds[0].Done() })
	pad.screenshot("pad-final")

	round := e.replay().Rounds[0]
	sheet, ann := round.Sheet(round.Table(1)), e.made.Players[0].ID
	if sheet.Points != [2]int{21, 3} || !slices.Equal(sheet.Buncos, []record.ID{ann}) || round.Table(1).Winner != 0 {
		t.Errorf("the record has %+v, want a win by 21 to 3 with Ann’s Bunco", sheet)
	}
	pad.wantScriptsRan()
	tv.wantScriptsRan()
}

func TestARoundOnlineInWebKit(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(unhurried(crowd(4)...))
	ann := e.made.Players[0].ID
	phone := s.webkit(handheld).open(e.playerLink(0))
	phone.see("You’re in, Ann")
	e.nextRound()

	annsRolls := func() int {
		return len(slices.DeleteFunc(e.rolls(), func(r record.Roll) bool { return r.Player != ann }))
	}
	// roll has the host roll for the others until the dice come to Ann, unless the round ends first.
	roll := func() {
		t.Helper()
		for table := e.state().Tables[0]; !table.Done; table = e.state().Tables[0] {
			if *table.Turn == ann {
				before := annsRolls()
				phone.waitTo("catch up", func() (shown bool) {
					return phone.evaluate(&shown, `document.querySelector("form [name=version]")?.value == arguments[0]`, table.Version) == nil && shown
				})
				phone.tapIn(".roll-bar", "")
				phone.waitTo("have the roll saved", func() bool { return annsRolls() > before })
				return
			}
			e.act(fields{"type": "roll", "table": 1})
		}
	}
	const taps = 3
	for range taps {
		roll()
	}
	if n := annsRolls(); n != taps {
		t.Errorf("%d taps made %d rolls", taps, n)
	}
	phone.see("Latest rolls")
	phone.screenshot("playing")
	e.act(fields{"type": "bell"})
	for e.state().Phase != game.Finished {
		roll() // the teams are level
	}

	results := e.replay().Results()
	mine := results.Players[slices.IndexFunc(results.Players, func(p game.Standing) bool { return p.ID == ann })]
	if !results.Finished || mine.Wins+mine.Losses != 1 {
		t.Errorf("the record is not of one whole round: %+v", results)
	}
	phone.see("You finished with")
	phone.see(rules.Count(mine.Points, "point"))
	phone.screenshot("finale")
	phone.wantScriptsRan()
}
