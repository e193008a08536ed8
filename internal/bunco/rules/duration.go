package rules

import (
	"fmt"
	"strings"
	"time"
)

// A Duration is a length of time in the rules. Zero is none.
type Duration time.Duration

// Std converts to the standard library's type.
func (d Duration) Std() time.Duration { return time.Duration(d) }

// MarshalText writes "24h" rather than "24h0m0s".
func (d Duration) MarshalText() ([]byte, error) {
	text := d.Std().String()
	if strings.HasSuffix(text, "m0s") {
		text = strings.TrimSuffix(text, "0s")
	}
	if strings.HasSuffix(text, "h0m") {
		text = strings.TrimSuffix(text, "0m")
	}
	return []byte(text), nil
}

// Words says the duration as a person would: "3 minutes".
func (d Duration) Words() string {
	units := []struct {
		size time.Duration
		name string
	}{{time.Hour, "hour"}, {time.Minute, "minute"}, {time.Second, "second"}}
	for _, unit := range units {
		if d.Std()%unit.size == 0 {
			return Count(int(d.Std()/unit.size), unit.name)
		}
	}
	return fmt.Sprintf("%g seconds", d.Std().Seconds())
}
