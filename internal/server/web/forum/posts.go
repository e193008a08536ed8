package forum

import (
	"cmp"
	"fmt"

	"github.com/a-h/templ"

	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/poststyle"
	"bunco/internal/format/report"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

type postsView struct {
	*ui.Basics
	markup      poststyle.Markup
	due, others []report.Post
	paging      ui.Paging
}

// markupOf is the host's, unless the address asks for another.
func markupOf(c *ui.Context, forum *report.Forum) poststyle.Markup {
	if asked := poststyle.Markup(c.Request.URL.Query().Get("as")); asked.Valid() {
		return asked
	}
	return forum.Style.Markup
}

// postCards has the posts that fit this moment, and the rest in a fold.
func postCards(c *ui.Context, forum *report.Forum) templ.Component {
	const perPage = 50
	posts, paging := ui.Paginate(c, forum.Posts(), perPage, func(p report.Post) string { return p.Title })
	v := &postsView{Basics: c.Basics, markup: markupOf(c, forum), paging: paging}
	for _, p := range posts {
		if p.Due {
			v.due = append(v.due, p)
		} else {
			v.others = append(v.others, p)
		}
	}
	return v.html()
}

func postID(p report.Post) string { return fmt.Sprint("post-", p.Kind, "-", p.Table, "-", p.Due) }

// postName says where a post goes or, for the game's own thread, what it is.
func postName(p report.Post) string {
	return cmp.Or(p.Thread, map[report.PostKind]string{report.SignupPost: "Sign-up call", report.StandingsPost: "Standings", report.PayoutsPost: "Payouts"}[p.Kind])
}

type styleView struct {
	*ui.Basics
	own, usual poststyle.Style
	markup     poststyle.Markup
	zone       guests.Zone
}

// styleFold shows only what she has typed, and the defaults as hints, so that those go on following the event.
func styleFold(c *ui.Context, forum *report.Forum) templ.Component {
	v := &styleView{Basics: c.Basics, own: c.PostStyle, usual: c.UsualPostStyle(), markup: markupOf(c, forum), zone: forum.Style.Zone}
	v.own.Zone = cmp.Or(v.own.Zone, c.Invitation.Zone)
	v.own.Tables = make([]string, len(v.usual.Tables))
	copy(v.own.Tables, c.PostStyle.Tables)
	return v.html()
}

func tableNameField(i int) string { return "table-" + ui.Number(i+1) }

func (v *styleView) typed(field, otherwise string) string {
	return v.Typed("set-post-style", field, otherwise)
}

// setPostStyle reads the tables' names from numbered fields, since an empty one must keep its place.
func setPostStyle(r *handle.Request, f handle.Form) (string, error) {
	style := poststyle.Style{Markup: poststyle.Markup(f.Get("markup")), Zone: guests.Zone(f.Get("zone")), Round: f.Get("word"), Currency: f.Get("currency")}
	for i := range poststyle.MaxTables {
		style.Tables = append(style.Tables, f.Get(tableNameField(i)))
	}
	_, err := r.Do(f, event.SetPostStyle{Style: style})
	return ui.Path(r.Event.ID, "forum"), err
}
