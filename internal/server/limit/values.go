package limit

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"

	"bunco/internal/refusal"
)

// maxValues is more than the longest guest list has, counting keys and brackets.
const maxValues = 200_000

// Values refuses JSON with so many parts that it would take many times its own
// size to decode. It leaves any other fault for the decoder to name.
func Values(text []byte) error {
	if len(text) <= maxValues {
		return nil
	}
	d := jsontext.NewDecoder(bytes.NewBuffer(text))
	for range maxValues + 1 {
		if _, err := d.ReadToken(); err != nil {
			return nil //nolint:nilerr // The text has ended, or decoding will stop here too.
		}
	}
	return refusal.TooLarge.Say("That is too much to send at once. The most is %d values.", maxValues)
}
