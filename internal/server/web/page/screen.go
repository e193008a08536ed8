package page

import (
	"slices"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
)

const (
	// seatsAtOnce fills a TV with names that can be read from the back of a hall.
	seatsAtOnce = 32
	pageEvery   = 8 * time.Second
)

// Screen is the big screen: what the whole room needs to know now.
func Screen(s Scene) (Page, error) {
	p := Page{Title: "Big screen", Frame: bigScreen, Script: "screen.js", Body: s.screen(), Changed: s.AnyChanged(), Awake: !s.Game.ByPost()}
	if len(s.Guests.All) > seatsAtOnce {
		p.Changed.After = s.Now.Truncate(pageEvery).Add(pageEvery).Sub(s.Now)
	}
	return p, nil
}

// showsJoining reports whether this screen may show the join code. A watcher's may not.
func (s Scene) showsJoining() bool {
	return s.isHost() || s.token(access.Identity{Role: access.Screen}) != ""
}

// findingSeats reports whether people are still on their way to their tables.
func (s Scene) findingSeats() bool {
	r := s.Game.Current()
	if s.Game.Phase() != game.Playing {
		return true
	}
	if r.Bell != 0 || len(r.Tables) == 0 {
		return false
	}
	// One quick table must not take the list away from a hall that is still moving.
	begun := 0
	for _, t := range r.Tables {
		if t.Rolls > 0 || leading(t) > 0 || t.Done() {
			begun++
		}
	}
	return 2*begun < len(r.Tables) && leading(r.Tables[0]) < (s.rules().Goal+2)/3
}

// seatPage is the page of names that is due, or those that a search finds.
func (s Scene) seatPage() window[seatLine] {
	var tables []record.Seats
	switch s.Game.Phase() {
	case game.Between:
		tables = s.Game.Assigned()
	case game.Playing:
		tables = seatsOf(s.Game.Seating())
	default:
		tables = s.Game.Tables()
	}
	all := s.seatLines(tables)
	w := windowOf(s, all, seatsAtOnce, func(l seatLine) string { return s.Label(l.id) })
	if w.Search == "" {
		w.Page = int(s.Now.UnixNano()/int64(pageEvery)%int64(w.Pages)) + 1
		w.Items = all[(w.Page-1)*seatsAtOnce : min(w.Page*seatsAtOnce, len(all))]
	}
	return w
}

// partnersKnown reports whether a seat list can say who plays with whom.
func (s Scene) partnersKnown() bool {
	return s.rules().Partners == rules.Assigned || s.Game.Phase() == game.Playing && s.Game.Dice != rules.Cards
}

// frontRunner returns the racing table that is nearest to ringing the bell.
func (s Scene) frontRunner() *game.Table {
	var best *game.Table
	for _, t := range s.Game.Current().Tables {
		if s.Game.Dice != rules.Cards && s.rules().RingsBell(t.Number) && (best == nil || leading(t) > leading(best)) {
			best = t
		}
	}
	return best
}

// A cheer is a Bunco, for the room to see.
type cheer struct {
	game.Marked
	table int
}

// cheers returns this round's latest Buncos, the newest first.
func (s Scene) cheers() []cheer {
	var all []cheer
	if r := s.Game.Current(); r != nil {
		for _, t := range r.Tables {
			for _, m := range t.Marks {
				if m.Mark == rules.Bunco {
					all = append(all, cheer{m, t.Number})
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b cheer) int { return b.Seq - a.Seq })
	return all[:min(len(all), 3)]
}

func (s Scene) topFew(n int) []game.Placed {
	by := s.mainColumn()
	rows := s.Ranking(by.feat)
	return slices.DeleteFunc(slices.Clone(rows[:min(len(rows), n)]), func(p game.Placed) bool { return *p.Of(by.feat) == 0 })
}

// A ceremony gives out the prizes from the last listed to the first, and then the
// door prize once it is drawn. Each takes two steps: what it is for, and who won it.
type ceremony struct {
	prizes     []prizeView
	turns      int // those, and the door prize
	step       int
	incomplete bool // it has not begun, and a card has not been typed
}

func (s Scene) ceremony() ceremony {
	prizes := slices.DeleteFunc(s.prizeViews(), func(p prizeView) bool { return len(p.places) == 0 })
	slices.Reverse(prizes)
	turns := len(prizes)
	if s.Pot.Door.Drawn() {
		turns++
	}
	return ceremony{prizes, turns, min(s.Ceremony, 2*turns+1), s.Ceremony == 0 && s.cardsMissing() != ""}
}

func (c ceremony) prizesGiven() bool { return c.step > 2*len(c.prizes) }
func (c ceremony) over() bool        { return c.step > 2*c.turns }
func (c ceremony) prize() prizeView  { return c.prizes[(c.step-1)/2] }
func (c ceremony) revealed() bool    { return c.step%2 == 0 }

func (c ceremony) next() string {
	switch {
	case c.incomplete:
		return "Start without them"
	case c.step == 2*c.turns:
		return "Show all the prizes"
	case c.step == 0:
		return "Start the prize-giving"
	case c.revealed():
		return "Next prize"
	}
	return "Show who won"
}
