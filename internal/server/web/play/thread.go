package play

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/thread"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/web/ui"
)

const (
	postsToAPage = 40
	latestPosts  = 8
)

// A threadView is some of one table's posts, the newest first, and the form to add one.
type threadView struct {
	*ui.Basics
	table    int
	posts    []postView
	speaker  access.Identity
	maySay   bool
	messages int // in all threads, which makes the form safe to send twice
}

// A postView is a roll, a message or a notice.
type postView struct {
	at        time.Time
	notice    string
	roll      *throwView
	takenBack bool
	message   thread.Message // its ID is 0 for the other kinds
	author    string
}

func newThreadView(c *ui.Context, table int, me record.ID, posts []thread.Post, most int) *threadView {
	v := &threadView{Basics: c.Basics, table: table, messages: len(c.Threads.Messages)}
	v.speaker, v.maySay = speaker(c, table, me)
	for _, p := range slices.Backward(posts[max(len(posts)-most, 0):]) {
		post := postView{at: p.At, notice: p.Notice}
		if p.Roll != nil {
			post.roll, post.takenBack = new(newThrowView(c, p.Roll.Throw, p.Roll.Target, "")), p.Roll.TakenBack
		} else if p.Message != nil {
			post.message, post.author = *p.Message, cmp.Or(c.Label(p.Message.Author), "The host")
		}
		v.posts = append(v.posts, post)
	}
	return v
}

func threadPage(c *ui.Context) (ui.Page, error) {
	n, _ := strconv.Atoi(c.Request.PathValue("table"))
	if !c.Threads.Kept() || len(c.Threads.Of(n)) == 0 {
		return ui.Page{}, refusal.NotFound.Say("There is no thread for that table.")
	}
	posts, name := c.Threads.Of(n), c.Game.TableName(n)
	paging := ui.Paging{Pages: (len(posts) + postsToAPage - 1) / postsToAPage}
	paging.Page = c.QueryInt("page", paging.Pages, 1)
	v := newThreadView(c, n, "", posts[:len(posts)-(paging.Page-1)*postsToAPage], postsToAPage)
	return ui.Page{Title: "Thread: " + name, Tab: ui.TablesTab, Body: v.html(name, nearbyThreads(c, n), paging), Changed: c.Following(n).And(live.Cards)}, nil
}

// latestAt is the end of a table's thread, on the page of someone who plays or watches there.
func latestAt(c *ui.Context, table int, me record.ID) templ.Component {
	return newThreadView(c, table, me, c.Threads.Of(table), latestPosts).latest()
}

// speaker returns who on this device writes in a table's thread: a player there, or else the host.
func speaker(c *ui.Context, table int, me record.ID) (access.Identity, bool) {
	for _, id := range append([]record.ID{me}, c.Mine...) {
		if who := access.AsPlayer(id); id != "" && c.MaySay(who, table) == nil {
			return who, true
		}
	}
	return ui.AsHost, c.IsHost && c.MaySay(ui.AsHost, table) == nil
}

// nearbyThreads returns a few tables on each side of one, since a room may have hundreds.
func nearbyThreads(c *ui.Context, table int) []ui.Option {
	var tables []ui.Option
	for n := max(table-3, 1); n <= table+3 && len(c.Threads.Of(n)) > 0; n++ {
		tables = append(tables, ui.Option{Value: ui.Number(n), Label: c.Game.TableName(n)})
	}
	return tables
}
