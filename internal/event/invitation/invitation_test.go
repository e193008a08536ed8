package invitation_test

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	ics "github.com/arran4/golang-ical"

	"bunco/internal/event/invitation"
	"bunco/internal/refusal"
)

var now = time.Date(2027, 1, 10, 12, 0, 0, 0, time.UTC)

func read(t *testing.T, typed invitation.Typed) invitation.Invitation {
	t.Helper()
	i, err := invitation.Read(typed, now)
	if err != nil {
		t.Fatalf("%+v: %v", typed, err)
	}
	return i
}

func TestDaysTimesAndZonesAsTyped(t *testing.T) {
	for typed, want := range map[invitation.Typed]string{
		{Day: "2027-03-05", Time: "19:30", Zone: "America/Toronto"}:     "Friday 5 March 2027, 7:30 pm (Toronto time)",
		{Day: " March 5 ", Time: "7:30 PM", Zone: " America/New York "}: "Friday 5 March 2027, 7:30 pm (New York time)",
		{Day: "5 Mar 2027", Time: "7pm", Zone: "UTC"}:                   "Friday 5 March 2027, 7:00 pm (UTC time)",
		{Day: "5 March 2027", Zone: "Pacific/Auckland"}:                 "Friday 5 March 2027",
		{Where: "The hall"}: "",
	} {
		i := read(t, typed)
		if again := read(t, i.Typed()); i.When() != want || again.When() != want || !again.Starts.Equal(i.Starts) {
			t.Errorf("%+v reads as %q, and then as %q; want %q", typed, i.When(), again.When(), want)
		}
	}
}

func TestARefusalNamesTheCause(t *testing.T) {
	for typed, want := range map[invitation.Typed]string{
		{Time: "7pm", Zone: "UTC"}:                                    "the day",
		{Day: "5 March", Zone: "Mars/Olympus"}:                        "Mars/Olympus",
		{Day: "5 March", Zone: "Local"}:                               "time zone",
		{Day: "3/4/2027", Zone: "UTC"}:                                "3/4/2027",
		{Day: "5 March", Time: "teatime", Zone: "UTC"}:                "teatime",
		{Day: "2027-03-14", Time: "2:30 am", Zone: "America/Toronto"}: "clocks go forward",
		{Where: strings.Repeat("x", invitation.MaxWhere+1)}:           "place",
	} {
		if _, err := invitation.Read(typed, now); !refusal.Malformed.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want a refusal with %q", typed, err, want)
		}
	}
}

func wantCalendar(t *testing.T, typed invitation.Typed, title string, want map[ics.ComponentProperty]string) {
	t.Helper()
	file := read(t, typed).Calendar("abc", title, "https://example.org/i/X", 3*time.Hour, now)
	calendar, err := ics.ParseCalendar(strings.NewReader(file))
	if err != nil || len(calendar.Events()) != 1 {
		t.Fatalf("not one event (%v): %s", err, file)
	}
	for line := range strings.Lines(file) {
		if text, ended := strings.CutSuffix(line, "\r\n"); !ended || len(text) > 75 || !utf8.ValidString(text) {
			t.Errorf("%q is not a line of whole characters, in 75 bytes and CRLF", line)
		}
	}
	for name, value := range want {
		if got := calendar.Events()[0].GetProperty(name); got == nil || got.Value != value {
			t.Errorf("%s is %+v, want %q", name, got, value)
		}
	}
}

func TestTheCalendarFileHasTheRightMoment(t *testing.T) {
	wantCalendar(t, invitation.Typed{Day: "2027-07-02", Time: "7pm", Zone: "America/Toronto"}, "July", map[ics.ComponentProperty]string{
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
