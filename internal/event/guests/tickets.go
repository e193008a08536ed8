package guests

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/ledger"
	"bunco/internal/refusal"
)

// Ticks is how many buy-ins a guest is ticked for.
func (g *Guest) Ticks() int {
	if !g.Paid {
		return 0
	}
	return 1 + g.PaidAgain
}

// WithTicks returns the guest ticked for some number of buy-ins.
func (g Guest) WithTicks(n int) Guest {
	g.Paid, g.PaidAgain = n > 0, max(n-1, 0)
	return g
}

// HasPaid reports whether a guest's place is paid for, or was given free.
func (g *Guest) HasPaid() bool { return g.Paid || len(g.Payments.Held()) > 0 }

var placeName = regexp.MustCompile(`’s guest \d+$`)

// Unnamed reports whether nobody has yet said whose place this is.
func (g *Guest) Unnamed() bool { return g.Placeholder && placeName.MatchString(g.Name) }

// MayBeNamed reports whether someone else may still say whose place this is. It is its holder's once she has a link.
func (g *Guest) MayBeNamed() bool { return g.Placeholder && !g.HasLink() }

// NextPlaceName returns a name for one more of a buyer's places, such as "Nora’s guest 2". She is the first.
func (l *List) NextPlaceName(buyer *Guest) string {
	whose := buyer.firstName()
	if strings.HasSuffix(whose, ".") || l.firstNames[whose] > 1 {
		whose = buyer.Name
	}
	for n := len(l.Party(buyer.Leader())) + 1; ; n++ {
		name := fmt.Sprintf("%.60s’s guest %d", whose, n)
		if same, _ := l.Like(name); len(same) == 0 {
			return name
		}
	}
}

// MaxPlaces is the most places that one row of a list can bring.
const MaxPlaces = 50

// A Ticket is something that a list says was bought.
type Ticket struct {
	Order      string        `json:"order,omitzero" doc:"An order's tickets are entered once, however often they are listed."`
	Name       string        `json:"name,omitzero"`
	Kind       ledger.Kind   `json:"kind,omitzero" enum:"raffle,gift" doc:"For something that is not a place."`
	Quantity   int           `json:"quantity,omitzero" doc:"If more than one."`
	Amount     rules.Amount  `json:"amount,omitzero" doc:"For the whole quantity."`
	Refund     rules.Amount  `json:"refund,omitzero" doc:"How much of the amount was given back."`
	OrderTotal bool          `json:"order_total,omitzero" doc:"The amount and the refund are the whole order's, and count once."`
	Unpriced   bool          `json:"unpriced,omitzero" doc:"The list has no amount, so it is the event's own price."`
	Refunded   bool          `json:"refunded,omitzero" doc:"In full."`
	Cancelled  bool          `json:"cancelled,omitzero" doc:"Nobody will use it."`
	Method     ledger.Method `json:"method,omitzero" enum:"cash,cheque,card,online,other" doc:"If left out, online."`
	Note       string        `json:"note,omitzero"`
}

// Line returns the ticket as a ledger would have it.
func (t Ticket) Line() (ledger.Line, error) {
	switch {
	case t.Quantity < 0 || t.Quantity > MaxPlaces && t.Kind == "":
		return ledger.Line{}, errTooManyPlaces()
	case t.Kind != "" && t.Kind != ledger.Raffle && t.Kind != ledger.Gift:
		return ledger.Line{}, refusal.Malformed.Say("What a list has besides places is for the raffle or a gift, not %.20q.", t.Kind)
	case t.Refund > t.Amount && !t.Unpriced:
		return ledger.Line{}, refusal.Malformed.Say("More was refunded than was paid.")
	}
	return ledger.Line{Kind: cmp.Or(t.Kind, ledger.Ticket), Amount: t.Amount, Method: cmp.Or(t.Method, ledger.Online), Ticket: t.Name, Order: t.Order, Note: t.Note}.Tidy()
}

func errTooManyPlaces() error {
	return refusal.Malformed.Say("One row can have at most %d places.", MaxPlaces)
}
