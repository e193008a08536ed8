package page

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// Host is the host's own page: the door before play, and the controls during it.
func Host(s Scene) (Page, error) {
	p := Page{Title: "Host", Tab: hostTab, Frame: wide, Script: "unsaved.js", Body: s.desk(), Changed: s.AnyChanged(), Awake: s.playingNow()}
	if !s.Game.Started() {
		p.Body, p.Say = s.door(), s.seatingPlan()
	}
	return p, s.mustHost()
}

// Links is every link that the host can hand out.
func Links(s Scene) (Page, error) {
	return Page{Title: "Links", Tab: hostTab, Frame: wide, Body: s.links()}, s.mustHost()
}

// People is the guest list, with where everyone is.
func People(s Scene) (Page, error) {
	all := slices.Clone(s.Guests.All)
	if s.CheckIn || s.Pot.BuyIn > 0 {
		names.Sort(all, func(g *guests.Guest) string { return g.Label }) // to find someone at the door
	}
	w := windowOf(s, all, 60, func(g *guests.Guest) string { return g.Label })
	return Page{Title: "People", Tab: hostTab, Body: s.people(w), Changed: s.RoomChanged()}, s.mustHost()
}

// Person is one guest's name, link and seat, for them or for the host.
func Person(s Scene) (Page, error) {
	g, err := s.guest()
	if err != nil {
		return Page{}, err
	}
	p := Page{Title: g.Label, Tab: hostTab, Body: s.personPage(g)}
	if !s.isHost() {
		if p.Tab, p.Changed = playTab, s.following().And(live.GuestList); !s.isMine(g.ID) {
			return Page{}, refusal.NotYours.Say("This page is for %s and the host.", s.name(g.ID))
		}
	}
	return p, nil
}

// token returns this browser's token for an identity, if it holds one.
func (s Scene) token(who access.Identity) access.Token {
	if i := slices.IndexFunc(s.Callers, func(c event.Caller) bool { return c.Identity == who }); i >= 0 {
		return s.Callers[i].Token
	}
	return ""
}

// as is who sends a form about a guest: the host if this is the host's device.
func (s Scene) as(id record.ID) access.Identity {
	if s.isHost() {
		return asHost
	}
	return access.AsPlayer(id)
}

func (s Scene) whereabouts(id record.ID) string {
	switch table := s.Game.TableNumberOf(id); {
	case table != 0 && s.movedThemselves() && s.Game.Player(id).Substituted > 0:
		return "Playing"
	case table != 0 && s.Game.Dice == rules.Cards:
		return "Started at " + s.Game.AtTable(table)
	case table != 0 && s.Game.Player(id).AwayAt(s.Now):
		return s.Game.TableName(table) + ", away"
	case table != 0 && s.Game.Player(id).Missed > 0 && s.Game.ByPost():
		return s.Game.TableName(table) + ", missed " + rules.Count(s.Game.Player(id).Missed, "turn")
	case table != 0 && s.Game.Picking == nil && !s.playedRound(id):
		return "Playing from the next round"
	case table != 0:
		return s.Game.TableName(table)
	case s.Game.Player(id) != nil:
		return "Sitting out"
	}
	g := s.Guests.Get(id)
	if g.BroughtBy != "" {
		return s.replyOf(g) + ", with " + s.name(g.BroughtBy)
	}
	return s.replyOf(g)
}

// replyOf says how things stand with someone who has not had a seat.
func (s Scene) replyOf(g *guests.Guest) string {
	switch {
	case g.Reply != guests.Yes:
		return map[guests.Reply]string{guests.Maybe: "Maybe", guests.No: "Not coming", guests.Invited: "No reply yet"}[g.Reply]
	case g.Waiting && !s.Game.Started():
		return "On the waiting list"
	case g.OnlyEating:
		return "Only eating"
	case s.CheckIn && !g.Present:
		return "Not checked in"
	case s.Game.Started():
		return "Waiting for a seat"
	}
	return "Playing"
}

func (s Scene) inPlay() bool { return s.Game.Started() && !s.Game.Finished() }

// menu is the host's other pages.
func (s Scene) menu() []tabLink {
	g := s.Game
	var links []tabLink
	add := func(when bool, name tab, icon, page string) {
		if when {
			links = append(links, tabLink{name, icon, s.path(page)})
		}
	}
	add(g.Dice.ByRoll() && g.Started() && (g.ByPost() || g.Dice == rules.Typed), "Copy for a forum", "book", "copy")
	add(!g.ByPost(), "Big screen", "screen", "screen")
	add(g.Dice == rules.Tallied && len(g.Rounds) > 0, "Correct a score", "pencil", "entry")
	if r := g.Current(); g.Dice == rules.Tallied && r != nil && r.Number > 1 && r.Unfinished == len(r.Tables) {
		links[len(links)-1].path += "?round=" + number(r.Number-1) // this one has no score to correct yet
	}
	add(g.Dice == rules.Cards && len(g.Rounds) > 0, "Type cards", "pencil", "entry")
	add(true, "People", "people", "people")
	add(g.Dice == rules.Tallied && len(g.Rounds) > 0, "Who sat where", "table", "seats")
	add(!g.Finished() && !s.lastRound() && (g.Dice != rules.Cards || !g.Started()), "Seat by hand", "table", "reseat")
	add(true, "Print and download", "print", "print")
	add(true, "Links", "link", "links")
	add(g.Finished(), "Host it again", "calendar", "again")
	return links
}

// extras are the pages for a host who wants more than the game.
func (s Scene) extras() []tabLink {
	links := []tabLink{
		{"Invitation", "calendar", s.path("invitation")},
		{"Potluck", "dish", s.path("potluck")},
		{"House rules", "book", s.path("house-rules")},
		{"Money and prizes", "gift", s.path("money")},
		{"Move this event", "screen", s.path("move")},
		{"Repeat or delete", "link", s.path("again")},
	}
	if s.Game.Started() {
		return links[1:]
	}
	return links
}

func (s Scene) usesExtras() bool {
	return !s.Game.Started() && (s.Invitation.Made() || len(s.Wanted) > 0 || s.Pot.Prizes != nil)
}
