package guests

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"bunco/internal/bunco/record"
	"bunco/internal/event/ledger"
	"bunco/internal/event/potluck"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// Listed is someone on a list that the host hands in.
type Listed struct {
	Name  string `json:"name"`
	Email string `json:"email" required:"false"`
	Dish  string `json:"dish" required:"false"`
	Reply Said   `json:"reply" required:"false" enum:",yes,maybe,no"`
	Phone string `json:"phone,omitzero"`
	Note  string `json:"note,omitzero"`
	Paid  bool   `json:"paid,omitzero"`

	Guests  int      `json:"guests,omitzero" doc:"How many unnamed people come with them, apart from any on their tickets."`
	Party   string   `json:"party,omitzero" doc:"Rows with the same word here, such as an order's number, are one party."`
	Tickets []Ticket `json:"tickets,omitempty" doc:"The first place is their own, and any others are unnamed."`

	Match record.ID `json:"match,omitzero" doc:"The guest whom this is, or new. If left out, the name and the address decide."`
}

// Said is what a list says of someone's reply. It is empty if the list does not say.
type Said string

// What a list can say.
const (
	SaidYes   Said = "yes"
	SaidMaybe Said = "maybe"
	SaidNo    Said = "no"
)

// The longest phone number and note, in characters.
const (
	MaxPhone = 100
	MaxNote  = 1000
)

// NoMatch is the Match of someone who is not on the list, whatever their name.
const NoMatch record.ID = "new"

// Reply returns what was said as a reply, or the other if nothing was.
func (s Said) Reply(otherwise Reply) Reply {
	if reply, said := map[Said]Reply{SaidYes: Yes, SaidMaybe: Maybe, SaidNo: No}[s]; said {
		return reply
	}
	return otherwise
}

// Tidy checks a row from anywhere.
func (p Listed) Tidy() (_ Listed, err error) {
	if p.Name, err = names.Name(p.Name); err != nil {
		return p, err
	}
	if p.Reply != "" && p.Reply.Reply(Invited) == Invited {
		return p, refusal.Malformed.Say("A reply is yes, maybe or no, not %.20q.", p.Reply)
	}
	if p.Email = strings.TrimSpace(p.Email); p.Email != "" {
		address, err := ReadEmail(p.Email)
		if err != nil {
			return p, err
		}
		p.Email = string(address)
	}
	if p.Dish, err = names.Line("dish", p.Dish, potluck.MaxText); err != nil {
		return p, err
	}
	if p.Phone, err = names.Line("phone number", p.Phone, MaxPhone); err != nil {
		return p, err
	}
	if p.Party, err = names.Line("party", p.Party, ledger.MaxText); err != nil {
		return p, err
	}
	if p.Guests < 0 || p.Guests >= MaxPlaces || len(p.Tickets) > MaxPlaces {
		return p, errTooManyPlaces()
	}
	p.Note, err = names.Line("note", p.Note, MaxNote)
	return p, err
}

// Equal reports whether two rows say the same.
func (p Listed) Equal(other Listed) bool { return reflect.DeepEqual(p, other) }

// Over returns an earlier row with what a later one says. An empty cell takes nothing away.
// Tickets are left out, since the ledger has them.
func (p Listed) Over(earlier Listed) Listed {
	return Listed{
		Name: cmp.Or(p.Name, earlier.Name), Email: cmp.Or(p.Email, earlier.Email), Dish: cmp.Or(p.Dish, earlier.Dish), Reply: cmp.Or(p.Reply, earlier.Reply),
		Phone: cmp.Or(p.Phone, earlier.Phone), Note: cmp.Or(p.Note, earlier.Note), Paid: p.Paid || earlier.Paid,
		Guests: max(p.Guests, earlier.Guests), Party: cmp.Or(p.Party, earlier.Party),
	}
}

// Relisted returns the guest as a row of the host's list leaves them. Only what the
// list says anew counts, so an old spreadsheet never undoes what has happened since.
func (g Guest) Relisted(row Listed) Guest {
	was, own := g.Listing, g.HasLink()
	g.Listing = row.Over(was)
	if row.Name != was.Name && row.Name != g.Name && !isSingleCaseOf(row.Name, g.Name) {
		g.Name, g.Label = row.Name, ""
	}
	// An address that a guest gave is their own to change.
	if address := Email(row.Email); row.Email != "" && row.Email != was.Email && !address.Is(g.Email) && (g.Email == "" || g.FromHost || g.Claim != "") {
		g.Contact = Contact{Email: address, FromHost: true}
	}
	if row.Reply != was.Reply && !g.Present && (g.Reply == Invited || was.Reply != "" || !own) {
		g.Reply = row.Reply.Reply(g.Reply)
	}
	if row.Dish != "" && row.Dish != was.Dish {
		g.Dishes = withDish(g.Dishes, was.Dish, row.Dish)
	}
	g.Paid = g.Paid || row.Paid && !was.Paid && !g.HasPaid()
	return g
}

// isSingleCaseOf reports whether a name is only another in all capitals, or none.
func isSingleCaseOf(typed, name string) bool {
	return typed == strings.ToLower(name) || typed == strings.ToUpper(name)
}

// withDish puts a listed dish in place of the one that was listed before.
func withDish(dishes []potluck.Dish, was, now string) []potluck.Dish {
	named := func(name string) int {
		return slices.IndexFunc(dishes, func(d potluck.Dish) bool { return name != "" && strings.EqualFold(d.Name, name) })
	}
	dishes = slices.Clone(dishes)
	switch {
	case named(now) >= 0:
	case named(was) >= 0:
		dishes[named(was)].Name = now
	case len(dishes) < potluck.MaxDishes:
		dishes = append(dishes, potluck.Dish{Name: now})
	}
	return dishes
}
