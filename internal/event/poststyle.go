package event

import (
	"cmp"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/poststyle"
)

func init() {
	register(Spec{Who: host, Doc: "Says how the posts for a forum are written. Whatever is left out goes back to its default."}, SetPostStyle.run)
}

// SetPostStyle replaces the whole style, at any time.
type SetPostStyle struct{ poststyle.Style }

func (SetPostStyle) Type() record.Type { return "set-post-style" }

func (c SetPostStyle) run(t *Tx) error {
	style, err := c.Tidy()
	if err != nil {
		return err
	}
	t.edit().PostStyle, t.change.GuestList = style, true
	return nil
}

// OnOwnForum reports whether the game is played in a forum's threads, and only scored here.
func (s *State) OnOwnForum() bool { return s.Game.Dice == rules.Typed && s.Game.ByPost() }

// UsualPostStyle is what the posts use wherever the host has chosen nothing.
func (s *State) UsualPostStyle() poststyle.Style {
	usual := poststyle.Style{Markup: poststyle.BBCode, Zone: cmp.Or(s.Invitation.Zone, "UTC"), Round: "round", Currency: s.Game.Rules.Currency}
	if s.OnOwnForum() {
		usual.Round = "stage"
	}
	tables := len(s.Game.Tables())
	if tables == 0 {
		tables = cmp.Or((s.Capacity+3)/4, (len(s.Starters())+3)/4, 1)
	}
	for n := range min(tables, poststyle.MaxTables) {
		usual.Tables = append(usual.Tables, s.Game.TableNameAmong(n+1, tables))
	}
	return usual
}

// FullPostStyle is the host's style, with the usual in its gaps.
func (s *State) FullPostStyle() poststyle.Style {
	own, full := s.PostStyle, s.UsualPostStyle()
	full.Markup, full.Zone = cmp.Or(own.Markup, full.Markup), cmp.Or(own.Zone, full.Zone)
	full.Round, full.Currency = cmp.Or(own.Round, full.Round), cmp.Or(own.Currency, full.Currency)
	for i := range min(len(own.Tables), len(full.Tables)) {
		full.Tables[i] = cmp.Or(own.Tables[i], full.Tables[i])
	}
	return full
}
