// Package thread is each table's running story, as on a forum: every roll, the
// players' messages, and notices. Only the messages are stored. The rest is
// rebuilt from the record whenever an event is loaded.
package thread

import (
	"slices"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

const (
	// MaxText is the longest message, in characters.
	MaxText = 2000
	// MaxMessages is the most that one event keeps, and maxEach the most of them from one player.
	MaxMessages, maxEach = 20_000, 2000
	// maxTables is the largest room that has threads, unless it plays by post.
	maxTables = 25
)

// A Message is something that a player or the host wrote.
type Message struct {
	ID      int       `json:"id"`    // from 1, in order
	After   int       `json:"after"` // how many entries the record had
	Table   int       `json:"table"`
	Author  record.ID `json:"author,omitzero"` // empty for the host
	Text    string    `json:"text,omitzero"`
	At      time.Time `json:"at"`
	Removed bool      `json:"removed,omitzero"`
}

// Text tidies what someone typed as a message, or says why it cannot be one.
func Text(typed string) (string, error) {
	text, err := names.Paragraphs("message", typed, MaxText)
	if err == nil && text == "" {
		err = refusal.Malformed.Say("Please write a message first.")
	}
	return text, err
}

// A Post is a notice, a roll or a message.
type Post struct {
	At      time.Time
	Notice  string
	Roll    *Roll
	Message *Message
}

// A Roll is a throw, with what it takes to show it after its round has gone.
type Roll struct {
	game.Throw
	Target    dice.Face
	TakenBack bool
	round     int
}

// Threads is every table's posts, oldest first.
type Threads struct {
	Messages []*Message

	game      *game.State
	posts     map[int][]Post
	placed    int // how many messages are among the posts
	disabled  bool
	announced announced
}

// Follow returns the threads of a game that has no entries yet, and keeps them current.
func Follow(g *game.State) *Threads {
	t := &Threads{game: g, posts: map[int][]Post{}}
	g.OnApply = t.onApply
	return t
}

// Update takes stored messages in order, and returns the tables that changed. A
// message joins its thread once the entries before it have been applied.
func (t *Threads) Update(messages []Message) (tables []int) {
	for _, m := range messages {
		switch i := m.ID - 1; {
		case i < 0 || i >= len(t.Messages):
			t.Messages = append(t.Messages, &m)
		case m.Removed != t.Messages[i].Removed:
			*t.Messages[i] = m
		default:
			continue
		}
		tables = append(tables, m.Table)
	}
	t.placeMessages()
	return tables
}

// Kept reports whether this event has threads.
func (t *Threads) Kept() bool { return t.game.Started() && t.game.Dice.ByRoll() && !t.disabled }

// Of returns a table's posts.
func (t *Threads) Of(table int) []Post { return t.posts[table] }

// RoomFor refuses a message from someone who has written too many. The host has no id.
func (t *Threads) RoomFor(author record.ID) error {
	if len(t.Messages) >= MaxMessages {
		return refusal.Full.Say("This event has had %d messages, which is the most.", MaxMessages)
	}
	written := 0
	for _, m := range t.Messages {
		if m.Author == author {
			written++
		}
	}
	if author != "" && written >= maxEach {
		return refusal.Full.Say("You have written %d messages, which is the most for one player.", maxEach)
	}
	return nil
}

// Add puts a new message at the end of its table's thread.
func (t *Threads) Add(m Message) Message {
	m.ID, m.After = len(t.Messages)+1, t.game.Length
	t.Messages = append(t.Messages, &m)
	t.placeMessages()
	return m
}

func (t *Threads) placeMessages() {
	for ; t.placed < len(t.Messages) && t.Messages[t.placed].After <= t.game.Length; t.placed++ {
		m := t.Messages[t.placed]
		t.posts[m.Table] = append(t.posts[m.Table], Post{At: m.At, Message: m})
	}
}

func (t *Threads) takeBack(table int) {
	for _, p := range slices.Backward(t.posts[table]) {
		if p.Roll != nil && !p.Roll.TakenBack && p.Roll.round == t.game.Current().Number {
			// The undo may have been of a tie-break, which leaves the rolls standing.
			recent := t.game.Current().Table(table).Recent
			p.Roll.TakenBack = len(recent) == 0 || recent[len(recent)-1].Seq != p.Roll.Seq
			return
		}
	}
}
