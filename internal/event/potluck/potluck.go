// Package potluck is what the host would like on the table, and who brings what.
package potluck

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

const (
	// MaxText is the longest name of a course or a dish, or note on one.
	MaxText = 200
	// MaxDishes is the most that one guest can be down for.
	MaxDishes  = 10
	maxCourses = 20
	maxCount   = 999 // of one course
)

// A Course is some of one kind of dish: 3 mains.
type Course struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Wanted is what the host has asked for.
type Wanted []Course

var (
	countFirst = regexp.MustCompile(`^(\d{1,3}) *(?:[x×] +)?(\D.*)$`)
	countLast  = regexp.MustCompile(`^(.*?\D)(?: [x×])?[ :]+(\d{1,3})$`)
	andMore    = regexp.MustCompile(`(?i) (?:and|&) +(\d)`) // but not "mac and cheese"
	countWord  = regexp.MustCompile(`(?i)(^|[,;\n] *| and )(` + strings.Join(countWords, "|") + `) `)
	countWords = strings.Fields("one two three four five six seven eight nine ten")
)

func inDigits(match string) string {
	m := countWord.FindStringSubmatch(match)
	return m[1] + strconv.Itoa(slices.Index(countWords, strings.ToLower(m[2]))+1) + " "
}

// ReadWanted reads "3 mains, 4 desserts", or the same on separate lines.
func ReadWanted(typed string) (Wanted, error) {
	var wanted Wanted
	typed = andMore.ReplaceAllString(countWord.ReplaceAllStringFunc(typed, inDigits), ",$1")
	for item := range strings.FieldsFuncSeq(typed, func(r rune) bool { return strings.ContainsRune(",;\n", r) }) {
		item, err := names.Line("course", strings.TrimPrefix(strings.TrimSpace(item), "and "), MaxText)
		if err != nil {
			return nil, err
		}
		var name, count string
		if m := countFirst.FindStringSubmatch(item); m != nil {
			count, name = m[1], m[2]
		} else if m := countLast.FindStringSubmatch(item); m != nil {
			name, count = strings.TrimRight(m[1], ": "), m[2]
		} else if item == "" {
			continue
		}
		n, _ := strconv.Atoi(count)
		if n == 0 {
			return nil, errHowMany(item)
		}
		if wanted, err = wanted.with(Course{name, n}); err != nil {
			return nil, err
		}
	}
	return wanted, nil
}

func errHowMany(course string) error {
	return refusal.Malformed.Say("Say how many of “%s” you would like, as in “3 mains”.", course)
}

func (w Wanted) with(c Course) (Wanted, error) {
	switch {
	case w.find(c.Name) >= 0:
		return nil, refusal.Malformed.Say("“%s” is in the list twice.", c.Name)
	case len(w) == maxCourses:
		return nil, refusal.Malformed.Say("Please ask for at most %d kinds of dish.", maxCourses)
	}
	return append(w, c), nil
}

// Tidy checks a list that did not come from ReadWanted.
func (w Wanted) Tidy() (tidy Wanted, err error) {
	for _, c := range w {
		if c.Name, err = names.Line("course", c.Name, MaxText); err != nil {
			return nil, err
		}
		if c.Count < 1 || c.Count > maxCount {
			return nil, errHowMany(c.Name)
		}
		if tidy, err = tidy.with(c); err != nil {
			return nil, err
		}
	}
	return tidy, nil
}

func (w Wanted) String() string {
	lines := make([]string, len(w))
	for i, c := range w {
		lines[i] = fmt.Sprint(c.Count, " ", c.Name)
	}
	return strings.Join(lines, "\n")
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
