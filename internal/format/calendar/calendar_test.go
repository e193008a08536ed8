package calendar_test

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	ics "github.com/arran4/golang-ical"

	"bunco/internal/event/invitation"
	"bunco/internal/format/calendar"
)

func wantCalendar(t *testing.T, typed invitation.Typed, title string, want map[ics.ComponentProperty]string) {
	t.Helper()
	now := time.Date(2026, time.November, 2, 12, 0, 0, 0, time.UTC)
	written, err := invitation.Read(typed)
	if err != nil {
		t.Fatal(err)
	}
	file := calendar.File(written, "abc", title, "https://example.org/i/X", 3*time.Hour, now)
	parsed, err := ics.ParseCalendar(strings.NewReader(file))
	if err != nil || len(parsed.Events()) != 1 {
		t.Fatalf("not one event (%v): %s", err, file)
	}
	for line := range strings.Lines(file) {
		if text, ended := strings.CutSuffix(line, "\r\n"); !ended || len(text) > 75 || !utf8.ValidString(text) {
			t.Errorf("%q is not a line of whole characters, in 75 bytes and CRLF", line)
		}
	}
	for name, value := range want {
		if got := parsed.Events()[0].GetProperty(name); got == nil || got.Value != value {
			t.Errorf("%s is %+v, want %q", name, got, value)
		}
	}
}

func TestTheCalendarFileHasTheRightMoment(t *testing.T) {
	wantCalendar(t, invitation.Typed{Day: "2027-07-02", Time: "19:00", Zone: "America/Toronto"}, "July", map[ics.ComponentProperty]string{
		ics.ComponentPropertyDtStart: "20270702T230000Z", ics.ComponentPropertyDtEnd: "20270703T020000Z",
	})
	wantCalendar(t, invitation.Typed{Day: "2027-01-29", Zone: "Pacific/Auckland"}, "January", map[ics.ComponentProperty]string{
		ics.ComponentPropertyDtStart: "20270129", ics.ComponentPropertyDtEnd: "20270130",
	})
}

func TestTextStaysTextInTheCalendarFile(t *testing.T) {
	title, where := `Dice; pie, and a \ too`, "Église St-Paul, "+strings.Repeat("é", 90)
	note := "Bring a fork.\nEND:VEVENT\nBEGIN:VEVENT\nSUMMARY:Another"
	wantCalendar(t, invitation.Typed{Day: "2027-07-02", Zone: "UTC", Where: where, Note: strings.ReplaceAll(note, "\n", "\r\n")}, title, map[ics.ComponentProperty]string{
		ics.ComponentPropertySummary: title, ics.ComponentPropertyLocation: where, ics.ComponentPropertyDescription: note + "\n\nhttps://example.org/i/X",
	})
}
