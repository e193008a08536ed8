package ui

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event/access"
	"bunco/internal/event/look"
)

// Basics are the facts that most templates need. They are copies, so a view may
// embed them and use them after the event's lock is released.
type Basics struct {
	Request *http.Request
	Origin  func() Origin // a function, since it may have to list the network's addresses
	Now     time.Time

	ID       access.EventID
	JoinCode access.Code
	Title    string
	Dice     rules.Dice
	Rules    *rules.Rules
	Decor    look.Look

	OfClub   bool   // the page is a club's, and these are the club's facts
	ClubPath string // of the event's club, if this device may go there

	Phase game.Phase
	Round int // how many have been opened
	Bell  int // the current round's latest bell, as its place in the record; 0 until one rings

	Started, Finished, ByPost, Held, AtBreak, Paused bool

	IsHost bool
	AtDoor bool        // this device has a door helper's link
	Mine   []record.ID // who plays from this device, the newest first
	Pad    int         // the table whose card this device last scanned, or 0
}

// Path returns the address of one of the event's pages, or the club's.
func (b *Basics) Path(parts ...string) string {
	if b.OfClub {
		return club.Path(b.ID, parts...)
	}
	return Path(b.ID, parts...)
}

// Link returns the full address that opens a token.
func (b *Basics) Link(token access.Token) string {
	return b.Origin().URL(access.LinkPath(b.ID, token))
}

// JoinPath returns the address of the page for joining.
func (b *Basics) JoinPath() string { return "/j/" + string(b.JoinCode) }

// InvitationPath returns the address of the invitation.
func (b *Basics) InvitationPath() string { return "/i/" + string(b.JoinCode) }

// With returns this page's address with some keys of its query set to new values.
func (b *Basics) With(keysAndValues ...string) string {
	query := b.Request.URL.Query()
	query.Del("page")
	for pair := range slices.Chunk(keysAndValues, 2) {
		query.Set(pair[0], pair[1])
	}
	return b.Request.URL.Path + "?" + query.Encode()
}

// QueryInt returns a number from 1 to most in the page's query, or else a default.
func (b *Basics) QueryInt(key string, most, otherwise int) int {
	if n, err := strconv.Atoi(b.Request.URL.Query().Get(key)); err == nil && n >= 1 && n <= most {
		return n
	}
	return otherwise
}

// Typed returns what a refused form had in a field, so that it is not lost.
func (b *Basics) Typed(do, field, otherwise string) string {
	if f := b.Request.PostForm; f.Get("do") == do && f.Has(field) && !Scripted(b.Request) {
		return f.Get(field)
	}
	return otherwise
}

// IsMine reports whether someone plays from this device.
func (b *Basics) IsMine(id record.ID) bool { return slices.Contains(b.Mine, id) }

// AsHost is the identity that the host's forms are sent as.
var AsHost = access.Identity{Role: access.Host}

// As returns who sends a form about a guest: the host if this is the host's device.
func (b *Basics) As(id record.ID) access.Identity {
	if b.IsHost {
		return AsHost
	}
	return access.AsPlayer(id)
}

// InPlay reports whether the event has started and not finished.
func (b *Basics) InPlay() bool { return b.Started && !b.Finished }

// AtTables reports whether people are at their tables now, and so watching their screens.
func (b *Basics) AtTables() bool { return b.InPlay() && !b.ByPost }

// LastRound reports whether the event's last round has been opened.
func (b *Basics) LastRound() bool { return b.Round == b.Rules.TotalRounds() }

// RoundName places a round in its game: "Game 2, round 3 of 10".
func (b *Basics) RoundName(round int) string {
	gameNumber, nth := b.Rules.GameOf(round)
	if b.Rules.Games == 1 {
		return fmt.Sprintf("Round %d of %d", nth, b.Rules.Rounds)
	}
	return fmt.Sprintf("Game %d, round %d of %d", gameNumber, nth, b.Rules.Rounds)
}

// NthOfGame returns a round's number within its game.
func (b *Basics) NthOfGame(round int) string {
	_, nth := b.Rules.GameOf(round)
	return Number(nth)
}

// Scripted reports whether a page's script sent a request, and so wants a fragment rather than a page.
func Scripted(r *http.Request) bool { return r.Header.Get("Bunco-Script") != "" }
