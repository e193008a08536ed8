package guests

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/ledger"
	"bunco/internal/event/potluck"
)

// History is what it takes to undo an import, a merge or a claim.
type History struct {
	Import     *Imported `json:"import,omitzero"`
	Merges     []Merge   `json:"merges,omitempty"`
	Claims     []Claim   `json:"claims,omitempty"`
	ClaimsMade int       `json:"claims_made,omitzero"`
	Layers     []Layer   `json:"layers,omitempty"`
}

// Added returns those of a guest's lines that the import entered, less any that have been refunded since.
func (i *Imported) Added(lines ledger.Lines) ledger.Lines {
	own := func(l ledger.Line) bool {
		return l.ID > i.LastLine && slices.ContainsFunc(i.Now.Payments, func(then ledger.Line) bool { return then.ID == l.ID })
	}
	return lines.Where(func(l ledger.Line) bool {
		return own(l) && !slices.ContainsFunc(lines, func(later ledger.Line) bool { return later.Refunds == l.ID && !own(later) })
	})
}

// An Edit is a guest before and after a change, each with no History.
type Edit struct {
	Was *Guest `json:"was,omitzero"` // nil if the change added them
	Now *Guest `json:"now"`
}

// Imported is what the latest import to touch a guest did.
type Imported struct {
	Number   int `json:"number"`
	LastLine int `json:"last_line,omitzero"` // of the ledger before it
	Edit
}

// A Merge is another entry that was found to be the same person.
type Merge struct {
	Entry Guest `json:"entry"`
	Edit
	Party []record.ID `json:"party,omitempty"` // whom the other entry was bringing
}

// A Claim is someone with only the join code saying that a listed name is theirs.
type Claim struct {
	ID    access.ClaimID `json:"id"`
	At    time.Time      `json:"at"`
	Name  string         `json:"name"`         // as they typed it
	By    record.ID      `json:"by,omitzero"`  // who replied for them, if not themselves
	Via   access.ClaimID `json:"via,omitzero"` // the unconfirmed claim that made it or let it in
	State ClaimState     `json:"state"`

	Answer *Reply `json:"answer,omitzero"` // what a waiting claim came to say
	Email  Email  `json:"email,omitzero"`  // that they gave, where there was one already
	Mailed bool   `json:"mailed,omitzero"` // the guest's link was sent to the address on file

	Dishes []potluck.Dish `json:"dishes,omitempty"` // that it has added

	// A claim has its own allowances, so that it cannot use up the real guest's.
	Asks    int `json:"asks,omitzero"`
	Changes int `json:"changes,omitzero"`
}

// A ClaimState is how far a claim is believed.
type ClaimState string

// The states.
const (
	ClaimWaiting   ClaimState = "waiting"   // the name has a link already, so its token does nothing yet
	ClaimStanding  ClaimState = "standing"  // its token can reply and play, but can destroy nothing
	ClaimConfirmed ClaimState = "confirmed" // its token is as good as any
)

// Bare returns a copy with no History.
func (g Guest) Bare() *Guest {
	g.History = History{}
	return &g
}

// FindClaim returns one of a guest's claims, or nil.
func (g *Guest) FindClaim(id access.ClaimID) *Claim {
	if i := slices.IndexFunc(g.Claims, func(c Claim) bool { return c.ID == id }); i >= 0 {
		return &g.Claims[i]
	}
	return nil
}

// HasLink reports whether a guest has a link of their own, or someone has claimed one as them.
// One who has given their own address has had the use of a link.
func (g *Guest) HasLink() bool {
	return !g.Unlinked || g.Email != "" && !g.FromHost ||
		slices.ContainsFunc(g.Claims, func(c Claim) bool { return c.State != ClaimWaiting && c.By == "" })
}

// LinkMailed reports whether a waiting claim has asked for the guest's link by mail.
func (g *Guest) LinkMailed() bool {
	return slices.ContainsFunc(g.Claims, func(c Claim) bool { return c.State == ClaimWaiting && c.Mailed })
}

// Absorbed returns every entry that has been merged into a guest.
func (g *Guest) Absorbed() (entries []Guest) {
	for _, m := range g.Merges {
		entries = append(append(entries, m.Entry), m.Entry.Absorbed()...)
	}
	return entries
}

