package shared

import (
	"github.com/a-h/templ"

	"bunco/internal/server/web/ui"
)

// Particulars say when and where the event is, and what to bring.
func Particulars(c *ui.Context) templ.Component {
	details := c.Invitation
	lines := []particular{{"When", details.When()}, {"Where", details.Where}, {"Buy-in", BuyIn(c)}, {"Potluck", Gaps(c)}}
	return particulars(lines, details.Note)
}

type particular struct{ term, text string }

// CalendarButton offers the invitation as a calendar file, once it has a date.
func CalendarButton(c *ui.Context) templ.Component {
	if c.Invitation.Starts.IsZero() {
		return templ.NopComponent
	}
	return calendarButton(c.InvitationPath() + "/bunco.ics")
}

// BuyIn says what each player pays, if anything.
func BuyIn(c *ui.Context) string {
	if c.Pot.BuyIn == 0 {
		return ""
	}
	return c.Rules.Money(c.Pot.BuyIn) + " for each player"
}

// ReplyToHost takes the place of a link that guests could not open from home.
func ReplyToHost(c *ui.Context) string {
	if len(c.Wanted) > 0 {
		return "Please let me know if you can come, who you’re bringing, and which dish."
	}
	return "Please let me know if you can come, and who you’re bringing."
}
