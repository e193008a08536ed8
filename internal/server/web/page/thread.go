package page

import (
	"cmp"
	"slices"
	"strconv"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/thread"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

const (
	postsToAPage = 40
	latestPosts  = 8
)

// Thread is one table's rolls, messages and notices, the newest first.
func Thread(s Scene) (Page, error) {
	n, _ := strconv.Atoi(s.Request.PathValue("table"))
	if !s.Threads.Kept() || len(s.Threads.Of(n)) == 0 {
		return Page{}, refusal.NotFound.Say("There is no thread for that table.")
	}
	posts := s.Threads.Of(n)
	w := window[thread.Post]{Pages: (len(posts) + postsToAPage - 1) / postsToAPage}
	w.Page = s.asked("page", w.Pages, 1)
	w.Items = newest(posts[:len(posts)-(w.Page-1)*postsToAPage], postsToAPage)
	return Page{Title: "Thread: " + s.Game.TableName(n), Tab: tablesTab, Body: s.thread(n, w), Changed: s.following(n).And(live.Cards)}, nil
}

func newest(posts []thread.Post, n int) []thread.Post {
	latest := slices.Clone(posts[max(len(posts)-n, 0):])
	slices.Reverse(latest)
	return latest
}

// speaker returns who on this device writes in a table's thread: a player there, or else the host.
func (s Scene) speaker(table int, me record.ID) (access.Identity, bool) {
	for _, id := range append([]record.ID{me}, s.mine()...) {
		if who := access.AsPlayer(id); id != "" && s.MaySay(who, table) == nil {
			return who, true
		}
	}
	return asHost, s.isHost() && s.MaySay(asHost, table) == nil
}

func (s Scene) author(m *thread.Message) string { return cmp.Or(s.Label(m.Author), "The host") }

// otherThreads returns the numbers of the tables near one, for a room of any size.
func (s Scene) otherThreads(table int) []int {
	var tables []int
	for n := max(table-3, 1); n <= table+3 && len(s.Threads.Of(n)) > 0; n++ {
		tables = append(tables, n)
	}
	return tables
}
