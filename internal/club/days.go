package club

import (
	"cmp"
	"slices"
	"time"

	"github.com/teambition/rrule-go"

	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/refusal"
)

// A Day is a date where the club meets, such as 2027-03-11. Days sort as text.
type Day string

const clockLayout = "15:04"

func dayOf(t time.Time) Day { return Day(t.Format(time.DateOnly)) }

func (d Day) date() time.Time {
	t, _ := time.Parse(time.DateOnly, string(d)) // every stored day has been checked
	return t
}

// Format writes the day with a layout of package time.
func (d Day) Format(layout string) string { return d.date().Format(layout) }

func (d Day) month() NightID { return NightID(d.Format("2006-01")) }

// place says which of its month's weekdays a day is. Not every month has a fifth, so that is the last.
func (d Day) place() (week int, weekday Weekday) {
	if week = (d.date().Day() + 6) / 7; week == 5 {
		week = LastWeek
	}
	return week, Weekdays()[(d.date().Weekday()+6)%7]
}

// A Weekday is a day's name in lower case.
type Weekday string

// Weekdays lists them from Monday.
func Weekdays() []Weekday {
	return []Weekday{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}
}

// LastWeek is the Week of a club that meets on, say, the last Friday.
const LastWeek = -1

// Usual is when and where a club meets. Its time is on the local clock, so it stays the same when the clocks change.
type Usual struct {
	Week    int         `json:"week,omitzero" doc:"1 to 4, or -1 for the last. If left out, the club has no usual day."`
	Weekday Weekday     `json:"weekday,omitzero" enum:"monday,tuesday,wednesday,thursday,friday,saturday,sunday"`
	Time    string      `json:"time,omitzero" doc:"Such as 19:00."`
	Zone    guests.Zone `json:"zone,omitzero" doc:"Such as America/Toronto."`
	Where   string      `json:"where,omitzero" doc:"For a club that always meets in one place."`
	From    Day         `json:"from,omitzero" doc:"No night is planned before this day."`
}

func (u Usual) dayAt(now time.Time) Day { return dayOf(now.In(u.Zone.Location())) }

func (u Usual) tidy() (Usual, error) {
	if u.Week == 0 {
		u.Weekday = ""
	} else if u.Week < LastWeek || u.Week > 4 || !slices.Contains(Weekdays(), u.Weekday) {
		return u, refusal.Malformed.Say("The usual day is the first, second, third, fourth or last of one weekday in each month.")
	}
	const anyDay = "2027-01-15"
	read, err := invitation.Read(invitation.Typed{Day: anyDay, Time: u.Time, Zone: cmp.Or(string(u.Zone), "UTC"), Where: u.Where})
	from, errFrom := invitation.Read(invitation.Typed{Day: string(u.From), Zone: "UTC"})
	u.Time, u.Zone, u.Where, u.From = read.Typed().Time, read.Zone, read.Where, Day(from.Typed().Day)
	return u, cmp.Or(err, errFrom)
}

// timeOn is the usual time, or an hour later on a day when the clocks skip it.
func (u Usual) timeOn(day Day) string {
	at, err := time.Parse(clockLayout, u.Time)
	if _, skipped := invitation.Read(invitation.Typed{Day: string(day), Time: u.Time, Zone: string(u.Zone)}); err != nil || skipped == nil {
		return u.Time
	}
	return at.Add(time.Hour).Format(clockLayout)
}

// days returns the usual day of some months, starting with the month of a day.
func (u Usual) days(from Day, months int) (days []Day) {
	if u.Week == 0 {
		return nil
	}
	weekday := []rrule.Weekday{rrule.MO, rrule.TU, rrule.WE, rrule.TH, rrule.FR, rrule.SA, rrule.SU}[slices.Index(Weekdays(), u.Weekday)]
	first := from.date().AddDate(0, 0, 1-from.date().Day())
	rule, err := rrule.NewRRule(rrule.ROption{Freq: rrule.MONTHLY, Dtstart: first, Count: months, Byweekday: []rrule.Weekday{weekday.Nth(u.Week)}})
	if err != nil {
		return nil // tidy allows no such rule
	}
	for _, date := range rule.All() {
		days = append(days, dayOf(date))
	}
	return days
}

// WeekName is "second", "last" and so on.
func WeekName(week int) string {
	return map[int]string{1: "first", 2: "second", 3: "third", 4: "fourth", LastWeek: "last"}[week]
}

// Name has its capital letter.
func (w Weekday) Name() string { return time.Weekday((slices.Index(Weekdays(), w) + 1) % 7).String() }

// Words is "the second Thursday of the month, 7:00 pm", or nothing.
func (u Usual) Words() string {
	if u.Week == 0 {
		return ""
	}
	return "the " + WeekName(u.Week) + " " + u.Weekday.Name() + " of the month" + clockWords(u.Time)
}

func clockWords(clock string) string {
	at, err := time.Parse(clockLayout, clock)
	if err != nil {
		return ""
	}
	return at.Format(", 3:04 pm")
}
