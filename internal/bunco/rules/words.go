package rules

import (
	"fmt"
	"strconv"
	"strings"
)

// Count writes a number with its noun: "1 point", "2 points".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case noun == "person":
		noun = "people"
	case strings.HasSuffix(noun, "s"), strings.HasSuffix(noun, "sh"):
		noun += "es"
	default:
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// List joins items as a sentence does: "a, b and c".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Ordinal writes a place: "1st", "22nd".
func Ordinal(n int) string {
	suffix := "th"
	if last := n % 10; last >= 1 && last <= 3 && n%100/10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(n) + suffix
}

// MarkName is what this club calls a mark.
func (r *Rules) MarkName(m Mark) string {
	switch m {
	case Bunco:
		return r.Called
	case Wipeout:
		return "wipe-out"
	default:
		return string(m)
	}
}

// FeatName says what a prize is for, as a heading.
func (r *Rules) FeatName(f Feat) string {
	switch f {
	case MostBuncos:
		return "Most " + r.Called + "s"
	case MostWipeouts:
		return "Most wipe-outs"
	case FewestPoints:
		return "Fewest points"
	case HoldsBear:
		return "Holding the Bear"
	case Everyone:
		return "Everyone who played"
	case Named:
		return "The host’s choice"
	case Draw:
		return "Lucky draw"
	default:
		return "Most " + string(f)
	}
}

// PrizeName is a prize's own name, if it has one, with what it is for.
func (r *Rules) PrizeName(p Prize) string {
	switch {
	case p.Name == "":
		return r.FeatName(p.For)
	case p.For.Given():
		return p.Name
	}
	return fmt.Sprintf("%s (%s)", p.Name, r.FeatName(p.For))
}
