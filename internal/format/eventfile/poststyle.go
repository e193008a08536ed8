package eventfile

import (
	"bunco/internal/event/guests"
	"bunco/internal/event/poststyle"
)

type postStyle struct {
	Markup   string   `json:"markup,omitzero"`
	Zone     string   `json:"zone,omitzero"`
	Round    string   `json:"round,omitzero"`
	Tables   []string `json:"tables,omitempty"`
	Currency string   `json:"currency,omitzero"`
}

func postStyleOf(s poststyle.Style) postStyle {
	return postStyle{string(s.Markup), string(s.Zone), s.Round, s.Tables, s.Currency}
}

func (s postStyle) style() (poststyle.Style, error) {
	return poststyle.Style{Markup: poststyle.Markup(s.Markup), Zone: guests.Zone(s.Zone), Round: s.Round, Tables: s.Tables, Currency: s.Currency}.Tidy()
}
