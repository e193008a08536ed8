package record

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bunco/internal/refusal"
	"bunco/internal/text/tagged"
	"bunco/internal/text/textfile"
)

// maxLine leaves room for a round of many thousands of tables.
const maxLine = 4 << 20

var facts = tagged.NewUnion[Type]("entry", Facts())

// MarshalJSON writes the entry as one line, without the line end.
func (e Entry) MarshalJSON() ([]byte, error) { return e.append(make([]byte, 0, 128)) }

func (e Entry) append(line []byte) (_ []byte, err error) {
	if roll, ok := e.Fact.(Roll); ok {
		line, err = roll.append(line)
	} else {
		line, err = tagged.Append(line, e.Fact)
	}
	if err != nil || e.At.IsZero() {
		return line, err
	}
	line = append(line[:len(line)-1], `,"at":"`...)
	return append(e.At.UTC().AppendFormat(line, time.RFC3339Nano), `"}`...), nil
}

// UnmarshalJSON reads one line. It ignores fields that it does not know.
func (e *Entry) UnmarshalJSON(line []byte) error {
	if e.readPlainRoll(line) {
		return nil
	}
	return e.read(line)
}

func (e *Entry) read(line []byte) (err error) {
	*e = Entry{}
	e.Fact, err = facts.Decode(line, func(name string, v jsontext.Value) (bool, error) {
		if name != "at" {
			return false, nil
		}
		return true, tagged.Explain(json.Unmarshal(v, &e.At), name)
	})
	return err
}

// A LineError says which line of a record is at fault.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

// Read hands each entry of a record to apply, and stops at the first line that
// cannot be read or that apply refuses. Blank lines count in line numbers.
func Read(r io.Reader, apply func(Entry) error) error {
	lines := bufio.NewScanner(textfile.NewReader(r))
	lines.Buffer(make([]byte, 64<<10), maxLine)
	lines.Split(splitLines)
	n := 1
	for ; lines.Scan(); n++ {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		var e Entry
		err := e.UnmarshalJSON(line)
		if err == nil {
			err = apply(e)
		}
		if err != nil {
			return &LineError{n, err}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return &LineError{n, refusal.TooLarge.Say("This line is longer than %d MB.", maxLine>>20)}
	}
	return lines.Err()
}

// splitLines ends a line at LF, CRLF or a lone CR.
func splitLines(text []byte, atEOF bool) (int, []byte, error) {
	advance, line, err := bufio.ScanLines(text, atEOF)
	if line == nil {
		line, advance = bytes.TrimSuffix(text, []byte("\r")), 0
	}
	if cr := bytes.IndexByte(line, '\r'); cr >= 0 {
		return cr + 1, line[:cr], nil
	}
	if advance == 0 {
		line = nil
	}
	return advance, line, err
}

// Append adds entries to some JSON Lines.
func Append(lines []byte, entries ...Entry) (_ []byte, err error) {
	for _, e := range entries {
		if lines, err = e.append(lines); err != nil {
			return nil, err
		}
		lines = append(lines, '\n')
	}
	return lines, nil
}

// Write writes entries as JSON Lines.
func Write(w io.Writer, entries ...Entry) error {
	lines, err := Append(nil, entries...)
	if err != nil {
		return err
	}
	if _, err := w.Write(lines); err != nil {
		return fmt.Errorf("write the record: %w", err)
	}
	return nil
}
