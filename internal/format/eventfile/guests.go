package eventfile

import (
	"bufio"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/event/potluck"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

type guest struct {
	ID         string `json:"id"`
	Name       string `json:"name"`
	Label      string `json:"label,omitzero"`
	Computer   bool   `json:"computer_player,omitzero"`
	Email      string `json:"email,omitzero"`
	Reply      string `json:"reply"`
	ReplyOrder int    `json:"turn"`
	BroughtBy  string `json:"brought_by,omitzero"`
	Relation   string `json:"relation,omitzero"`
	OnlyEating bool   `json:"only_eating,omitzero"`
	Waiting    bool   `json:"waiting,omitzero"`
	Present    bool   `json:"present,omitzero"`
	Paid       bool   `json:"paid,omitzero"`
	PaidAgain  int    `json:"paid_again,omitzero"`
	Phone      string `json:"phone,omitzero"`
	Note       string `json:"note,omitzero"`
	Also       string `json:"also,omitzero"`
	Dishes     []dish `json:"dishes,omitempty"`

	HandedIn []record.Card `json:"handed_in,omitempty"`

	Placeholder bool        `json:"placeholder,omitzero"`
	Brings      int         `json:"listed_guests,omitzero"`
	Payments    []moneyLine `json:"payments,omitempty"`
}

type dish struct {
	Name   string   `json:"name,omitzero"`
	Course string   `json:"course,omitzero"`
	Diets  []string `json:"diets,omitempty"`
	Note   string   `json:"note,omitzero"`
}

func guestOf(g guests.Guest) guest {
	line := guest{
		ID: string(g.ID), Name: g.Name, Label: g.Player().Label, Computer: g.Computer, Email: string(g.Email),
		ReplyOrder: g.ReplyOrder, BroughtBy: string(g.BroughtBy), Relation: string(g.Relation),
		OnlyEating: g.OnlyEating, Waiting: g.Waiting, Present: g.Present, Paid: g.Paid,
		PaidAgain: g.PaidAgain, Phone: g.Listing.Phone, Note: g.Listing.Note, Also: g.Also, HandedIn: g.HandedIn,
		Placeholder: g.Placeholder, Brings: g.Listing.Guests, Payments: mapSlice(g.Payments, moneyLineOf),
		Dishes: mapSlice(g.Dishes, func(d potluck.Dish) dish {
			return dish{Name: d.Name, Course: d.Course, Note: d.Note, Diets: mapSlice(d.Diets, func(d potluck.Diet) string { return string(d) })}
		}),
	}
	for word, reply := range replies {
		if reply == g.Reply {
			line.Reply = word
		}
	}
	return line
}

var replies = map[string]guests.Reply{"yes": guests.Yes, "maybe": guests.Maybe, "no": guests.No, "invited": guests.Invited}

func readGuests(lines *bufio.Reader, h header) ([]guests.Guest, error) {
	var all []guests.Guest
	labels, lastPlace := map[string]bool{}, 0
	for n := 1; n <= h.Guests; n++ {
		line, err := readLine[guest](lines)
		var g guests.Guest
		if err == nil {
			g, err = line.guest()
		}
		switch {
		case err != nil:
		case g.Place <= lastPlace:
			err = refusal.Malformed.Say("The id %s is used twice, or is out of order.", g.ID)
		case g.Place > h.Signups || g.ReplyOrder < 1 || g.ReplyOrder > h.Signups: // or a later guest would be given the same
			err = refusal.Malformed.Say("Their id and their turn must be among the event’s %d sign-ups.", h.Signups)
		case labels[names.Key(g.Label)]:
			err = refusal.Malformed.Say("Someone else is called %s too, with no number to tell them apart.", names.InSentence(g.Label))
		}
		if err != nil {
			return nil, inPart(err, "Guest %d", n)
		}
		all, lastPlace, labels[names.Key(g.Label)] = append(all, g), g.Place, true
	}
	return all, cmp.Or(checkParties(all), checkLineIDs(h.Books, all))
}

// guest returns someone as if the host had listed them: with no link, so that they
// can claim their place by name, and with an address that gets no mail.
func (line guest) guest() (g guests.Guest, err error) {
	g = guests.Guest{
		ID: record.ID(line.ID), Computer: line.Computer, Unlinked: !line.Computer,
		ReplyOrder: line.ReplyOrder, BroughtBy: record.ID(line.BroughtBy), Relation: guests.Relation(line.Relation),
		OnlyEating: line.OnlyEating, Waiting: line.Waiting, Present: line.Present, Paid: line.Paid, Placeholder: line.Placeholder,
	}
	if g.Name, err = names.Name(line.Name); err != nil {
		return g, err
	}
	var known bool
	g.Reply, known = replies[line.Reply]
	g.Label, g.Place = cmp.Or(line.Label, g.Name), numberIn(line.ID, "p", "")
	switch {
	case g.Place == 0:
		return g, refusal.Malformed.Say("%.40q is not a guest’s id. One looks like p12.", line.ID)
	case !known:
		return g, refusal.Malformed.Say("The reply is %.40q, but must be yes, maybe, no or invited.", line.Reply)
	case g.Relation != "" && !slices.Contains(guests.Relations(), g.Relation):
		return g, refusal.Malformed.Say("%.40q is not a relation that we know.", line.Relation)
	case len(line.Dishes) > potluck.MaxDishes:
		return g, refusal.Malformed.Say("%d dishes is the most for one person.", potluck.MaxDishes)
	}
	if err := line.readPrivate(&g); err != nil {
		return g, err
	}
	if line.Email != "" {
		g.FromHost = true
		if g.Email, err = guests.ReadEmail(line.Email); err != nil {
			return g, err
		}
	}
	for _, d := range line.Dishes {
		dish, err := d.dish()
		if err != nil {
			return g, err
		}
		g.Dishes = append(g.Dishes, dish)
	}
	return g, checkLabel(g.Name, line.Label)
}

// readPrivate checks what only the host sees.
func (line guest) readPrivate(g *guests.Guest) (err error) {
	const mostMerged = 10
	if line.PaidAgain < 0 || line.PaidAgain > mostMerged {
		return refusal.Malformed.Say("paid_again must be from 0 to %d.", mostMerged)
	}
	g.PaidAgain, g.HandedIn = line.PaidAgain, line.HandedIn
	if g.Listing.Guests = line.Brings; line.Brings < 0 || line.Brings >= guests.MaxPlaces {
		return refusal.Malformed.Say("listed_guests must be from 0 to %d.", guests.MaxPlaces-1)
	}
	g.Payments, err = readMoneyLines(line.Payments)
	if err = cmp.Or(err, g.Payments.CheckAsOwn()); err != nil {
		return err
	}
	for _, card := range line.HandedIn {
		if card.Player != g.ID {
			return refusal.Malformed.Say("They have handed in someone else’s card.")
		}
	}
	if g.Listing.Phone, err = names.Line("phone number", line.Phone, guests.MaxPhone); err != nil {
		return err
	}
	if g.Listing.Note, err = names.Line("note", line.Note, guests.MaxNote); err != nil {
		return err
	}
	g.Also, err = names.Line("note", line.Also, 2*mostMerged*guests.MaxNote)
	return err
}

func (d dish) dish() (potluck.Dish, error) {
	diets := mapSlice(d.Diets, func(d string) potluck.Diet { return potluck.Diet(d) })
	for _, diet := range diets {
		if !slices.Contains(potluck.Diets(), diet) { // dropping it could hide an allergy
			return potluck.Dish{}, refusal.Malformed.Say("%.40q is not a dietary note that we know.", diet)
		}
	}
	course, err := names.Line("course", d.Course, potluck.MaxText)
	if err != nil {
		return potluck.Dish{}, err
	}
	return potluck.Dish{Name: d.Name, Course: course, Diets: diets, Note: d.Note}.Tidy()
}

func checkLabel(name, label string) error {
	if label != "" && numberIn(label, name+" (", ")") == 0 {
		return refusal.Malformed.Say("The label %.40q must be the name with a number, as in “Ann (2)”.", label)
	}
	return nil
}

// numberIn returns the plain number above 0 that stands between two texts, or 0.
func numberIn(text, before, after string) int {
	n, _ := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(text, before), after))
	if n < 1 || text != before+strconv.Itoa(n)+after {
		return 0
	}
	return n
}

func checkParties(all []guests.Guest) error {
	sizes := map[record.ID]int{}
	for _, g := range all {
		if g.BroughtBy == "" {
			sizes[g.ID] = 1
		}
	}
	for i, g := range all {
		switch {
		case g.BroughtBy == "":
			continue
		case sizes[g.BroughtBy] == 0:
			return refusal.Malformed.Say("Guest %d is brought by %.40q, who is not a guest with a reply of their own.", i+1, g.BroughtBy)
		case sizes[g.BroughtBy] == guests.MaxParty:
			return refusal.Malformed.Say("Guest %d is one too many: a reply can be for 1 to %d people.", i+1, guests.MaxParty)
		}
		sizes[g.BroughtBy]++
	}
	return nil
}
