package store

import (
	"time"

	"bunco/internal/access"
	"bunco/internal/dice"
	"bunco/internal/guests"
	"bunco/internal/invitation"
	"bunco/internal/pot"
	"bunco/internal/potluck"
	"bunco/internal/record"
	"bunco/internal/thread"
)

// An Event is what is kept of an event apart from its guests and its record.
type Event struct {
	ID       access.EventID `json:"-"`
	JoinCode access.Code    `json:"-"`
	Ticking  bool           `json:"-"`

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

// Loaded is an event with the rows that go with it.
type Loaded struct {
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

// A Change is saved whole or not at all.
type Change struct {
	ID       access.EventID
	Event    *Event
	Guests   []guests.Guest
	Removed  []record.ID
	Revoked  []access.Identity // who lose every token that they had before
	Grants   []access.Grant    // made after the revoking
	Receipts []Receipt
	Messages []thread.Message
	Letters  []Letter // each replaces the one of its kind, unless it is about the same thing

	Delete bool // the whole event, last of all
	Scrub  bool // leave no copy on disk of what this removes

	// Entries follow the first After entries of the record.
	After   int
	Entries []record.Entry
}

// Empty reports whether there is nothing to save.
func (c *Change) Empty() bool {
	return c.Event == nil && !c.Delete &&
		len(c.Guests)+len(c.Removed)+len(c.Grants)+len(c.Revoked)+len(c.Receipts)+len(c.Entries)+len(c.Messages)+len(c.Letters) == 0
}
