package api

import (
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/event/poststyle"
	"bunco/internal/format/report"
	"bunco/internal/live"
)

// Posts are what a game master would post on her forum now.
type Posts struct {
	Style poststyle.Style `json:"style" doc:"With its defaults filled in."`
	Posts []Post          `json:"posts" doc:"Those that are due come first, and among tables the one that changed last."`
	Late  []LateTurn      `json:"late" doc:"The longest overdue first."`
}

// Post is the text for one thread.
type Post struct {
	Kind  report.PostKind `json:"kind" enum:"signup,picks,opening,turn,tiebreak,round-over,standings,payouts"`
	Table int             `json:"table,omitzero" doc:"Whose thread it is for. Left out for the game's own."`
	Due   bool            `json:"due" doc:"It fits this moment."`
	Text  string          `json:"text"`
}

// LateTurn is a table whose deadline has passed.
type LateTurn struct {
	Table    int       `json:"table"`
	Player   record.ID `json:"player,omitzero" doc:"Left out while more than one may roll next."`
	Partner  record.ID `json:"partner,omitzero" doc:"Who may now roll for them, if anyone."`
	Deadline time.Time `json:"deadline"`
}

func postsOf(v live.View) Posts {
	forum := report.NewForum(v.State, v.Now())
	all := Posts{Style: forum.Style}
	for _, p := range forum.Posts() {
		all.Posts = append(all.Posts, Post{p.Kind, p.Table, p.Due, p.Text(forum.Style.Markup)})
	}
	for _, t := range forum.Turns() {
		if t.Late > 0 {
			all.Late = append(all.Late, LateTurn{t.Table, t.Player, t.Partner, t.Deadline.UTC()})
		}
	}
	return all
}
