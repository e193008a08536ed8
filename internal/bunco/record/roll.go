package record

import (
	"bytes"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"bunco/internal/bunco/dice"
)

// Nearly all of a big record is rolls, so they are written and read without
// reflection. A fuzz test holds both to what the general code does.

func (r Roll) append(line []byte) ([]byte, error) {
	line = strconv.AppendInt(append(line, `{"type":"roll","table":`...), int64(r.Table), 10)
	line, err := jsontext.AppendQuote(append(line, `,"player":`...), r.Player)
	line = append(line, `,"dice":[`...)
	for i, face := range r.Dice {
		line = append(strconv.AppendInt(line, int64(face), 10), ",,]"[i])
	}
	if r.By != "" && err == nil {
		line, err = jsontext.AppendQuote(append(line, `,"by":`...), r.By)
	}
	return append(line, '}'), err
}

// readPlainRoll reads a roll that is laid out as we write one, or reports false.
func (e *Entry) readPlainRoll(line []byte) bool {
	c := cursor{rest: bytes.TrimSuffix(line, []byte("\n"))}
	if !c.skips(`{"type":"roll"`) {
		return false
	}
	r := Roll{Table: c.number(`,"table":`), Player: ID(c.text(`,"player":`))}
	for i, before := range [...]string{`,"dice":[`, ",", ","} {
		r.Dice[i] = dice.Face(c.number(before))
	}
	if c.skips(`],"by":`) {
		r.By = ID(c.text(""))
	} else {
		c.expect("]")
	}
	at := c.text(`,"at":`)
	e.Fact = r
	return !c.lost && string(c.rest) == "}" && isPlainTime(at) && e.At.UnmarshalText(at) == nil
}

// isPlainTime keeps out what package time forgives and JSON does not, such as a one-digit hour.
func isPlainTime(at []byte) bool {
	const seconds = len("2006-01-02T15:04:05")
	return len(at) > seconds && at[13] == ':' && at[seconds] != ',' && at[len(at)-1] == 'Z'
}

type cursor struct {
	rest []byte
	lost bool // something was not as expected
}

func (c *cursor) skips(text string) (found bool) {
	c.rest, found = bytes.CutPrefix(c.rest, []byte(text))
	return found
}

func (c *cursor) expect(text string) { c.lost = !c.skips(text) || c.lost }

// number reads a small whole number above 0.
func (c *cursor) number(before string) (n int) {
	c.expect(before)
	for ; len(c.rest) > 0 && c.rest[0] >= '0' && c.rest[0] <= '9' && n < 1e6; c.rest = c.rest[1:] {
		n = 10*n + int(c.rest[0]-'0')
		c.lost = c.lost || n == 0
	}
	c.lost = c.lost || n == 0
	return n
}

// text reads a string of ASCII with no escapes.
func (c *cursor) text(before string) []byte {
	c.expect(before)
	c.expect(`"`)
	end := 0
	for end < len(c.rest) && c.rest[end] >= ' ' && c.rest[end] <= '~' && c.rest[end] != '"' && c.rest[end] != '\\' {
		end++
	}
	text := c.rest[:end]
	c.rest = c.rest[end:]
	c.expect(`"`)
	return text
}
