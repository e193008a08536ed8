// Package calendar writes an invitation as an iCalendar file.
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

// File returns one entry. The invitation must have its day.
func File(i invitation.Invitation, id, title, link string, length time.Duration, now time.Time) string {
	calendar := ics.NewCalendarFor("Bunco")
	calendar.SetMethod(ics.MethodPublish)
	event := calendar.AddEvent(id + "@bunco")
	event.SetOrganizer(organizer, ics.WithCN("Bunco"))
	event.SetSequence(i.Sequence)
	event.SetDtStampTime(now) // calendars use this to pick the newer of two entries with one sequence
	event.SetSummary(title)
	if i.CalledOff {
		event.SetStatus(ics.ObjectStatusCancelled)
	}
	event.SetDescription(strings.TrimSpace(i.Note + "\n\n" + link))
	if i.Where != "" {
		event.SetLocation(i.Where)
	}
	if i.Timed {
		event.SetStartAt(i.Starts)
		event.SetEndAt(i.Starts.Add(length))
	} else {
		event.SetAllDayStartAt(i.Local())
		event.SetAllDayEndAt(i.Local().AddDate(0, 0, 1))
	}
	return calendar.Serialize(ics.WithNewLineWindows)
}
