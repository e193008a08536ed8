// Package event is one party as state and commands: its guests and their replies,
// the invitation, the potluck, the pot, links, threads and the game itself. Like the
// engine it has no I/O, clock or randomness of its own.
//
// Everything that anyone can do is a [Command]. [Tx.Do] carries one out, and gathers
// what must be saved as a [Change].
package event

import (
	"reflect"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/event/ledger"
	"bunco/internal/event/look"
	"bunco/internal/event/news"
	"bunco/internal/event/poststyle"
	"bunco/internal/event/pot"
	"bunco/internal/event/potluck"
	"bunco/internal/event/seatplan"
	"bunco/internal/event/thread"
)

// Secrets are what is drawn at random for a new event.
type Secrets struct {
	ID        access.EventID   `json:"-"`
	JoinCode  access.Code      `json:"-"` // lets anyone who has it sign up
	Seed      dice.Seed        `json:"seed"`
	SharedKey access.SharedKey `json:"shared_key"` // makes the links for watching, the big screen and the tables
	MailKey   access.Token     `json:"mail_key"`   // signs the links in mail, and tokens that are worked out from a request's key
}

// Details are what is kept of an event apart from its guests and its record.
type Details struct {
	Secrets
	Created       time.Time             `json:"created"`
	Plan          record.Event          `json:"plan"`              // becomes the record's first entry when play starts
	Signups       int                   `json:"signups"`           // ever, so that no guest's id is used twice
	Capacity      int                   `json:"capacity,omitzero"` // of people; 0 is any number
	Invitation    invitation.Invitation `json:"invitation,omitzero"`
	Wanted        potluck.Wanted        `json:"wanted,omitempty"`
	Pot           pot.Plan              `json:"pot,omitzero"`
	Books         ledger.Books          `json:"books,omitzero"`
	Seats         seatplan.Saved        `json:"seats,omitzero"`
	Look          look.Look             `json:"look,omitzero"`
	PostStyle     poststyle.Style       `json:"post_style,omitzero"`
	Club          ClubTie               `json:"club,omitzero"`
	Handles       []Handle              `json:"handles,omitempty"` // oldest first
	Discord       news.Channel          `json:"discord,omitzero"`
	SkippedRolls  []string              `json:"skipped_rolls,omitempty"`   // digests of pasted rolls that the host left out
	Stage         Stage                 `json:"stage,omitzero"`            // that the host last went to, before play
	CheckIn       bool                  `json:"check_in,omitzero"`         // only those present are seated
	CheckInByDoor bool                  `json:"check_in_by_door,omitzero"` // the first arrival turned that on, and not the host
	SignupsClosed bool                  `json:"signups_closed,omitzero"`
	FirstRoll     bool                  `json:"first_roll,omitzero"`  // with typed dice, each table's first roll says who starts
	Imports       int                   `json:"imports,omitzero"`     // ever
	LastImport    int                   `json:"last_import,omitzero"` // the one that can be undone, if any
	Dropped       int                   `json:"dropped,omitzero"`     // entries of starts that were taken back
	Ceremony      int                   `json:"ceremony,omitzero"`    // how many steps of the prize-giving have been shown
}

// Rows are all that is kept of an event outside its record, or else its details and what has changed of the rest.
type Rows struct {
	Details  Details
	Removals Removals // which came before the rest
	Guests   []guests.Guest
	Grants   []access.Grant
	Messages []thread.Message
}

// Removals are the guests who have been taken off the list, and whose tokens have been cancelled.
type Removals struct {
	Guests []record.ID       `json:"guests,omitempty"`
	Tokens []access.Identity `json:"tokens,omitempty"`
}

// State is one event as it stands. Other packages may read its fields, and must not change them.
// A command replaces a slice rather than editing it, so a reader may keep one after the lock is released.
type State struct {
	Details
	Game    *game.State
	Guests  *guests.List
	Threads *thread.Threads

	grants      access.Grants
	clubGrants  map[access.Hash]access.Identity
	recordBytes int
	scores      scores
}

// Load takes in some rows, in a time that does not grow with those that it has, and says whom
// they concern besides those who follow the guest list. The zero State is ready for it.
func (s *State) Load(rows *Rows) (changes game.Changes) {
	s.Signups = rows.Details.Signups
	changes.Room = !reflect.DeepEqual(s.Details, rows.Details)
	s.Details = rows.Details
	if s.Guests == nil {
		s.Guests = guests.NewList(nil)
	}
	if s.Game == nil || changes.Room && !s.Game.Started() {
		s.newGame()
	}
	changes.Tables = append(s.Threads.Update(rows.Messages), s.contactsChanged(rows.Guests)...)
	s.Guests.Update(rows.Removals.Guests, rows.Guests)
	s.grants.Revoke(rows.Removals.Tokens...)
	s.grants.Add(rows.Grants...)
	s.loadClubGrants()
	return changes
}

// Apply adds a stored entry, which takes some bytes, and says whom it concerns.
func (s *State) Apply(entry record.Entry, bytes int) (game.Changes, error) {
	s.recordBytes += bytes
	err := s.Game.Apply(entry)
	s.scores.follow(s.Game.Changed())
	return s.Game.Changed(), err
}

// newGame makes the game afresh from the plan, with no entries.
func (s *State) newGame() {
	s.Game = game.New(s.Plan)
	s.Game.Dropped = s.Dropped
	s.Threads = thread.Follow(s.Game)
	s.scores.follow(game.Changes{Room: true})
}

// Label is someone's name, told apart from anyone else's.
func (s *State) Label(id record.ID) string {
	if g := s.Guests.Get(id); g != nil {
		return g.Label
	}
	if p := s.Game.Player(id); p != nil {
		return p.Name
	}
	return ""
}
