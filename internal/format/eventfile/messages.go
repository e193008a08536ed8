package eventfile

import (
	"bufio"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/thread"
	"bunco/internal/refusal"
)

func readMessages(lines *bufio.Reader, h header) ([]thread.Message, error) {
	var all []thread.Message
	earliest := 1
	for n := 1; n <= h.Messages; n++ {
		line, err := readLine[message](lines)
		m := thread.Message{ID: n, After: line.After, Table: line.Table, Author: record.ID(line.Author), At: line.At.UTC(), Removed: line.Removed}
		switch {
		case err != nil:
		case m.After < earliest || m.After > h.Entries:
			err = refusal.Malformed.Say("It is out of order, or has no place in the record.")
		case m.Table < 1 || m.Table > game.MaxTables:
			err = refusal.Malformed.Say("There is no table %d.", m.Table)
		case !m.Removed:
			m.Text, err = thread.Text(line.Text)
		}
		if err == nil {
			err = checkTime(m.At)
		}
		if err != nil {
			return nil, inPart(err, "Message %d", n)
		}
		all, earliest = append(all, m), m.After
	}
	return all, nil
}
