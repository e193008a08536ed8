// Package calendar writes an invitation, or a club's year, as an iCalendar file.
package calendar

import (
	"strings"
	"time"

	ics "github.com/arran4/golang-ical"

	"bunco/internal/event/invitation"
)

// A published entry must have an organizer (RFC 5546, 3.2.1), and a host has no address.
// It is not the site's, which changes with a laptop's network: a calendar may refuse
// an update from a different organizer.
const organizer = "noreply@bunco.invalid"

// An Entry is an invitation that has its day.
type Entry struct {
	invitation.Invitation
	ID, Title, Link string
	Length          time.Duration
}

// File returns one entry. The invitation must have its day.
func File(i invitation.Invitation, id, title, link string, length time.Duration, now time.Time) string {
	return newCalendar(now, Entry{i, id, title, link, length}).Serialize(ics.WithNewLineWindows)
}

// Feed returns a calendar to subscribe to.
func Feed(name string, entries []Entry, now time.Time) string {
	calendar := newCalendar(now, entries...)
	calendar.SetName(name) // and X-WR-CALNAME, which is what most apps read
	return calendar.Serialize(ics.WithNewLineWindows)
}

func newCalendar(now time.Time, entries ...Entry) *ics.Calendar {
	calendar := ics.NewCalendarFor("Bunco")
	calendar.SetMethod(ics.MethodPublish)
	for _, e := range entries {
		e.fill(calendar.AddEvent(e.ID+"@bunco"), now)
	}
	return calendar
}

func (e Entry) fill(event *ics.VEvent, now time.Time) {
	event.SetOrganizer(organizer, ics.WithCN("Bunco"))
	event.SetSequence(e.Sequence)
	event.SetDtStampTime(now) // calendars use this to pick the newer of two entries with one sequence
	event.SetSummary(e.Title)
	if e.CalledOff {
		event.SetStatus(ics.ObjectStatusCancelled)
	}
	event.SetDescription(strings.TrimSpace(e.Note + "\n\n" + e.Link))
	if e.Where != "" {
		event.SetLocation(e.Where)
	}
	if e.Timed {
		event.SetStartAt(e.Starts)
		event.SetEndAt(e.Starts.Add(e.Length))
	} else {
		event.SetAllDayStartAt(e.Local())
		event.SetAllDayEndAt(e.Local().AddDate(0, 0, 1))
	}
}
