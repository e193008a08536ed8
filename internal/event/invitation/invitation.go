// Package invitation is an event's when and where.
package invitation

import (
	"cmp"
	"strings"
	"time"

	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// The longest place and note, in characters.
const (
	MaxWhere = 200
	MaxNote  = 2000
)

const (
	clockLayout = "15:04"
	dayLayout   = "Monday 2 January 2006"
	// A date input takes a year of "27" as the year 27.
	firstYear, lastYear = 1900, 2199
)

// An Invitation is what a host has said of the occasion. Any part may be missing.
type Invitation struct {
	Starts time.Time   `json:"starts,omitzero"`
	Timed  bool        `json:"timed,omitzero"` // false if only the day is known
	Zone   guests.Zone `json:"zone,omitzero"`
	Where  string      `json:"where,omitzero"`
	Note   string      `json:"note,omitzero"`

	// Was is when it was to start, if the guests had been told and it has since been put off.
	Was       time.Time `json:"was,omitzero"`
	CalledOff bool      `json:"called_off,omitzero"`

	Sequence int `json:"sequence,omitzero"` // counts its changes, for calendars
}

// Typed is an invitation as a form has it. The day and the time are written as a browser's own inputs send them.
type Typed struct {
	Day   string `json:"day,omitzero" doc:"Such as 2027-03-06."`
	Time  string `json:"time,omitzero" doc:"Such as 19:00."`
	Zone  string `json:"zone,omitzero" doc:"Such as America/Toronto. A day needs one."`
	Where string `json:"where,omitzero"`
	Note  string `json:"note,omitzero"`
}

// Read checks an invitation, and reads its day and time.
func Read(t Typed) (i Invitation, err error) {
	if i.Where, err = names.Line("place", t.Where, MaxWhere); err != nil {
		return i, err
	}
	if i.Note, err = names.Paragraphs("note", t.Note, MaxNote); err != nil {
		return i, err
	}
	day, clock := strings.TrimSpace(t.Day), strings.TrimSpace(t.Time)
	if day == "" && clock != "" {
		return i, refusal.Malformed.Say("Please give the day as well as the time.")
	}
	if day == "" {
		return i, nil
	}
	i.Zone = guests.Zone(strings.ReplaceAll(strings.TrimSpace(t.Zone), " ", "_"))
	zone := i.Zone.Location()
	if zone.String() != string(i.Zone) {
		return i, refusal.Malformed.Say("“%.40s” is not a time zone that we know. Give a region and its main city, such as America/Toronto or Europe/London.", t.Zone)
	}
	date, err := time.Parse(time.DateOnly, day)
	if err != nil || date.Year() < firstYear || date.Year() > lastYear {
		return i, refusal.Malformed.Say("“%.40s” is not a day that we can use. Please choose one, with all four digits of its year, such as 2027-03-06.", day)
	}
	i.Timed = clock != ""
	at, err := time.Parse(clockLayout, cmp.Or(clock, "12:00"))
	if err != nil {
		return i, refusal.Malformed.Say("“%.40s” is not a time. Please choose one, such as 19:00.", clock)
	}
	if i.Starts = time.Date(date.Year(), date.Month(), date.Day(), at.Hour(), at.Minute(), 0, 0, zone); i.Starts.Hour() != at.Hour() {
		return i, refusal.Malformed.Say("The clocks go forward on that day, so there is no %s.", clock)
	}
	return i, nil
}

// Typed returns what Read would take to give the same invitation.
func (i Invitation) Typed() Typed {
	t := Typed{Zone: string(i.Zone), Where: i.Where, Note: i.Note}
	if !i.Starts.IsZero() {
		t.Day = i.Local().Format(time.DateOnly)
	}
	if i.Timed {
		t.Time = i.Local().Format(clockLayout)
	}
	return t
}

// Local is when it starts, in its own zone.
func (i Invitation) Local() time.Time { return i.Starts.In(i.Zone.Location()) }

// Made reports whether the host has written one.
func (i Invitation) Made() bool {
	return !i.Starts.IsZero() || i.Where != "" || i.Note != "" || !i.Was.IsZero()
}

// When says the day and the time, with its zone.
func (i Invitation) When() string {
	if !i.Timed {
		return i.WhenThere()
	}
	zone := string(i.Zone)
	city := strings.ReplaceAll(zone[strings.LastIndexByte(zone, '/')+1:], "_", " ")
	return i.WhenThere() + " (" + city + " time)"
}

// WhenThere is When for people who all live by the same clock.
func (i Invitation) WhenThere() string {
	switch {
	case i.Starts.IsZero():
		return ""
	case i.Timed:
		return i.Local().Format(dayLayout + ", 3:04 pm")
	}
	return i.Local().Format(dayLayout)
}

// MovedFrom notes what the guests last heard, when the start changes. Until they are told of one change, another replaces it.
func (i Invitation) MovedFrom(before Invitation, told bool) Invitation {
	if told && !before.Starts.IsZero() {
		i.Was = before.Starts
	}
	if i.Starts.Equal(i.Was) {
		i.Was = time.Time{}
	}
	return i
}

// WhenItWas says the day that it was moved from, or the time if that is all that changed.
func (i Invitation) WhenItWas() string {
	was := i.Was.In(i.Zone.Location())
	switch {
	case i.Was.IsZero():
		return ""
	case was.Format(dayLayout) == i.Local().Format(dayLayout):
		return was.Format("3:04 pm")
	}
	return was.Format(dayLayout)
}

// Replacing numbers an invitation so that calendars take it in place of the one before.
// The title is part of their entry too.
func (i Invitation) Replacing(before Invitation, retitled bool) Invitation {
	i.Sequence = before.Sequence
	if retitled || i.Typed() != before.Typed() || i.CalledOff != before.CalledOff {
		i.Sequence++
	}
	return i
}
