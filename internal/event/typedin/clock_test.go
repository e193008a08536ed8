package typedin

import (
	"fmt"
	"testing"
	"time"
)

var clocks = map[string][]string{
	"19:00": {"7pm", "7 PM", "7p", "19:00", "1900", "19", "19h", "19 Uhr", "19:00:00", "19:00 pm", "at 7 o’clock in the evening"},
	"19:30": {"7:30 p.m.", "7.30pm", "730pm", "7:30\u202fPM", "19.30", "19h30", "19 h 30", "１９：３０"},
	"07:30": {"07:30", "0730", "7:30am", "7h30"},
	"10:30": {"10:30", "10:30 a.m."},
	"12:00": {"noon", "Midday", "12 noon", "12pm", "12:00"},
	"00:00": {"midnight", "12am", "0:00", "0000"},
}

func TestClock(t *testing.T) {
	for want, texts := range clocks {
		for _, text := range texts {
			if hour, minute, err := Clock(text); err != nil || fmt.Sprintf("%02d:%02d", hour, minute) != want {
				t.Errorf("%q: got %d:%02d, %v; want %s", text, hour, minute, err, want)
			}
		}
	}
	wantRefusals(t, map[string][]string{
		"missing":                   {""},
		"Write 7:00 am or 7:00 pm.": {"7", "7 o'clock"},
		"Write 7:30 am or 7:30 pm.": {"7:30", "7.30", "730"},
		"morning or evening":        {"10", "12"},
		"before and after noon":     {"19am", "0:30 pm"},
		"not a time of day":         {"24:00", "19:60", "7:5pm", "7-9pm", "7pm EST", "half seven", "19:00:30", "7ish"},
	}, func(text string) error { _, _, err := Clock(text); return err })
}

func FuzzClock(f *testing.F) {
	for _, texts := range clocks {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		hour, minute, err := Clock(text)
		if err != nil {
			wantShortSentence(t, err)
			return
		}
		for _, layout := range []string{"15:04", "3:04 pm"} {
			written := time.Date(2026, 1, 1, hour, minute, 0, 0, time.UTC).Format(layout)
			if h, m, err := Clock(written); err != nil || h != hour || m != minute {
				t.Fatalf("%q is %d:%d, but %q is %d:%d, %v", text, hour, minute, written, h, m, err)
			}
		}
	})
}
