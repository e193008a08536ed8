package page

import (
	"cmp"
	"fmt"
	"unicode"
	"unicode/utf8"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/event/potluck"
)

type (
	spread = potluck.Spread[*guests.Guest]
	offer  = potluck.Offer[*guests.Guest]
)

// Potluck is who brings what, and what is still wanted.
func Potluck(s Scene) (Page, error) {
	return Page{Title: "Potluck", Frame: wide, Body: s.potluck(), Changed: s.RoomChanged()}, nil
}

func (s Scene) spreads() []spread { return potluck.Lay(s.Wanted, s.Guests.Offers()) }

func (s Scene) hasPotluck() bool { return len(s.Wanted) > 0 || s.Guests.AnyOffers() }

// gaps says what is still wanted. It is empty if nothing ever was.
func (s Scene) gaps() string {
	if len(s.Wanted) == 0 {
		return ""
	}
	var gaps []string
	for _, course := range s.spreads() {
		if course.Gaps() > 0 {
			gaps = append(gaps, fmt.Sprintf("%s (%d)", course.Name, course.Gaps()))
		}
	}
	if len(gaps) == 0 {
		return "Everything is covered, but extras are welcome."
	}
	return "We still need " + rules.List(gaps, "and") + "."
}

func courseName(c spread) string { return capital(cmp.Or(c.Name, "Extras")) }

func courseNote(c spread) string {
	if c.Gaps() == 0 {
		return "all taken"
	}
	return number(c.Gaps()) + " more wanted"
}

func dishName(o offer) string { return cmp.Or(o.Name, "Not decided yet") }

// cooks returns whom this device can put down for a dish.
func (s Scene) cooks() []record.ID {
	if !s.isHost() {
		return s.mine()[:min(len(s.mine()), 1)]
	}
	var others []record.ID
	for _, g := range s.Guests.All {
		if g.Reply != guests.No && !s.isMine(g.ID) {
			others = append(others, g.ID)
		}
	}
	return append(s.mine(), s.byName(others)...)
}

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
