package typedin

import (
	"cmp"
	"regexp"
	"strings"

	"bunco/internal/refusal"
)

// The hour, what separates it from the minutes, the minutes, and any words.
var clockParts = regexp.MustCompile(`^(?:at )?(\d\d?)(?:( ?h ?|[:. ]?)(\d\d)(?::00)?)? ?(?:o'? ?clock ?)?([a-z. ]*)$`)

type half int

const (
	unspecified half = iota
	morning
	afternoon
	allDay // the 24-hour clock
)

// halves has its words without spaces or dots.
var halves = map[string]half{
	"":   unspecified,
	"am": morning, "a": morning, "inthemorning": morning,
	"pm": afternoon, "p": afternoon, "intheafternoon": afternoon, "intheevening": afternoon,
	"h": allDay, "uhr": allDay,
}

// Clock reads a time of day: "7pm", "19:00", "noon". Two digits of hour with
// minutes are the 24-hour clock, as that is what a browser's time field sends.
func Clock(text string) (hour, minute int, err error) {
	const hint = "Write it like 7:30 pm or 19:30."
	typed := tidy(text)
	switch strings.Trim(strings.TrimPrefix(strings.TrimPrefix(typed, "12:00"), "12"), " .") {
	case "noon", "midday":
		return 12, 0, nil
	case "midnight":
		return 0, 0, nil
	}
	if typed == "" {
		return 0, 0, refusal.Malformed.Say("The time is missing. %s", hint)
	}
	parts := clockParts.FindStringSubmatch(typed)
	if parts == nil {
		return 0, 0, refuse(text, "is not a time of day. %s", hint)
	}
	hour, minute = number(parts[1]), number(parts[3])
	said, known := halves[withoutMarks.Replace(parts[4])]
	if !known || hour > 23 || minute > 59 {
		return 0, 0, refuse(text, "is not a time of day. %s", hint)
	}
	switch said {
	case morning, afternoon:
		if said == morning && hour > 12 || said == afternoon && hour == 0 {
			return 0, 0, refuse(text, "is both before and after noon. %s", hint)
		}
		hour %= 12
		if said == afternoon {
			hour += 12
		}
	case unspecified:
		plain := hour == 0 || hour > 12 || strings.Contains(parts[2], "h") || len(parts[1]) == 2 && parts[3] != ""
		if !plain {
			return 0, 0, refuse(text, "could be morning or evening. Write %d:%s am or %[1]d:%[2]s pm.", hour, cmp.Or(parts[3], "00"))
		}
	case allDay:
	}
	return hour, minute, nil
}
