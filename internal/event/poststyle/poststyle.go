// Package poststyle is how a game master's posts are written: their markup, their time zone and her words for things.
package poststyle

import (
	"slices"
	"strings"

	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// Markup is what a forum reads as bold type.
type Markup string

// The kinds of markup.
const (
	BBCode   Markup = "bbcode"
	Markdown Markup = "markdown"
	Plain    Markup = "plain"
)

// Markups lists them all, in the order that they are offered.
func Markups() []Markup { return []Markup{BBCode, Markdown, Plain} }

// Valid reports whether there is such a markup.
func (m Markup) Valid() bool { return slices.Contains(Markups(), m) }

// Name is the markup as people write it.
func (m Markup) Name() string {
	switch m {
	case Markdown:
		return "Markdown"
	case Plain:
		return "Plain text"
	default:
		return "BBCode"
	}
}

// The most characters in a word, and the most tables that can have names.
const (
	MaxWord   = 40
	MaxTables = 24
)

// A Style is what the host has chosen. Whatever is empty follows the event.
type Style struct {
	Markup   Markup      `json:"markup,omitzero" enum:"bbcode,markdown,plain" doc:"If left out, bbcode."`
	Zone     guests.Zone `json:"zone,omitzero" doc:"Such as America/Toronto. If left out, the invitation's, or else UTC."`
	Round    string      `json:"round,omitzero" doc:"The word for a round. If left out, stage on the host's own forum, and otherwise round."`
	Tables   []string    `json:"tables,omitempty" doc:"The tables' names, from the head table down. An empty one keeps its usual name."`
	Currency string      `json:"currency,omitzero" doc:"If left out, the rules' own."`
}

// Tidy returns the style as it is kept, or says what is wrong with it.
func (s Style) Tidy() (_ Style, err error) {
	typedZone := s.Zone
	s.Zone = guests.Zone(strings.ReplaceAll(strings.TrimSpace(string(s.Zone)), " ", "_"))
	switch {
	case s.Markup != "" && !s.Markup.Valid():
		return s, refusal.Malformed.Say("The markup is “%.20s”, but must be bbcode, markdown or plain.", s.Markup)
	case s.Zone != "" && s.Zone.Location().String() != string(s.Zone):
		return s, refusal.Malformed.Say("“%.40s” is not a time zone that we know. Give a region and its main city, such as America/Toronto or Europe/London.", typedZone)
	case len(s.Tables) > MaxTables:
		return s, refusal.Malformed.Say("At most %d tables can have names of their own.", MaxTables)
	}
	if s.Round, err = names.Line("word for a round", s.Round, MaxWord); err != nil {
		return s, err
	}
	if s.Currency, err = names.Line("currency", s.Currency, MaxWord); err != nil {
		return s, err
	}
	s.Tables, err = tidyTables(s.Tables)
	return s, err
}

func tidyTables(typed []string) (tables []string, _ error) {
	last := 0
	for i, name := range typed {
		name, err := names.Line("table’s name", name, MaxWord)
		if err != nil {
			return nil, err
		}
		if name != "" {
			if slices.ContainsFunc(tables, func(other string) bool { return names.Key(other) == names.Key(name) }) {
				return nil, refusal.Malformed.Say("Two tables are called “%s”. Please give each its own name.", name)
			}
			last = i + 1
		}
		tables = append(tables, name)
	}
	if last == 0 {
		return nil, nil
	}
	return tables[:last], nil
}
