package eventfile

import (
	"compress/gzip"
	"io"

	"github.com/go-json-experiment/json"

	"bunco/internal/event/guests"
	"bunco/internal/event/pot"
	"bunco/internal/event/potluck"
	"bunco/internal/event/thread"
)

// Write writes an event's file. The record must come to that many entries.
func Write(w io.Writer, e Event, entries int, writeRecord func(io.Writer) error) error {
	h, err := headerOf(e, entries)
	if err != nil {
		return err
	}
	compressed := gzip.NewWriter(w)
	if err := writeLine(compressed, h); err != nil {
		return err
	}
	for _, g := range e.Guests {
		if err := writeLine(compressed, guestOf(g)); err != nil {
			return err
		}
	}
	for _, m := range e.Messages {
		if err := writeLine(compressed, messageOf(m)); err != nil {
			return err
		}
	}
	if err := writeRecord(compressed); err != nil {
		return err // left unclosed, so that it cannot pass for a whole file
	}
	return compressed.Close()
}

func writeLine[T any](w io.Writer, v T) error {
	line, err := json.Marshal(v)
	if err == nil {
		_, err = w.Write(append(line, '\n'))
	}
	return err
}

func headerOf(e Event, entries int) (header, error) {
	house, err := json.Marshal(e.Plan.Rules)
	i := e.Invitation
	return header{
		Format: Format, Saved: e.Saved, Guests: len(e.Guests), Messages: len(e.Messages), Entries: entries,
		Title: e.Plan.Title, Dice: string(e.Plan.Dice), Rules: house,
		Signups: e.Signups, Capacity: e.Capacity, CheckIn: e.CheckIn, SignupsClosed: e.SignupsClosed, Ceremony: e.Ceremony,
		Invitation: occasion{Starts: i.Starts, Timed: i.Timed, Zone: string(i.Zone), Where: i.Where, Note: i.Note},
		Wanted:     mapSlice(e.Wanted, func(c potluck.Course) course { return course(c) }),
		Pot:        moneyOf(e.Pot),
	}, err
}

func moneyOf(p pot.Plan) money {
	return money{
		BuyIn: p.BuyIn, Kept: worth(p.Kept), KeptFor: p.KeptFor,
		Door: door{Name: p.Door.Name, Worth: worth(p.Door.Worth), Winner: string(p.Door.Winner)},
		Prizes: mapSlice(p.Prizes, func(p pot.Prize) prize {
			return prize{For: string(p.For), Name: p.Name, Places: mapSlice(p.Places, func(w pot.Worth) worth { return worth(w) })}
		}),
	}
}

func guestOf(g guests.Guest) guest {
	line := guest{
		ID: string(g.ID), Name: g.Name, Label: g.Player().Label, Computer: g.Computer, Email: string(g.Email),
		ReplyOrder: g.ReplyOrder, BroughtBy: string(g.BroughtBy), Relation: string(g.Relation),
		OnlyEating: g.OnlyEating, Waiting: g.Waiting, Present: g.Present, Paid: g.Paid,
		PaidAgain: g.PaidAgain, Phone: g.Listing.Phone, Note: g.Listing.Note, Also: g.Also,
		Dishes: mapSlice(g.Dishes, func(d potluck.Dish) dish {
			return dish{Name: d.Name, Course: d.Course, Note: d.Note, Diets: mapSlice(d.Diets, func(d potluck.Diet) string { return string(d) })}
		}),
	}
	for word, reply := range replies {
		if reply == g.Reply {
			line.Reply = word
		}
	}
	return line
}

func messageOf(m thread.Message) message {
	return message{After: m.After, Table: m.Table, Author: string(m.Author), Text: m.Text, At: m.At, Removed: m.Removed}
}

// mapSlice converts a list, and keeps a missing one apart from an empty one.
func mapSlice[From, To any](list []From, convert func(From) To) []To {
	if list == nil {
		return nil
	}
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
