package invitation_test

import (
	"strings"
	"testing"

	"bunco/internal/event/invitation"
	"bunco/internal/refusal"
)

func read(t *testing.T, typed invitation.Typed) invitation.Invitation {
	t.Helper()
	i, err := invitation.Read(typed)
	if err != nil {
		t.Fatalf("%+v: %v", typed, err)
	}
	return i
}

func TestDaysTimesAndZonesAsTyped(t *testing.T) {
	for typed, want := range map[invitation.Typed]string{
		{Day: "2027-03-05", Time: "19:30", Zone: "America/Toronto"}:      "Friday 5 March 2027, 7:30 pm (Toronto time)",
		{Day: " 2027-03-05 ", Time: "00:05", Zone: " America/New York "}: "Friday 5 March 2027, 12:05 am (New York time)",
		{Day: "2027-03-05", Zone: "Pacific/Auckland"}:                    "Friday 5 March 2027",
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
		{Time: "7pm", Zone: "UTC"}:                                  "the day",
		{Day: "2027-03-05", Zone: "Mars/Olympus"}:                   "Mars/Olympus",
		{Day: "2027-03-05", Zone: "Local"}:                          "time zone",
		{Day: "0027-03-05", Zone: "UTC"}:                            "four digits",
		{Day: "3/4/2027", Zone: "UTC"}:                              "3/4/2027",
		{Day: "2027-03-05", Time: "teatime", Zone: "UTC"}:           "teatime",
		{Day: "2027-03-14", Time: "02:30", Zone: "America/Toronto"}: "clocks go forward",
		{Where: strings.Repeat("x", invitation.MaxWhere+1)}:         "place",
	} {
		if _, err := invitation.Read(typed); !refusal.Malformed.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want a refusal with %q", typed, err, want)
		}
	}
}
