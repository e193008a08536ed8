package page

import (
	"strconv"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/format/report"
	"bunco/internal/refusal"
)

// Paste takes rolls copied from a forum, and shows how they are read before they are saved.
func Paste(s Scene) (Page, error) {
	if s.Game.Dice != rules.Typed {
		return Page{}, refusal.NotFound.Say("This event’s rolls are not typed in.")
	}
	return Page{Title: "Paste rolls", Tab: hostTab, Body: s.paste()}, s.mustHost()
}

// LastRoll asks, before a typed roll rings the bell, whether the other tables are all entered.
func LastRoll(s Scene) (Page, error) {
	query := s.Request.URL.Query()
	faces, err := dice.ReadExactly(3, query.Get("dice"))
	if err != nil {
		return Page{}, err
	}
	p := Page{Title: "Ring the bell?", Tab: playTab, Body: s.lastRollGone(), Changed: s.AnyChanged()}
	if s.Game.Phase() == game.Playing {
		n, _ := strconv.Atoi(query.Get("table"))
		if t := s.Game.Current().Table(n); t != nil && number(t.Version) == query.Get("version") {
			p.Body = s.lastRoll(faces, query)
		}
	}
	return p, nil
}

// Copy has the state of play as text for a forum.
func Copy(s Scene) (Page, error) {
	markdown := s.Request.URL.Query().Get("as") == "markdown"
	return Page{Title: "Copy for a forum", Tab: hostTab, Body: s.copyPage(report.Posts(s.Game, s.Results()), markdown), Changed: s.AnyChanged()}, nil
}

func postText(p report.Post, markdown bool) string {
	if markdown {
		return p.Markdown()
	}
	return p.BBCode()
}

// typist returns who on this page enters a table's dice: its player, or else the host.
func (v tableView) typist() (access.Identity, bool) {
	if v.me != "" && (v.mayRoll() || !v.isHost()) {
		return access.AsPlayer(v.me), true
	}
	return asHost, v.isHost()
}

func (v tableView) needsHighDie() bool {
	return v.table.Stage == game.BreakingTie && v.rules().Tie == rules.HighDie
}

// Dice says how the server's dice can be checked, and checks them once it can.
func Dice(s Scene) (Page, error) {
	if s.Game.Dice != rules.Rolled {
		return Page{}, refusal.NotFound.Say("This event uses real dice, so there is nothing for us to check.")
	}
	return Page{Title: "Are the dice fair?", Tab: rulesTab, Body: s.dice(), Changed: s.RoomChanged()}, nil
}

// A MailChoice is the question behind a link in a mail, or its answer.
type MailChoice struct {
	Title       string
	Email       guests.Email
	Start, Done bool
	Back        string // the event's page, if this browser may see it
}
