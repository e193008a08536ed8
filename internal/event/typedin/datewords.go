package typedin

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	dateToken   = regexp.MustCompile(`\d+(?:st|nd|rd|th)\b|\d+|[a-z]+|[^ ,./'()-]`)
	digitsFirst = regexp.MustCompile(`^\d+`)
	compactDate = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)$`)
	twoDays     = regexp.MustCompile(`[a-z]\.? ?\d\d?(st|nd|rd|th)? ?[-/] ?\d`)
)

// A writtenDate is a date taken apart, before any part is taken for the day or the year.
type writtenDate struct {
	shape   string // a letter for each part: n for one or two digits, Y for four, M for a month's name
	parts   []string
	weekday string
	typed   string
}

func scanDate(typed string) (writtenDate, bool) {
	w := writtenDate{typed: typed}
	for _, token := range dateToken.FindAllString(compactDate.ReplaceAllString(typed, "$1-$2-$3"), -1) {
		digits, month, weekday := digitsFirst.FindString(token), monthNamed(token), weekdayNamed(token)
		switch {
		case len(w.parts) > 3:
			return w, false
		case len(digits) == 4:
			w.shape, w.parts = w.shape+"Y", append(w.parts, digits)
		case len(digits) == 1 || len(digits) == 2:
			w.shape, w.parts = w.shape+"n", append(w.parts, digits)
		case month != 0:
			w.shape, w.parts = w.shape+"M", append(w.parts, strconv.Itoa(int(month)))
		case weekday != "" && w.weekday == "":
			w.weekday = weekday
		case token != "the" && token != "of" && token != "on":
			return w, false
		}
	}
	return w, true
}

// readings lists every order in which people write parts of this shape.
func (w writtenDate) readings(today time.Time) []reading {
	var p [3]string
	copy(p[:], w.parts)
	dayFirst, monthFirst, yearFirst := reading{p[2], p[1], p[0]}, reading{p[2], p[0], p[1]}, reading{p[0], p[1], p[2]}
	switch w.shape {
	case "Ynn", "YMn":
		return []reading{yearFirst}
	case "nM", "nMn", "nMY":
		return []reading{dayFirst}
	case "Mn", "MnY":
		return []reading{monthFirst}
	case "Mnn":
		if twoDays.MatchString(w.typed) { // "Nov 26-27"
			return nil
		}
		return []reading{monthFirst}
	case "nn", "nnY":
		return []reading{dayFirst, monthFirst}
	case "nnn":
		// With dashes, a leading year is usual too.
		if _, near := yearFirst.fullYear(today); near && strings.Contains(w.typed, "-") {
			return []reading{dayFirst, monthFirst, yearFirst}
		}
		return []reading{dayFirst, monthFirst}
	}
	return nil
}

func monthNamed(token string) time.Month {
	for month := time.January; month <= time.December; month++ {
		if shortFor(token, month.String()) {
			return month
		}
	}
	return 0
}

func weekdayNamed(token string) string {
	for day := range time.Weekday(7) {
		if shortFor(token, day.String()) || token == "weds" && day == time.Wednesday {
			return day.String()
		}
	}
	return ""
}

func shortFor(token, name string) bool {
	return len(token) >= 3 && strings.HasPrefix(strings.ToLower(name), token)
}
