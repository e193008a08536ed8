// Package club is a group that meets for years, as state and commands: its people, its
// nights and their hosts, the kitty and the seasons. Like event it has no I/O, clock or
// randomness of its own.
//
// A club stores only what people have said. Each night that has been opened is an event,
// and standings and money are worked out from what those events report.
package club

import (
	"time"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/ledger"
	"bunco/internal/text/names"
)

// An ID names a club in addresses. It is no secret.
type ID = access.EventID

// Secrets are what is drawn at random for a new club.
type Secrets struct {
	ID   ID           `json:"-"`
	Code access.Code  `json:"-"`            // begins an organiser's way back in
	Key  access.Token `json:"key,omitzero"` // makes the members' links, and the tokens for each night
}

// Details are all that is stored of a club, apart from its nights' events.
type Details struct {
	Secrets
	Created time.Time `json:"created"`
	Settings
	Pattern  event.Pattern `json:"pattern"`
	Patterns int           `json:"patterns,omitzero"` // how often it has changed
	Usual    Usual         `json:"usual,omitzero"`

	People  []Person `json:"people"`
	Nights  []Night  `json:"nights"` // by day
	Entries []Entry  `json:"entries,omitempty"`
	Seasons []Season `json:"seasons,omitempty"` // that are over, the oldest first
	Last    int      `json:"last"`              // the latest number given to a person, an extra night or an entry

	Organisers []access.Hash `json:"organisers,omitempty"`
	Cancels    int           `json:"cancels,omitzero"` // how often the organisers' links have been cancelled
	Receipts   []Receipt     `json:"receipts,omitempty"`
	Outbox     []Letter      `json:"outbox,omitempty"`
}

// The limits are far above what a real club has. A club is saved whole, so they also bound its size.
const (
	MaxPeople  = 500
	MaxNights  = 1200
	MaxEntries = 10_000
	MaxSeasons = 200
	// MaxScores is the most rows in all the nights that are typed in from paper.
	MaxScores = 20_000
	// maxCharges is the most people in all the dues together.
	maxCharges = 50_000
)

// State is a club as it stands on one day. Nothing changes it once it is made, so any number may read it at once.
type State struct {
	Details
	Today  Day
	Events map[NightID]*event.ClubNight

	labels  map[PersonID]string
	byID    map[PersonID]*Person
	members map[access.Hash]PersonID
	history history
	kitty   Kitty
}

// Load puts together what is stored, and adds the coming year's nights. It takes over the details.
func Load(d Details, nights []event.ClubNight, now time.Time) *State {
	s := &State{Details: d, Events: map[NightID]*event.ClubNight{}}
	for i := range nights {
		s.Events[nights[i].Night] = &nights[i]
	}
	s.index(now)
	s.followEvents()
	s.derive(now)
	return s
}

func (s *State) index(now time.Time) {
	s.Today = s.Usual.dayAt(now)
	s.labels, s.byID = map[PersonID]string{}, map[PersonID]*Person{}
	var labels names.Labels
	for i := range s.People {
		p := &s.People[i]
		if s.byID[p.ID] = p; p.MergedInto == "" {
			s.labels[p.ID] = labels.For(p.Name)
		}
	}
}

// derive works out all that follows from the details.
func (s *State) derive(now time.Time) {
	s.index(now)
	s.planYear()
	s.members = map[access.Hash]PersonID{}
	for _, p := range s.People {
		s.members[s.ownToken(p).Hash()] = p.ID
	}
	s.history = s.readHistory()
	s.kitty = s.addUpKitty()
}

// Current reports whether the state was made for the day that it is now.
func (s *State) Current(now time.Time) bool { return s.Today == s.Usual.dayAt(now) }

// Money writes a sum in the club's currency.
func (s *State) Money(b ledger.Balance) string { return b.In(s.Pattern.Rules.Money) }
