package odds

import (
	"fmt"
	"time"

	"bunco/internal/bunco/rules"
)

const (
	day     = 24 * time.Hour
	week    = 7 * day
	year    = 365 * day
	month   = year / 12
	forever = 100 * year
)

// Words says the length as a person would.
func (l Length) Words() string {
	if l.Likely >= forever {
		return "More than " + roughly(forever) + "."
	}
	likely, shortest, longest := roughly(l.Likely), roughly(l.Shortest), roughly(l.Longest)
	switch {
	case shortest == longest:
		return "About " + likely + "."
	case likely == shortest:
		return fmt.Sprintf("About %s, and it may run to %s.", likely, longest)
	case likely == longest:
		return fmt.Sprintf("About %s, and it may take only %s.", likely, shortest)
	}
	return fmt.Sprintf("About %s, and most likely between %s and %s.", likely, shortest, longest)
}

// roughly rounds more coarsely as the time grows.
func roughly(d time.Duration) string {
	count := func(unit time.Duration, name string) string { return rules.Count(int(d.Round(unit)/unit), name) }
	switch {
	case d < 20*time.Minute:
		return hoursAndMinutes(max(d.Round(time.Minute), time.Minute))
	case d < 90*time.Minute:
		return hoursAndMinutes(d.Round(5 * time.Minute))
	case d < 6*time.Hour:
		return hoursAndMinutes(d.Round(10 * time.Minute))
	case d < 2*day:
		return count(time.Hour, "hour")
	case d < 3*week:
		return count(day, "day")
	case d < year:
		return count(week, "week")
	case d < 3*year:
		return count(month, "month")
	default:
		return count(year, "year")
	}
}

func hoursAndMinutes(d time.Duration) string {
	if d < time.Hour || d%time.Hour == 0 {
		return rules.Duration(d).Words()
	}
	return rules.Count(int(d/time.Hour), "hour") + " " + rules.Count(int(d%time.Hour/time.Minute), "minute")
}
