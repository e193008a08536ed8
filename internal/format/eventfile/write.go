package eventfile

import (
	"compress/gzip"
	"io"

	"github.com/go-json-experiment/json"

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
	if err := writePicture(compressed, e.Look.Picture); err != nil {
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
