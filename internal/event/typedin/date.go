package typedin

import (
	"slices"
	"time"

	"bunco/internal/refusal"
)

const (
	dateHint = "Write it like 14 November 2026."
	inFull   = "2 January 2006"
)

// Date reads a day: "2026-11-14", "14 Nov", "11/14/26". Without a year it is
// the next such day, today included. It may be in the past if a year is given.
func Date(text string, today time.Time) (year int, month time.Month, day int, err error) {
	y, m, d := today.Date()
	found, err := findDate(text, time.Date(y, m, d, 0, 0, 0, 0, time.UTC))
	if err != nil {
		return 0, 0, 0, err
	}
	year, month, day = found.Date()
	return year, month, day, nil
}

func findDate(text string, today time.Time) (time.Time, error) {
	typed := tidy(text)
	switch typed {
	case "":
		return time.Time{}, refusal.Malformed.Say("The date is missing. %s", dateHint)
	case "today", "tonight":
		return today, nil
	case "tomorrow":
		return today.AddDate(0, 0, 1), nil
	}
	written, ok := scanDate(typed)
	readings := written.readings(today)
	if !ok || len(readings) == 0 {
		return time.Time{}, refuse(text, "is not a date. %s", dateHint)
	}
	var days []time.Time
	for _, r := range readings {
		if _, ok := r.fullYear(today); !ok {
			return time.Time{}, refuse(text, "has no clear year. %s", dateHint)
		}
		if day, exists := r.onCalendar(today); exists && !slices.ContainsFunc(days, day.Equal) {
			days = append(days, day)
		}
	}
	if len(days) == 0 {
		return time.Time{}, refuse(text, "is not on the calendar. Check the day and the month.")
	}
	first := days[0]
	if written.weekday != "" {
		days = slices.DeleteFunc(days, func(day time.Time) bool { return day.Weekday().String() != written.weekday })
	}
	switch len(days) {
	case 0:
		return time.Time{}, refuse(text, "does not add up: %s is a %s. Check the date, or leave out the day of the week.",
			first.Format(inFull), first.Weekday())
	case 1:
		return days[0], nil
	default:
		return time.Time{}, refuse(text, "could be %s or %s. Write the one you mean, with the month’s name.",
			days[0].Format(inFull), days[1].Format(inFull))
	}
}

// A reading is one way to take the numbers of a date. The year may be missing.
type reading struct{ year, month, day string }

// fullYear is 0 for a missing year. Two digits far from now are more likely an
// hour or a second day than a year.
func (r reading) fullYear(today time.Time) (year int, ok bool) {
	year = number(r.year)
	switch len(r.year) {
	case 0:
		return 0, true
	case 2:
		year += today.Year() / 100 * 100
		return year, year >= today.Year()-1 && year <= today.Year()+10
	default:
		return year, year >= 1900 && year < 2200
	}
}

func (r reading) onCalendar(today time.Time) (time.Time, bool) {
	month, day := time.Month(number(r.month)), number(r.day)
	in := func(year int) (time.Time, bool) {
		date := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
		return date, date.Month() == month && date.Day() == day
	}
	if year, _ := r.fullYear(today); year != 0 {
		return in(year)
	}
	const leapYearsApart = 8 // at most
	for ahead := range leapYearsApart + 1 {
		if date, exists := in(today.Year() + ahead); exists && !date.Before(today) {
			return date, true
		}
	}
	return time.Time{}, false
}
