package store

import (
	"time"

	"bunco/internal/event"
	"bunco/internal/event/access"
)

// A Listing is one event in a list of them.
type Listing struct {
	event.Details
	Damaged bool // nothing but its id and its code could be read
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

// An Update is the current state of an event, for a caller that has an earlier revision.
type Update struct {
	Head
	From Stamp       // of that revision, as it is stored now
	Wake time.Time   // no deadline is before this; zero if there is none
	Rows *event.Rows // those that have changed since, with the details; nil if none has

	recordChecksum, rowsChecksum checksum // of the whole event, as its head has them
	rows                         rowChecksums
}
