package shared

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/ui"
)

// unseated returns the guests who could take a seat, those waiting first.
func unseated(c *ui.Context) []record.ID {
	return slices.DeleteFunc(c.ForSeating(), func(id record.ID) bool { return c.Game.TableNumberOf(id) != 0 })
}

// WantSeats returns who is waiting and, while the game is paused, who lost their seat by missing turns.
func WantSeats(c *ui.Context) []record.ID {
	return slices.DeleteFunc(unseated(c), func(id record.ID) bool {
		return c.Game.Player(id) != nil && (!c.Game.Paused() || !MissedOut(c, id))
	})
}

// leavers returns who has given up a seat, and has most likely gone home.
func leavers(c *ui.Context) []record.ID {
	waiting := WantSeats(c)
	return slices.DeleteFunc(unseated(c), func(id record.ID) bool { return c.Game.Player(id) == nil || slices.Contains(waiting, id) })
}

func seatedGhosts(c *ui.Context) []record.ID {
	var ghosts []record.ID
	for _, p := range c.Game.Players {
		if p.Ghost && c.Game.TableNumberOf(p.ID) != 0 {
			ghosts = append(ghosts, p.ID)
		}
	}
	return ghosts
}

// tallying reports whether a round's score can be entered after its players have left.
func tallying(c *ui.Context) bool { return c.Game.Dice == rules.Tallied && c.Game.Current() != nil }

// roundOverFor reports whether the rolling has stopped where someone sits.
func roundOverFor(c *ui.Context, id record.ID) bool {
	r := c.Game.Current()
	return r != nil && (r.Bell != 0 && !c.Game.Dice.ByRoll() || r.TableOf(id) != nil && r.TableOf(id).Done())
}

// asksWhoGetsRound reports whether a seat's round could be either the leaver's or the substitute's.
func asksWhoGetsRound(c *ui.Context, seat record.ID) bool {
	return tallying(c) && !roundOverFor(c, seat) && PlayedRound(c, seat)
}

// seatOffer says where someone would take a ghost's seat, if that is known.
func seatOffer(c *ui.Context, id, ghost record.ID) string {
	switch {
	case c.Dice == rules.Cards: // they move themselves, so we do not know where the ghost is
		return "Seat " + c.Name(id) + " in place of a ghost"
	case roundOverFor(c, ghost) || tallying(c) && !PlayedRound(c, ghost):
		return "Seat " + c.Name(id) + " from the next round"
	}
	return "Seat " + c.Name(id) + " at " + c.Game.AtTable(c.Game.TableNumberOf(ghost)) + ", in place of a ghost"
}

// noSeatsLeft reports whether the last round is as good as over, so that a seat would be of no use.
func noSeatsLeft(c *ui.Context) bool {
	return !c.InPlay() || c.LastRound() && c.Game.Current().Bell != 0
}

// noRoundLeftFor reports whether whoever took over someone's seat would never play in it.
func noRoundLeftFor(c *ui.Context, id record.ID) bool { return c.LastRound() && roundOverFor(c, id) }

// successor returns who has the seat that someone gave up in this round, if anyone.
func successor(c *ui.Context, id record.ID) record.ID {
	holder := id
	if r := c.Game.Seating(); r != nil {
		for _, sub := range r.Substitutions {
			if sub.Player == holder {
				holder = sub.With
			}
		}
	}
	if !c.Game.Seated(holder) {
		return ""
	}
	return holder
}

// A replaceView is what every form that hands over a seat needs.
type replaceView struct {
	*ui.Basics
	leaver   ui.Person
	version  int
	tallying bool
	asksWho  bool // gets the round that is being played
}

func newReplaceView(c *ui.Context, leaver record.ID) *replaceView {
	return &replaceView{c.Basics, c.Person(leaver), c.Game.Version(), tallying(c), asksWhoGetsRound(c, leaver)}
}

// ghostSeat is the form that gives someone a ghost's seat.
func ghostSeat(c *ui.Context, id, ghost record.ID) templ.Component {
	var note string
	if tallying(c) && !PlayedRound(c, ghost) {
		if t := c.Game.Seating().TableOf(ghost); t != nil {
			note = "In place of " + c.Name(t.Lineup()[t.Seats.Of(ghost)]) + ", who keeps this round."
		}
	} else if roundOverFor(c, ghost) && !MovedThemselves(c) {
		note = "In place of the ghost that played at " + c.Game.AtTable(c.Game.Seating().TableOf(ghost).Number) + "."
	}
	return newReplaceView(c, ghost).ghostSeat(c.Person(id), seatOffer(c, id, ghost), note)
}

type handOverView struct {
	*replaceView
	waiting, leavers []ui.Person
	keepsRound       bool
	noRoundLeft      bool
	offersBear       bool
}

// SeatCard lets the host hand over someone's seat, or give them one.
func SeatCard(c *ui.Context, id record.ID) templ.Component {
	if c.Game.TableNumberOf(id) != 0 {
		v := &handOverView{
			replaceView: newReplaceView(c, id), noRoundLeft: noRoundLeftFor(c, id),
			keepsRound: tallying(c) && roundOverFor(c, id) && PlayedRound(c, id),
			offersBear: !c.Dice.ByRoll() && c.Rules.Bear != rules.NoMark && c.Game.Seated(id) && c.Game.Bear != id,
		}
		if !v.noRoundLeft {
			v.waiting, v.leavers = c.People(WantSeats(c)...), c.People(leavers(c)...)
		}
		return v.html()
	}
	var forms []templ.Component
	holder := successor(c, id)
	if holder != "" {
		forms = append(forms, newReplaceView(c, holder).takeBack(c.Person(id)))
	}
	for i, ghost := range seatedGhosts(c) {
		if ghost != holder && !noRoundLeftFor(c, ghost) && (i == 0 || c.Dice != rules.Cards) {
			forms = append(forms, ghostSeat(c, id, ghost))
		}
	}
	return giveSeat(c.Name(id), forms)
}

type waitingView struct {
	*ui.Basics
	waiting       int
	forms         []templ.Component
	opensByItself bool
}

// WaitingCard offers the ghosts' seats to the first few who are waiting.
func WaitingCard(c *ui.Context) templ.Component {
	waiting := WantSeats(c)
	if len(waiting) == 0 || noSeatsLeft(c) {
		return templ.NopComponent
	}
	v := &waitingView{Basics: c.Basics, waiting: len(waiting), opensByItself: c.Game.OpensByItself()}
	ghosts := slices.DeleteFunc(seatedGhosts(c), func(id record.ID) bool { return noRoundLeftFor(c, id) })
	for i := range min(len(waiting), len(ghosts), 3) {
		v.forms = append(v.forms, ghostSeat(c, waiting[i], ghosts[i]))
	}
	return v.html()
}

// WaitingNote tells a host who is playing, and so is not looking at the Host page, that someone wants a seat.
func WaitingNote(c *ui.Context) templ.Component {
	if !c.IsHost || noSeatsLeft(c) {
		return templ.NopComponent
	}
	waiting := WantSeats(c)
	if len(waiting) == 0 {
		return templ.NopComponent
	}
	return waitingNote(c.Path("host")+"#waiting", c.Name(waiting[0]), len(waiting))
}
