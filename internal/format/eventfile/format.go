package eventfile

import (
	"time"

	"github.com/go-json-experiment/json/jsontext"
)

// These types are the format, which every later release must read. They reuse
// only types that the record's format has fixed already: rules and amounts.

// header is the first line. The guests follow, then the messages, then the record.
type header struct {
	Format   int       `json:"bunco_event"`
	Saved    time.Time `json:"saved"`
	Guests   int       `json:"guests"`
	Messages int       `json:"messages"`
	Entries  int       `json:"entries"`

	Title         string         `json:"title"`
	Dice          string         `json:"dice"`
	Rules         jsontext.Value `json:"rules"`
	Signups       int            `json:"signups"`
	Capacity      int            `json:"capacity,omitzero"`
	CheckIn       bool           `json:"check_in,omitzero"`
	FirstRoll     bool           `json:"first_roll,omitzero"`
	SignupsClosed bool           `json:"signups_closed,omitzero"`
	Ceremony      int            `json:"ceremony,omitzero"`
	Invitation    occasion       `json:"invitation,omitzero"`
	Wanted        []course       `json:"wanted,omitempty"`
	Pot           money          `json:"pot,omitzero"`
	Books         books          `json:"books,omitzero"`
	Seats         seats          `json:"seats,omitzero"`
	Look          decoration     `json:"look,omitzero"`
	PostStyle     postStyle      `json:"post_style,omitzero"`
	Pasting       pasting        `json:"pasting,omitzero"`
	Stage         string         `json:"stage,omitzero"`
}

type occasion struct {
	Starts time.Time `json:"starts,omitzero"`
	Timed  bool      `json:"timed,omitzero"`
	Zone   string    `json:"zone,omitzero"`
	Where  string    `json:"where,omitzero"`
	Note   string    `json:"note,omitzero"`

	Was       time.Time `json:"was,omitzero"`
	CalledOff bool      `json:"called_off,omitzero"`
}

type course struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

type message struct {
	After   int       `json:"after"`
	Table   int       `json:"table"`
	Author  string    `json:"author,omitzero"`
	Text    string    `json:"text,omitzero"`
	At      time.Time `json:"at"`
	Removed bool      `json:"removed,omitzero"`
}
