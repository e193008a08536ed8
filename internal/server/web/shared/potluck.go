package shared

import (
	"cmp"
	"fmt"
	"slices"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/event/potluck"
	"bunco/internal/server/web/ui"
)

// A Course is the view of one kind of dish, with who brings it.
type Course = potluck.Spread[ui.Person]

// An Offer is the view of one dish.
type Offer = potluck.Offer[ui.Person]

// Offers copies every dish that someone is down for.
func Offers(c *ui.Context) []Offer {
	return ui.Map(c.Guests.Offers(), func(o potluck.Offer[*guests.Guest]) Offer {
		o.Diets = slices.Clone(o.Diets)
		return Offer{Dish: o.Dish, By: c.Person(o.By.ID), Index: o.Index}
	})
}

// Courses sorts the dishes into what is wanted.
func Courses(c *ui.Context) []Course { return potluck.Lay(c.Wanted, Offers(c)) }

// HasPotluck reports whether anything is wanted or offered.
func HasPotluck(c *ui.Context) bool { return len(c.Wanted) > 0 || c.Guests.AnyOffers() }

// Gaps says what is still wanted. It is empty if nothing ever was.
func Gaps(c *ui.Context) string {
	if len(c.Wanted) == 0 {
		return ""
	}
	var gaps []string
	for _, course := range potluck.Lay(c.Wanted, c.Guests.Offers()) {
		if course.Gaps() > 0 {
			gaps = append(gaps, fmt.Sprintf("%s (%d)", course.Name, course.Gaps()))
		}
	}
	if len(gaps) == 0 {
		return "Everything is covered, but extras are welcome."
	}
	return "We still need " + rules.List(gaps, "and") + "."
}

// CourseName returns a course's heading.
func CourseName(c Course) string { return ui.Capital(cmp.Or(c.Name, "Extras")) }

// CourseNote says how many more of a course are wanted.
func CourseNote(c Course) string {
	if c.Gaps() == 0 {
		return "all taken"
	}
	return ui.Number(c.Gaps()) + " more wanted"
}

// DishName returns what a dish is listed as.
func DishName(o Offer) string { return cmp.Or(o.Name, "Not decided yet") }
