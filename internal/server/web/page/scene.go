// Package page is what the site's pages say and show. Each event page is built
// from a Scene, and drawn by the template of the same name.
package page

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/seatplan"
	"bunco/internal/format/paste"
	"bunco/internal/format/roster"
	"bunco/internal/lan"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// You is the name of the person in a practice game.
const You = "You"

// A Scene is an event as one visitor sees it. Like its View, it is good only
// until the page is rendered. It is one pointer, since every template takes a copy.
type Scene struct{ *Setting }

// A Setting is what a Scene is made of.
type Setting struct {
	live.View
	Callers []event.Caller
	Request *http.Request
	Origin  func() Origin
	Now     time.Time
	Shown   Shown

	AsksPassword bool // of whoever makes an event

	likePrizes func(rules.Amount) string
}

// Shown is what only the answer to a form can show, because it is not stored.
type Shown struct {
	Link    access.Token
	Rows    map[string]RowNote
	Plan    seatplan.Plan
	List    roster.List
	Missing []bool // which of List are not on the guest list yet
	Paste   paste.Paste
}

// A Page is one of an event's pages.
type Page struct {
	Title   string
	Tab     tab
	Frame   frame
	Head    templ.Component // if it has more to say there
	Script  string          // if it needs one of its own
	Body    templ.Component
	Changed live.Changed // zero if the page does not follow the event
	// Say is read out by a screen reader when it changes.
	Say string
	// Awake keeps the screen from going dark, where the browser allows that.
	Awake bool

	player record.ID // whose own page this is
}

// A Builder makes a page, or refuses a visitor who may not see it.
type Builder func(Scene) (Page, error)

func (p Page) follows() bool { return p.Changed != live.Changed{} }

// Origin is the site's address as guests should be given it.
type Origin struct {
	Secure bool
	Host   string
	Given  bool // by whoever runs the site, as its public address
}

func (o Origin) url(path string) string {
	if o.Secure {
		return "https://" + o.Host + path
	}
	return "http://" + o.Host + path
}

func (o Origin) reach() lan.Reach {
	reach := lan.ReachOf(o.Host)
	if reach == lan.Perhaps && o.Given {
		return lan.Anywhere
	}
	return reach
}

// mayReachHomes reports whether a link is worth sending to guests at home.
func (o Origin) mayReachHomes() bool { return o.reach() >= lan.Perhaps }

// Path returns the address of one of an event's pages.
func Path(id access.EventID, parts ...string) string {
	var b strings.Builder
	b.WriteString("/e/" + string(id))
	for _, part := range parts {
		b.WriteString("/" + url.PathEscape(part))
	}
	return b.String()
}

// Landing returns the page that an identity starts on.
func Landing(id access.EventID, who access.Identity) string {
	switch who.Role {
	case access.Host:
		return Path(id, "host")
	case access.Player:
		return Path(id, "play", string(who.Player))
	case access.Pad:
		return Path(id, "pad", number(who.Table))
	case access.Screen:
		return Path(id, "screen")
	default:
		return Path(id, "tables")
	}
}

func (s Scene) path(parts ...string) string { return Path(s.ID, parts...) }

func (s Scene) link(token access.Token) string {
	return s.Origin().url(access.LinkPath(s.ID, token))
}

func (s Scene) joinPath() string { return "/j/" + string(s.JoinCode) }

func (s Scene) rules() *rules.Rules { return &s.Game.Rules }

func (s Scene) isHost() bool {
	return slices.ContainsFunc(s.Callers, func(c event.Caller) bool { return c.Role == access.Host })
}

func (s Scene) mustHost() error {
	if !s.isHost() {
		return refusal.NotYours.Say("This page is for the host.")
	}
	return nil
}

// mine returns the people who play from this device, the newest first.
func (s Scene) mine() []record.ID {
	var ids []record.ID
	for _, c := range s.Callers {
		if c.Role == access.Player {
			ids = append(ids, c.Player)
		}
	}
	return ids
}

func (s Scene) isMine(id record.ID) bool { return slices.Contains(s.mine(), id) }

// practice reports whether this is a game against computer players.
func (s Scene) practice() bool {
	all := s.Guests.All
	return len(all) > 0 && all[len(all)-1].Computer
}

// guest returns the guest whom the page's address names.
func (s Scene) guest() (*guests.Guest, error) {
	if g := s.Guests.Get(record.ID(s.Request.PathValue("player"))); g != nil {
		return g, nil
	}
	return nil, refusal.NotFound.Say("That person is not on the guest list.")
}

// name returns someone's label, safe to put in a sentence.
func (s Scene) name(id record.ID) string { return names.InSentence(s.Label(id)) }

func (s Scene) names(ids ...record.ID) string {
	var list []string
	for _, id := range ids {
		list = append(list, s.name(id))
	}
	return rules.List(list, "and")
}

// IsGhost reports whether an id is a ghost's.
func (s Scene) IsGhost(id record.ID) bool {
	p := s.Game.Player(id)
	return p != nil && p.Ghost
}

// typed returns what a refused form had in a field, so that it is not lost.
func (s Scene) typed(do, field, otherwise string) string {
	if f := s.Request.PostForm; f.Get("do") == do && f.Has(field) && !s.scripted() {
		return f.Get(field)
	}
	return otherwise
}

// roundName places a round in its game: "Game 2, round 3 of 10".
func (s Scene) roundName(round int) string {
	game, nth := s.rules().GameOf(round)
	if s.rules().Games == 1 {
		return fmt.Sprintf("Round %d of %d", nth, s.rules().Rounds)
	}
	return fmt.Sprintf("Game %d, round %d of %d", game, nth, s.rules().Rounds)
}

// A YourEvent is one line of the home page's list.
type YourEvent struct {
	Title, Path, Note string
	Made              time.Time
}

// TellApart says which is the newest of events that share a title, as copies from a file do.
func TellApart(events []YourEvent) []YourEvent {
	for i, e := range events {
		switch twin := func(other YourEvent) bool { return other.Title == e.Title && other.Path != e.Path }; {
		case slices.ContainsFunc(events, func(other YourEvent) bool { return twin(other) && other.Made.After(e.Made) }):
			events[i].Note += " · An earlier one"
		case slices.ContainsFunc(events, twin):
			events[i].Note += " · The newest"
		}
	}
	return events
}

// Summary describes the event for the home page.
func (s Scene) Summary() YourEvent {
	role := "Watching"
	if mine := s.mine(); s.isHost() {
		role = "Hosting"
	} else if table := s.padHeld(); table != 0 {
		role = "Keeping score at " + s.Game.AtTable(table)
	} else if len(mine) > 0 && !s.practice() {
		role = "Playing as " + s.names(mine...)
	} else if len(mine) > 0 {
		role = "Playing"
	}
	return YourEvent{s.Game.Title, s.path(), role + " · " + s.progress(), s.Created}
}

func (s Scene) sharedToken(role access.Role) access.Token {
	return s.SharedKey.Token(access.Identity{Role: role})
}

var asHost = access.Identity{Role: access.Host}

// padHeld returns the table whose card this device last scanned, or 0.
func (s Scene) padHeld() int {
	for _, c := range s.Callers {
		if c.Role == access.Pad {
			return c.Table
		}
	}
	return 0
}

// Scripted reports whether a page's script sent a request, and so wants a fragment rather than a page.
func Scripted(r *http.Request) bool { return r.Header.Get("Bunco-Script") != "" }

func (s Scene) scripted() bool { return Scripted(s.Request) }
