// Package potluck is what the host would like on the table, and who brings what.
package potluck

import (
	"slices"
	"strings"

	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

const (
	// MaxText is the longest name of a course or a dish, or note on one.
	MaxText = 200
	// MaxDishes is the most that one guest can be down for.
	MaxDishes = 10
	// MaxCourses is the most kinds of dish that a host can ask for.
	MaxCourses = 20
	// MaxCount is the most of one course.
	MaxCount = 999
)

// A Course is some of one kind of dish: 3 mains.
type Course struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Wanted is what the host has asked for.
type Wanted []Course

func errHowMany(course string) error {
	return refusal.Malformed.Say("Say how many of “%s” you would like, from 1 to %d.", course, MaxCount)
}

func (w Wanted) with(c Course) (Wanted, error) {
	switch {
	case w.find(c.Name) >= 0:
		return nil, refusal.Malformed.Say("“%s” is in the list twice.", c.Name)
	case len(w) == MaxCourses:
		return nil, refusal.Malformed.Say("Please ask for at most %d kinds of dish.", MaxCourses)
	}
	return append(w, c), nil
}

// Tidy checks a list from anywhere.
func (w Wanted) Tidy() (tidy Wanted, err error) {
	for _, c := range w {
		if c.Name, err = names.Line("course", c.Name, MaxText); err != nil {
			return nil, err
		}
		if c.Count < 1 || c.Count > MaxCount {
			return nil, errHowMany(c.Name)
		}
		if tidy, err = tidy.with(c); err != nil {
			return nil, err
		}
	}
	return tidy, nil
}

func (w Wanted) find(course string) int {
	return slices.IndexFunc(w, func(c Course) bool { return names.Key(c.Name) == names.Key(course) })
}

// A Diet is something that people need to know of a dish.
type Diet string

// Diets lists the notes that can be ticked.
func Diets() []Diet {
	return []Diet{"vegetarian", "vegan", "gluten-free", "dairy-free", "contains nuts"}
}

// A Dish is what one guest will bring.
type Dish struct {
	Name   string `json:"name,omitzero"`   // empty if they have not decided
	Course string `json:"course,omitzero"` // empty for an extra
	Diets  []Diet `json:"diets,omitempty"`
	Note   string `json:"note,omitzero"`
}

// Tidy checks a dish as it was typed.
func (d Dish) Tidy() (_ Dish, err error) {
	if d.Name, err = names.Line("dish", d.Name, MaxText); err != nil {
		return d, err
	}
	if d.Name == "" && d.Course == "" {
		return d, refusal.Malformed.Say("Please say what the dish is.")
	}
	ticked := d.Diets
	d.Diets = nil
	for _, diet := range Diets() {
		if slices.Contains(ticked, diet) {
			d.Diets = append(d.Diets, diet)
		}
	}
	d.Note, err = names.Line("note", d.Note, MaxText)
	return d, err
}

// Notes is all that is said of the dish, on one line.
func (d Dish) Notes() string {
	var notes []string
	for _, diet := range d.Diets {
		notes = append(notes, string(diet))
	}
	if d.Note != "" {
		notes = append(notes, d.Note)
	}
	return strings.Join(notes, ", ")
}

// An Offer is a dish, with who brings it and its place among theirs.
type Offer[Cook any] struct {
	Dish
	By    Cook
	Index int
}

// A Spread is one course and its offers. The last one that Lay returns has the extras, and no name.
type Spread[Cook any] struct {
	Course
	Offers []Offer[Cook]
}

// Gaps is how many more are wanted.
func (s Spread[Cook]) Gaps() int { return max(s.Count-len(s.Offers), 0) }

// Lay sorts offers into their courses. One whose course is no longer wanted is an extra.
func Lay[Cook any](w Wanted, offers []Offer[Cook]) []Spread[Cook] {
	table := make([]Spread[Cook], len(w)+1)
	for i, c := range w {
		table[i].Course = c
	}
	for _, o := range offers {
		i := w.find(o.Course)
		if i < 0 {
			i = len(w)
		}
		table[i].Offers = append(table[i].Offers, o)
	}
	return table
}

// CheckRoom refuses a course that has no gap left.
func CheckRoom[Cook any](w Wanted, offers []Offer[Cook], course string) error {
	switch i := w.find(course); {
	case course == "":
		return nil
	case i < 0:
		return refusal.Stale.Say("The host is no longer asking for “%.40s”.", course)
	case Lay(w, offers)[i].Gaps() == 0:
		return refusal.Full.Say("Someone has just taken the last of the %s. Choose another, or bring yours as an extra.", w[i].Name)
	}
	return nil
}
