package live

import (
	"time"

	"bunco/internal/event"
)

// A View is an event as it is on disk. It is good only inside [Event.Read], and
// nothing in it may be changed.
type View struct {
	*event.State

	data  *data
	event *Event
}

func (e *Event) view() View { return View{State: &e.data.State, data: e.data, event: e} }

// Now is the time of day that deadlines are read against.
func (v View) Now() time.Time { return v.event.service.timeOfDay() }

// Mails reports whether this server can send e-mail.
func (v View) Mails() bool { return v.event.service.Mails() }

// PostsNews reports whether this server can post to Discord.
func (v View) PostsNews() bool { return v.event.service.flagged != nil }
