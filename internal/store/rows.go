package store

import (
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/event/pot"
	"bunco/internal/event/potluck"
	"bunco/internal/event/thread"
)

// An Event is what is kept of an event apart from its guests and its record.
type Event struct {
	ID       access.EventID `json:"-"`
	JoinCode access.Code    `json:"-"`
	Damaged  bool           `json:"-"` // in a list of events: the rest could not be read

	Created    time.Time             `json:"created"`
	Plan       record.Event          `json:"plan"`    // the record's first entry to be
	Signups    int                   `json:"signups"` // ever, so that no guest's id is used twice
	Seed       dice.Seed             `json:"seed"`
	SharedKey  access.SharedKey      `json:"shared_key"`
	MailKey    access.Token          `json:"mail_key"`          // signs the links that confirm an address and unsubscribe it
	Capacity   int                   `json:"capacity,omitzero"` // of people; 0 is any number
	Invitation invitation.Invitation `json:"invitation,omitzero"`
	Wanted     potluck.Wanted        `json:"wanted,omitempty"`
	Pot        pot.Plan              `json:"pot,omitzero"`
	CheckIn    bool                  `json:"check_in,omitzero"` // only those present are seated
	Ceremony   int                   `json:"ceremony,omitzero"` // how far the host has got with the prize-giving
}

// Rows are all that is kept of an event outside its record.
type Rows struct {
	Event    Event
	Guests   []guests.Guest
	Grants   []access.Grant
	Messages []thread.Message
}

// A Receipt is the first answer to a request that may be repeated.
type Receipt struct {
	ReceiptKey
	Fingerprint string // of the action
	Answer      []byte
}

// A ReceiptKey is one identity's Idempotency-Key.
type ReceiptKey struct {
	Identity access.Identity
	Key      string
}

// News is how an event stands, for someone who knows an earlier revision.
type News struct {
	Head
	From Stamp     // of that revision, as it is stored now
	Wake time.Time // no deadline is before this; zero if there is none
	Rows *Rows     // nil if they have not changed since
}
