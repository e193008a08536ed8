package live

import (
	"bunco/internal/access"
	"bunco/internal/guests"
	"bunco/internal/record"
	"bunco/internal/refusal"
	"bunco/internal/thread"
)

// SetTables limits how many tables will play. Later sign-ups wait, in order.
type SetTables struct {
	Tables int `json:"tables" doc:"0 is as many as it takes."`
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

func (SetTables) Type() record.Type     { return "set-tables" }
func (Say) Type() record.Type           { return "say" }
func (RemoveMessage) Type() record.Type { return "remove-message" }

func (t *tx) setTables(by Caller, a SetTables) error {
	switch err := by.Actor().MustHost(); {
	case err != nil:
		return err
	case t.game.Started():
		return refusal.Started.Say("Play has started. To add or take away a table now, seat the next round by hand.")
	case a.Tables < 0 || a.Tables > guests.Max/4:
		return refusal.Malformed.Say("The number of tables must be from 1 to %d.", guests.Max/4)
	}
	t.editRow().Capacity, t.guestsChanged = 4*a.Tables, true
	t.settle()
	return nil
}

// settle moves the waiting list up or down. Once play starts, it is seats that people wait for.
func (t *tx) settle() {
	if !t.game.Started() {
		t.change.Guests = append(t.change.Guests, t.guests.Settle(t.row.Capacity)...)
	}
}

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

func (t *tx) say(by Caller, a Say) error {
	if err := t.maySay(by.Identity, a.Table); err != nil {
		return err
	}
	text, err := thread.Text(a.Text)
	if err != nil {
		return err
	}
	if len(t.threads.Messages) >= thread.MaxMessages {
		return refusal.Full.Say("This event has had %d messages, which is the most.", thread.MaxMessages)
	}
	t.putMessage(t.threads.Add(thread.Message{Table: a.Table, Author: by.Player, Text: text, At: t.env.Now}))
	return nil
}

func (t *tx) removeMessage(by Caller, a RemoveMessage) error {
	if err := by.Actor().MustHost(); err != nil {
		return err
	}
	if a.Message < 1 || a.Message > len(t.threads.Messages) {
		return refusal.NotFound.Say("There is no such message.")
	}
	m := t.threads.Messages[a.Message-1]
	m.Text, m.Removed = "", true
	t.putMessage(*m)
	return nil
}

func (t *tx) putMessage(m thread.Message) {
	t.change.Messages = append(t.change.Messages, m)
	t.play.Tables = append(t.play.Tables, m.Table)
}
