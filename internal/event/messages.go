package event

import (
	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/thread"
	"bunco/internal/refusal"
)

func init() {
	register(Spec{Who: hostOrPlayer, Doc: "Adds a message to a table's thread."}, Say.run)
	register(Spec{Who: host, Doc: "Erases a message's text."}, RemoveMessage.run)
}

// Say adds a message to a table's thread.
type Say struct {
	Table int    `json:"table"`
	Text  string `json:"text"`
}

// RemoveMessage takes a message's text out of its thread for good.
type RemoveMessage struct {
	Message int `json:"message"`
}

func (Say) Type() record.Type           { return "say" }
func (RemoveMessage) Type() record.Type { return "remove-message" }

// MaySay refuses someone who cannot write in a table's thread.
func (s *State) MaySay(who access.Identity, table int) error {
	switch {
	case who.Role != access.Host && (who.Role != access.Player || s.Game.TableNumberOf(who.Player) != table):
		return refusal.NotYours.Say("Only those at a table, and the host, can write in its thread.")
	case !s.Threads.Kept() || table < 1 || table > len(s.Game.Tables()):
		return refusal.NoSuchTable.Say("There is no thread for table %d.", table)
	}
	return nil
}

func (c Say) run(t *Tx) error {
	if err := t.MaySay(t.by.Identity, c.Table); err != nil {
		return err
	}
	text, err := thread.Text(c.Text)
	if err != nil {
		return err
	}
	if err := t.Threads.RoomFor(t.by.Player); err != nil {
		return err
	}
	t.putMessage(t.Threads.Add(thread.Message{Table: c.Table, Author: t.by.Player, Text: text, At: t.env.Now}))
	return nil
}

func (c RemoveMessage) run(t *Tx) error {
	if c.Message < 1 || c.Message > len(t.Threads.Messages) {
		return refusal.NotFound.Say("There is no such message.")
	}
	m := t.Threads.Messages[c.Message-1]
	if m.Removed {
		return nil // a needless scrub would hold up every event
	}
	m.Text, m.Removed, t.change.Scrub = "", true, true
	t.putMessage(*m)
	return nil
}

func (t *Tx) putMessage(m thread.Message) {
	t.change.Messages = append(t.change.Messages, m)
	t.change.Play.Tables = append(t.change.Play.Tables, m.Table)
}