// Undone takes an edit back, but leaves any field that has changed again since, and the payments.
func (g Guest) Undone(e Edit) Guest {
	was, now := e.Was, e.Now
	if g.Name == now.Name && g.Name != was.Name {
		g.Name, g.Label = was.Name, ""
	}
	if g.Reply == now.Reply && g.Reply != was.Reply {
		g.Reply, g.ReplyOrder = was.Reply, was.ReplyOrder
	}
	revert(&g.BroughtBy, was.BroughtBy, now.BroughtBy)
	revert(&g.Relation, was.Relation, now.Relation)
	revert(&g.OnlyEating, was.OnlyEating, now.OnlyEating)
	revert(&g.Unlinked, was.Unlinked, now.Unlinked)
	revert(&g.Brought, was.Brought, now.Brought)
	revert(&g.Present, was.Present, now.Present)
	revert(&g.Paid, was.Paid, now.Paid)
	revert(&g.PaidAgain, was.PaidAgain, now.PaidAgain)
	revert(&g.Also, was.Also, now.Also)
	revert(&g.Contact, was.Contact, now.Contact)
	if g.Listing.Equal(now.Listing) {
		g.Listing = was.Listing
	}
	switch {
	case SameDishes(g.Dishes, now.Dishes):
		g.Dishes = was.Dishes
	case len(now.Dishes) > len(was.Dishes):
		g.Dishes = WithoutDishes(g.Dishes, WithoutDishes(now.Dishes, was.Dishes))
	}
	return g
}

func revert[T comparable](field *T, was, now T) {
	if *field == now {
		*field = was
	}
}

// SameDishes reports whether two lists of dishes are alike.
func SameDishes(a, b []potluck.Dish) bool { return slices.EqualFunc(a, b, sameDish) }

func sameDish(a, b potluck.Dish) bool { return reflect.DeepEqual(a, b) }

// HasDish reports whether a dish is among some.
func HasDish(dishes []potluck.Dish, d potluck.Dish) bool {
	return slices.ContainsFunc(dishes, func(other potluck.Dish) bool { return sameDish(d, other) })
}

// WithoutDishes returns a copy of some dishes, less some others.
func WithoutDishes(dishes, others []potluck.Dish) []potluck.Dish {
	return slices.DeleteFunc(slices.Clone(dishes), func(d potluck.Dish) bool { return HasDish(others, d) })
}

// WithoutAddress returns the guest with every copy of an e-mail address erased.
func (g Guest) WithoutAddress() Guest {
	g.Contact, g.Listing.Email = Contact{}, ""
	g.Also = strings.Join(slices.DeleteFunc(strings.Split(g.Also, "; "), func(part string) bool {
		_, err := ReadEmail(part)
		return err == nil
	}), "; ")
	if g.Import != nil {
		g.Import = &Imported{g.Import.Number, g.Import.LastLine, g.Import.withoutAddress()}
	}
	g.Merges, g.Claims = slices.Clone(g.Merges), slices.Clone(g.Claims)
	for i, m := range g.Merges {
		g.Merges[i] = Merge{m.Entry.WithoutAddress(), m.withoutAddress(), m.Party}
	}
	for i := range g.Claims {
		g.Claims[i].Email, g.Claims[i].Mailed = "", false
	}
	return g
}

func (e Edit) withoutAddress() Edit {
	if e.Was != nil {
		e.Was = new(e.Was.WithoutAddress())
	}
	e.Now = new(e.Now.WithoutAddress())
	return e
}

// With returns one entry that has all that two have.
func (g Guest) With(other Guest) Guest {
	var also []string
	differs := func(kept, lost string) {
		if lost != "" && !strings.EqualFold(kept, lost) && !slices.Contains(also, lost) {
			also = append(also, lost)
		}
	}
	eagerness := func(r Reply) int { return slices.Index([]Reply{Invited, No, Maybe, Yes}, r) }
	if eagerness(other.Reply) > eagerness(g.Reply) {
		g.Reply, g.ReplyOrder, g.OnlyEating = other.Reply, other.ReplyOrder, other.OnlyEating
	}
	if kept := g.Contact; kept.Email == "" || other.Mail == Subscribed && kept.Mail != Subscribed {
		g.Contact = other.Contact
		differs(string(g.Email), string(kept.Email))
	}
	g.Listing = g.Listing.Over(other.Listing)
	differs("", g.Also)
	differs(g.Name, other.Name)
	differs(string(g.Email), string(other.Email))
	differs(g.Listing.Phone, other.Listing.Phone)
	differs(g.Listing.Note, other.Listing.Note)
	differs("", other.Also)
	g.Also = strings.Join(also, "; ")

	g = g.WithTicks(g.Ticks() + other.Ticks())
	g.Payments, g.Present = slices.Concat(g.Payments, other.Payments), g.Present || other.Present
	g.Unlinked, g.Brought, g.Relation = g.Unlinked && other.Unlinked, g.Brought && other.Brought, cmp.Or(g.Relation, other.Relation)
	g.Dishes = slices.Concat(g.Dishes, WithoutDishes(other.Dishes, g.Dishes))
	return g
}

// HostsNote is the list's note on a guest, with what any merged entries had.
func (g *Guest) HostsNote() string {
	if g.Also == "" {
		return g.Listing.Note
	}
	return strings.TrimSpace(g.Listing.Note + " Also: " + g.Also)
}
