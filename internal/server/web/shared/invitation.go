package shared

import (
	"github.com/a-h/templ"

	"bunco/internal/server/web/ui"
)

// Particulars say when and where the event is, and what to bring.
func Particulars(c *ui.Context) templ.Component {
	details := c.Invitation
	lines := []particular{{"When", When(c)}, {"Moved from", details.WhenItWas()}, {"Where", details.Where}, {costLabel(c), TicketWords(c)}, {"Potluck", Gaps(c)}}
	return particulars(lines, details.Note)
}

// When says when the event is. It names the time zone only if people may play from far apart.
func When(c *ui.Context) string {
	switch i := c.Invitation; {
	case i.Starts.IsZero() && !i.Was.IsZero():
		return "Postponed. A new date is to come"
	case c.Dice.ByRoll():
		return i.When()
	default:
		return i.WhenThere()
	}
}

type particular struct{ term, text string }

// CalendarButton offers the invitation as a calendar file, once it has a date.
func CalendarButton(c *ui.Context) templ.Component {
	if c.Invitation.Starts.IsZero() {
		return templ.NopComponent
	}
	return calendarButton(c.InvitationPath() + "/bunco.ics")
}

// costLabel names what TicketWords says.
func costLabel(c *ui.Context) string {
	if len(c.Books.Prices) > 0 {
		return "Tickets"
	}
	return "Buy-in"
}

// ReplyToHost takes the place of a link that guests could not open from home.
func ReplyToHost(c *ui.Context) string {
	if len(c.Wanted) > 0 {
		return "Please let me know if you can come, who you’re bringing, and which dish."
	}
	return "Please let me know if you can come, and who you’re bringing."
}
