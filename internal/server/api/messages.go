package api

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/event/thread"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

// messagesAtOnce keeps an answer small, since an event's messages can come to many megabytes.
const messagesAtOnce = 200

// Messages is a run of messages, oldest first.
type Messages struct {
	Messages []Message `json:"messages"`
	More     bool      `json:"more" doc:"There are later ones. Ask again, with the last id as after."`
}

// Message is something that a player or the host wrote in a table's thread.
type Message struct {
	ID      int       `json:"id" doc:"What remove-message takes."`
	Table   int       `json:"table"`
	Author  record.ID `json:"author" doc:"A player's id, or host. Empty once removed."`
	Text    string    `json:"text" doc:"Empty once removed."`
	At      time.Time `json:"at"`
	Removed bool      `json:"removed"`
}

func (a *api) messages(w http.ResponseWriter, r *http.Request) error {
	e, by, err := a.caller(r)
	if err != nil {
		return err
	}
	table, err := tableAsked(r)
	if err != nil {
		return err
	}
	after, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("after"), "0"))
	if err != nil || after < 0 {
		return refusal.Malformed.Say("after must be a message’s id, or 0.")
	}
	var found Messages
	err = e.ReadAs(by, func(v live.View) error {
		if table != 0 && (!v.Threads.Kept() || len(v.Threads.Of(table)) == 0) {
			return refusal.NotFound.Say("There is no thread for table %d.", table)
		}
		if all := v.Threads.Messages; v.Threads.Kept() {
			found = messagesOf(all[min(after, len(all)):], table)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return acknowledge(a, w, r, http.StatusOK, found)
}

// messagesOf copies the first messages, from one table alone if only is not 0.
func messagesOf(all []*thread.Message, only int) (found Messages) {
	for _, m := range all {
		if only != 0 && m.Table != only {
			continue
		}
		if found.More = len(found.Messages) == messagesAtOnce; found.More {
			break
		}
		shown := Message{ID: m.ID, Table: m.Table, At: m.At, Removed: m.Removed}
		if !m.Removed { // the pages do not say whose it was either
			shown.Author, shown.Text = cmp.Or(m.Author, record.ByHost), m.Text
		}
		found.Messages = append(found.Messages, shown)
	}
	return found
}
