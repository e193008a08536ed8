package live

import (
	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/thread"
	"bunco/internal/refusal"
)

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
func (v View) MaySay(who access.Identity, table int) error { return v.data.maySay(who, table) }

func (d *data) maySay(who access.Identity, table int) error {
	switch {
	case who.Role != access.Host && (who.Role != access.Player || d.game.TableNumberOf(who.Player) != table):
		return refusal.NotYours.Say("Only those at a table, and the host, can write in its thread.")
	case !d.threads.Kept() || table < 1 || table > len(d.game.Tables()):
		return refusal.NoSuchTable.Say("There is no thread for table %d.", table)
	}
	return nil
}

func (a Say) run(t *tx, by Caller) error {
	if err := t.maySay(by.Identity, a.Table); err != nil {
		return err
	}
	text, err := thread.Text(a.Text)
	if err != nil {
		return err
	}
	if err := t.threads.RoomFor(by.Player); err != nil {
		return err
	}
	t.putMessage(t.threads.Add(thread.Message{Table: a.Table, Author: by.Player, Text: text, At: t.env.Now}))
	return nil
}

func (a RemoveMessage) runAsHost(t *tx) error {
	if a.Message < 1 || a.Message > len(t.threads.Messages) {
		return refusal.NotFound.Say("There is no such message.")
	}
	m := t.threads.Messages[a.Message-1]
	if m.Removed {
		return nil // scrubbing holds up every event
	}
	m.Text, m.Removed, t.change.Scrub = "", true, true
	t.putMessage(*m)
	return nil
}

func (t *tx) putMessage(m thread.Message) {
	t.change.Messages = append(t.change.Messages, m)
	t.play.Tables = append(t.play.Tables, m.Table)
}
