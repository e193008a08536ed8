package web

import (
	"net/http"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/format/paste"
	"bunco/internal/refusal"
	"bunco/internal/server/web/page"
)

// typedRoll enters three faces. The roll that would ring the bell is asked about first.
func (v *eventRequest) typedRoll(_ http.ResponseWriter, f form) (next string, err error) {
	faces, err := dice.ReadExactly(3, f.Get("dice"))
	if err != nil {
		return "", err
	}
	roll := game.Roll{Table: f.hidden("table"), Dice: (*[3]dice.Face)(faces), Seen: f.seen()}
	if f.Has("sure") {
		_, err = v.do(f, roll)
		return page.Path(v.event.ID), err
	}
	by, err := v.sender(f)
	if err != nil {
		return "", err
	}
	err = v.look(func(s page.Scene) error {
		r := s.Game.Current()
		if r == nil {
			return nil
		}
		if t := r.Table(roll.Table); t != nil && s.Game.MayRoll(t, by.Actor()) && s.Game.WouldRing(r, t, *roll.Dice) {
			f.Del("do")
			next = page.Path(v.event.ID, "last-roll") + "?" + f.Encode()
		}
		return nil
	})
	if err == nil && next == "" {
		_, err = v.do(f, roll)
	}
	return next, err
}

func (v *eventRequest) typedTiebreak(_ http.ResponseWriter, f form) (string, error) {
	tiebreak := record.Tiebreak{Table: f.hidden("table")}
	for team := range record.Team(2) {
		face, err := dice.ReadExactly(1, f.Get(page.PointsCell(team)))
		if err != nil {
			return "", err
		}
		tiebreak.Dice[team] = face[0]
	}
	_, err := v.do(f, game.Tiebreak{Tiebreak: tiebreak, Seen: f.seen()})
	return "", err
}

// paste shows how some lines are read, and saves them once the host has seen that.
func (v *eventRequest) paste(_ http.ResponseWriter, f form) (string, error) {
	if _, err := v.host(); err != nil {
		return "", err
	}
	var read paste.Paste
	err := v.look(func(s page.Scene) (err error) {
		read, err = paste.Read(s.Game, f.Get("text"))
		return err
	})
	switch {
	case err != nil || f.Has("change"):
		v.shown = &page.Shown{}
		return "", err
	case !f.Has("save"):
		v.shown = &page.Shown{Paste: read}
		return "", nil
	}
	_, err = v.do(f, game.Rolls{Rolls: read.Rolls, Seen: f.seen()})
	return page.Path(v.event.ID, "host"), err
}

// away takes the day that someone will be back on, in their own time zone.
func (v *eventRequest) away(_ http.ResponseWriter, f form) (string, error) {
	a := game.Away{Player: f.id("player")}
	if day := f.Get("until"); day != "" {
		var err error
		if a.Until, err = time.ParseInLocation(time.DateOnly, day, guests.Zone(f.Get("zone")).Location()); err != nil {
			return "", refusal.Malformed.Say("Please give the day as year-month-day, such as 2026-11-30.")
		}
	}
	_, err := v.do(f, a)
	return "", err
}
