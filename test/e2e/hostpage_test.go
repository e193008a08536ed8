package e2e

import (
	"testing"

	"bunco/internal/server/web/ui"
)

// wantOneNextStep holds the Host page to one large button, one line on how things stand, and ten controls outside its rows of people.
func (p *phone) wantOneNextStep(moment, large string) {
	p.t.Helper()
	p.seeIn("main .button.big", large)
	controls := p.texts("main :is(a, button, summary, input, select, textarea):not(.people *)")
	if len(controls) > 10 {
		p.t.Errorf("%s: the page has %d controls: %q", moment, len(controls), controls)
	}
	if line := p.texts("#standing"); len(line) != 1 || line[0] == "" {
		p.t.Errorf("%s: the line on how things stand is %q", moment, line)
	}
	p.screenshot(moment)
}

func TestTheHostPage(t *testing.T) {
	t.Parallel()
	money := fields{"type": "set-pot", "buy_in": 5, "door": fields{"name": "A candle"}}
	dated := fields{"type": "set-invitation", "title": "Bunco night", "day": "2099-03-07", "time": "19:00", "zone": "America/Toronto", "where": "The hall"}
	begin := func(t *testing.T, preset, dice string, rules fields) (*event, *phone) {
		t.Helper()
		t.Parallel()
		s := newSite(t)
		e := s.create(fields{"title": "Bunco night", "preset": preset, "dice": dice, "rules": rules})
		return e, s.phone("the host").open(e.hostLink())
	}
	list := func(e *event, people int) {
		e.act(fields{"type": "import", "people": ui.Map(guestList(people), func(name string) fields { return fields{"name": name} })})
	}

	t.Run("on paper", func(t *testing.T) {
		e, host := begin(t, "classic", "cards", fields{"games": 1, "rounds": 2})
		host.wantOneNextStep("nobody", "Add the players’ names")
		e.act(dated)
		e.act(money)
		e.act(fields{"type": "set-wanted", "wanted": []fields{{"name": "desserts", "count": 2}}})
		host.wantOneNextStep("invite", "Copy the invitation")
		host.inspect("invite")
		host.tap("Copy the invitation")
		list(e, 12)
		host.see("12 coming")
		host.wantOneNextStep("replies", "Next: get ready")
		host.inspect("replies")
		host.tap("Next: get ready")
		host.wantOneNextStep("ready", "Print everything for the night")
		host.tap("No need to print")
		host.wantOneNextStep("door", "Start playing")
		host.inspect("door")
		host.tap("Paid: Bea Li")
		host.see("✓ Paid")
		host.tap("Didn’t come")
		host.see("11 playing")
		host.tap("Start playing")
		host.wantOneNextStep("playing", "Type the scores")
		host.inspect("playing")
		host.repair("Go back to before the start")
		host.tap("Yes, go back")
		host.tap("Is here")
		host.see("12 playing")
		host.tap("Start playing")
		host.seeNo("Start playing")
		e.act(fields{"type": "bell"})
		host.wantOneNextStep("bell", "Start round 2")
		e.nextRound()
		host.wantOneNextStep("called", "Ring the bell")
		e.act(fields{"type": "bell"})
		host.wantOneNextStep("cards due", "Type the scores")
		for i, p := range e.replay().Standings()[1:] {
			e.act(fields{"type": "card", "player": p.ID, "game": 1, "wins": i / 8 * 2, "losses": 2 - i/8*2, "buncos": i / 9})
		}
		e.act(fields{"type": "end"})
		host.wantOneNextStep("prizes", "Give out the prizes")
		host.tap("I’ve read them out myself")
		host.wantOneNextStep("afterwards", "Copy the results")
		host.tap("Everything else")
		host.inspect("afterwards")
	})

	t.Run("in a hall of 120", func(t *testing.T) {
		e, host := begin(t, "hall", "tallied", fields{"round_time": "50m"})
		host.resize(laptop)
		host.wantOneNextStep("nobody", "Print everything for the night")
		e.act(dated)
		list(e, 118)
		host.see("118 coming")
		host.wantOneNextStep("replies", "Next: get ready")
		host.tap("Next: get ready")
		host.wantOneNextStep("ready", "Print everything for the night")
		host.tap("No need to print")
		host.wantOneNextStep("door", "Start playing")
		e.nextRound()
		host.wantOneNextStep("playing", "Ring the bell")
		e.act(fields{"type": "add-player", "name": "Late Lil"})
		e.act(fields{"type": "add-player", "name": "Later Liv"})
		host.see("2 people waiting")
		host.wantOneNextStep("latecomers", "Ring the bell")
		e.act(fields{"type": "bell"})
		host.wantOneNextStep("bell", "Type scores from paper")
		for table := range 30 {
			e.final(1, table+1, 21, 3)
		}
		host.wantOneNextStep("between", "Start round 2")
	})

	t.Run("online", func(t *testing.T) {
		e, host := begin(t, "classic", "rolled", fields{"turn_time": "0s"})
		host.wantOneNextStep("nobody", "Copy the link")
		for _, name := range crowd(7) {
			e.act(fields{"type": "add-player", "name": name})
		}
		host.wantOneNextStep("gathered", "Start playing")
		e.nextRound()
		host.wantOneNextStep("playing", "Watch on the big screen")
		e.act(fields{"type": "pause"})
		host.wantOneNextStep("paused", "Start the clocks again")
		e.act(fields{"type": "end"})
		host.wantOneNextStep("afterwards", "Host it again")
		host.tap("Everything else")
		for _, useless := range []string{"Potluck", "Raffle", "at the door"} {
			host.seeNo(useless)
		}
	})

	t.Run("on a forum", func(t *testing.T) {
		e, host := begin(t, "forum", "typed", fields{})
		host.wantOneNextStep("nobody", "Add the players’ names")
		list(e, 12)
		host.wantOneNextStep("gathered", "Start playing")
		e.nextRound()
		host.wantOneNextStep("picking", "Call for the picks")
		e.nextRound()
		host.wantOneNextStep("playing", "Paste rolls, copy replies")
	})
}
