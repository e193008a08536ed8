package eventfile

import (
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"bunco/internal/bunco/rules"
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
	SignupsClosed bool           `json:"signups_closed,omitzero"`
	Ceremony      int            `json:"ceremony,omitzero"`
	Invitation    occasion       `json:"invitation,omitzero"`
	Wanted        []course       `json:"wanted,omitempty"`
	Pot           money          `json:"pot,omitzero"`
}

type occasion struct {
	Starts time.Time `json:"starts,omitzero"`
	Timed  bool      `json:"timed,omitzero"`
	Zone   string    `json:"zone,omitzero"`
	Where  string    `json:"where,omitzero"`
	Note   string    `json:"note,omitzero"`
}

type course struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

type money struct {
	BuyIn   rules.Amount `json:"buy_in,omitzero"`
	Kept    worth        `json:"kept,omitzero"`
	KeptFor string       `json:"kept_for,omitzero"`
	Prizes  []prize      `json:"prizes,omitzero"` // missing while the rules' own stand
	Door    door         `json:"door,omitzero"`
}

type worth struct {
	Amount  rules.Amount `json:"amount,omitzero"`
	Percent rules.Amount `json:"percent,omitzero"`
}

type prize struct {
	For    string  `json:"for"`
	Name   string  `json:"name,omitzero"`
	Places []worth `json:"places"`
}

type door struct {
	Name   string `json:"name,omitzero"`
	Worth  worth  `json:"worth,omitzero"`
	Winner string `json:"winner,omitzero"`
}

type guest struct {
	ID         string `json:"id"`
	Name       string `json:"name"`
	Label      string `json:"label,omitzero"`
	Computer   bool   `json:"computer_player,omitzero"`
	Email      string `json:"email,omitzero"`
	Reply      string `json:"reply"`
	ReplyOrder int    `json:"turn"`
	BroughtBy  string `json:"brought_by,omitzero"`
	Relation   string `json:"relation,omitzero"`
	OnlyEating bool   `json:"only_eating,omitzero"`
	Waiting    bool   `json:"waiting,omitzero"`
	Present    bool   `json:"present,omitzero"`
	Paid       bool   `json:"paid,omitzero"`
	PaidAgain  int    `json:"paid_again,omitzero"`
	Phone      string `json:"phone,omitzero"`
	Note       string `json:"note,omitzero"`
	Also       string `json:"also,omitzero"`
	Dishes     []dish `json:"dishes,omitempty"`
}

type dish struct {
	Name   string   `json:"name,omitzero"`
	Course string   `json:"course,omitzero"`
	Diets  []string `json:"diets,omitempty"`
	Note   string   `json:"note,omitzero"`
}

type message struct {
	After   int       `json:"after"`
	Table   int       `json:"table"`
	Author  string    `json:"author,omitzero"`
	Text    string    `json:"text,omitzero"`
	At      time.Time `json:"at"`
	Removed bool      `json:"removed,omitzero"`
}
