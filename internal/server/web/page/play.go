package page

import (
	"fmt"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

// A playView is the event as one guest sees it.
type playView struct {
	Scene
	me record.ID
}

// Play is a player's own page. It answers whichever question is theirs now.
func Play(s Scene) (Page, error) {
	g, err := s.guest()
	if err != nil {
		return Page{}, err
	}
	if !s.isMine(g.ID) {
		return Page{}, refusal.NotYours.Say("This page is for %s. To play, open your own link.", s.name(g.ID))
	}
	v := playView{s, g.ID}
	p := v.page()
	p.Tab, p.Body, p.player, p.Awake = playTab, v.frame(p.Body), g.ID, s.playingNow()
	if s.isHost() {
		p.Changed = p.Changed.And(live.GuestList) // to say that someone is waiting
	}
	return p, nil
}

func (v playView) page() Page {
	g := v.Game
	switch {
	case g.Finished():
		return Page{Title: "Results", Body: v.finale(), Changed: v.following().And(live.GuestList), Say: "The game is over."}
	case !g.Started():
		return Page{Title: "You’re in", Body: v.lobby(), Changed: v.following().And(live.GuestList)}
	case g.Picking != nil && g.Picking.TableOf(v.me) != nil:
		t := g.Picking.TableOf(v.me)
		p := Page{Title: "Pick a partner", Body: v.pick(t), Changed: v.following(), Say: "Pick your partner."}
		if t.Settled {
			p.Title, p.Say = "Next round", "Your partner is "+v.name(t.Seats.PartnerOf(v.me))
		}
		return p
	case g.LeavingFrom(v.me) != nil && !g.LeavingFrom(v.me).Done():
		t := tableView{v.Scene, g.Current(), g.LeavingFrom(v.me), v.me}
		return Page{Title: g.TableName(t.table.Number), Body: v.leaving(t), Changed: t.changed()}
	case !g.Seated(v.me):
		return Page{Title: v.whereabouts(v.me), Body: v.waiting(), Changed: v.following().And(live.GuestList)}
	case g.Dice == rules.Cards:
		return Page{Title: v.progress(), Body: v.withCards(), Changed: v.following().And(live.GuestList)}
	}
	t := v.seatedAt(v.me)
	if !v.playedRound(v.me) {
		return Page{Title: "Next round", Body: v.joining(t), Changed: t.changed().And(live.Cards)}
	}
	p := Page{Title: v.Game.TableName(t.table.Number), Body: v.playing(t), Changed: t.changed(), Say: t.say()}
	switch {
	case t.table.Done():
		p.Body, p.Say = v.roundOver(t), p.Say+" "+v.whereNext(t)
		p.Changed = p.Changed.And(live.Cards) // the next partner is known when another table is done
	case t.mayRoll():
		p.Title = yourTurn
	}
	return p
}

func (s Scene) seatedAt(id record.ID) tableView {
	r := s.Game.Seating()
	return tableView{s, r, r.TableOf(id), id}
}

// hasTurn reports whether the game is waiting for someone to roll or to pick.
func (s Scene) hasTurn(id record.ID) bool {
	if p := s.Game.Picking; p != nil {
		return p.TableOf(id) != nil && !p.TableOf(id).Settled
	}
	return s.Game.Seated(id) && s.seatedAt(id).mayRoll()
}

// whereNext tells a player whose table is done where to go, and with whom once that is known.
func (v playView) whereNext(t tableView) string {
	if v.lastRound() {
		return "That was your last round."
	}
	if v.Game.Held {
		return "The host is changing the seats."
	}
	next := v.Game.NextTable(t.table, v.me)
	move, stay := "Go to ", "Stay at "
	if v.Game.ByPost() { // nobody walks anywhere
		move, stay = "You play next at ", "You stay at "
	}
	where := move + v.Game.AtTable(next)
	if next == t.table.Number {
		where = stay + v.Game.AtTable(next)
	}
	seats, known := v.Game.AssignedAt(next)
	switch {
	case v.rules().Partners == rules.Chosen:
		return where + ", and pick a new partner."
	case !known:
		return where + "."
	}
	return fmt.Sprintf("%s. Your partner is %s.", where, v.name(seats.PartnerOf(v.me)))
}

// addressed says whom a line is for, on a phone that is shared.
func (v playView) addressed(line string) string {
	if len(v.mine()) > 1 {
		return v.name(v.me) + ": " + line
	}
	return line
}

// sharers returns the others on this phone whose tables are done.
func (v playView) sharers() []playView {
	var views []playView
	for _, id := range v.mine() {
		if id != v.me && v.Game.Seated(id) && v.seatedAt(id).table.Done() {
			views = append(views, playView{v.Scene, id})
		}
	}
	return views
}

// choicesFor returns whom someone may pick, people before ghosts.
func (s Scene) choicesFor(picker record.ID, seats record.Seats) []record.ID {
	var people, ghosts []record.ID
	for _, id := range s.byName(seats[:]) {
		switch {
		case id == picker || id == s.Game.LastPartner(picker):
		case s.IsGhost(id):
			ghosts = append(ghosts, id)
		default:
			people = append(people, id)
		}
	}
	return append(people, ghosts...)
}

func (v playView) placeInLine() string {
	place := slices.IndexFunc(v.Waiting(), func(p record.Player) bool { return p.ID == v.me })
	if !v.Game.Started() {
		place = v.placeBeforePlay(v.me) - 1
	}
	if g := v.Guests.Get(v.me); place < 0 && v.CheckIn && !g.Present && !g.OnlyEating && v.Game.Player(v.me) == nil {
		return "Tell the host that you’re here, and you’ll be next for a seat."
	}
	if place < 0 && v.Game.Player(v.me) == nil {
		return "You’re not down to play. If you’d like to, tell the host."
	}
	if place < 0 && v.missedOut(v.me) {
		return "You missed " + rules.Count(v.rules().MissedTurns, "turn") + " in a row, so your seat was given up. Your scores so far still count, and the host can seat you again."
	}
	if place < 0 {
		return "Your scores so far still count. The host can give you a seat again."
	}
	return fmt.Sprintf("You’re %s in line. This page will tell you when a seat is yours.", rules.Ordinal(place+1))
}

func (v playView) lastChance() string {
	if missed := v.Game.Player(v.me).Missed; missed > 0 {
		return "You missed " + rules.Count(missed, "turn") + ". Miss your next one too, and your seat goes to someone else."
	}
	return "If you miss this turn, your seat goes to someone else."
}

func (v playView) myAwards() []game.Award {
	var mine []game.Award
	for _, a := range v.Results().Awards {
		if a.Player == v.me {
			mine = append(mine, a)
		}
	}
	return mine
}

func (s Scene) totalsOf(id record.ID) (record.Totals, bool) {
	for _, p := range s.Results().Players {
		if p.ID == id {
			return p.Totals, true
		}
	}
	return record.Totals{}, false
}

func (s Scene) totalsInWords(t record.Totals) string {
	var parts []string
	if t.Points > 0 || t.Wins+t.Losses == 0 || s.Game.Dice != rules.Cards {
		parts = append(parts, rules.Count(t.Points, "point"))
	}
	if t.Wins+t.Losses > 0 {
		parts = append(parts, rules.Count(t.Wins, "win"), rules.Count(t.Losses, "loss"))
	}
	if t.Buncos > 0 {
		parts = append(parts, rules.Count(t.Buncos, s.rules().Called))
	}
	return rules.List(parts, "and")
}
