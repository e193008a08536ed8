package ledger

import (
	"slices"
	"time"

	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// A Kind is what some money was for.
type Kind string

// The kinds.
const (
	Ticket  Kind = "ticket"
	Refund  Kind = "refund"
	Raffle  Kind = "raffle"
	Gift    Kind = "gift"
	Sponsor Kind = "sponsor"
	Cost    Kind = "cost"
	Float   Kind = "float" // change that the box started with, which is nobody's income
)

// Kinds lists them in the order of a statement.
func Kinds() []Kind { return []Kind{Ticket, Refund, Raffle, Gift, Sponsor, Cost, Float} }

// Label is the kind in a treasurer's words.
func (k Kind) Label() string {
	return map[Kind]string{Ticket: "Tickets", Refund: "Refunds", Raffle: "Raffle", Gift: "Gifts", Sponsor: "Sponsors", Cost: "Costs", Float: "Starting change"}[k]
}

// OfTickets reports whether the kind counts towards the pot.
func (k Kind) OfTickets() bool { return k == Ticket || k == Refund }

// A Method is how a payment was made.
type Method string

// The methods.
const (
	Cash   Method = "cash"
	Cheque Method = "cheque"
	Card   Method = "card"
	Online Method = "online"
	Other  Method = "other"
	Free   Method = "free" // a ticket that was given away
)

// Methods lists the ways that money can change hands.
func Methods() []Method { return []Method{Cash, Card, Cheque, Online, Other} }

// Label is the method as a button has it.
func (m Method) Label() string {
	return map[Method]string{Cash: "Cash", Cheque: "Cheque", Card: "Card", Online: "Online", Other: "Other", Free: "Free"}[m]
}

// A Line is one sum of money. A payment for several places has a line for each, so
// that any of them can be refunded, or follow its guest.
type Line struct {
	ID      int          `json:"id"`
	Payment int          `json:"payment" doc:"The same on all the lines of one payment."`
	At      time.Time    `json:"at,omitzero"`
	Kind    Kind         `json:"kind" enum:"ticket,refund,raffle,gift,sponsor,cost,float"`
	Amount  rules.Amount `json:"amount" doc:"Never below zero. Refunds and costs are paid out."`
	Method  Method       `json:"method" enum:"cash,cheque,card,online,other,free"`
	Who     string       `json:"who,omitzero" doc:"Whom it is from or for. On a guest's own line, only if that is someone else."`
	Note    string       `json:"note,omitzero"`
	Ticket  string       `json:"ticket,omitzero" doc:"The name of its price."`
	Refunds int          `json:"refunds,omitzero" doc:"On a refund, the id of the ticket's line."`
	Order   string       `json:"order,omitzero" doc:"As a ticket export had it."`
	Source  string       `json:"source,omitzero" doc:"Stands for the row of a list that had no orders."`
	Void    bool         `json:"void,omitzero" doc:"It has been taken back, and counts for nothing."`
}

// The limits of one line.
const (
	MaxAmount = 100_000_000 * rules.One
	MaxText   = names.MaxName
)

// Tidy checks a line from anywhere.
func (l Line) Tidy() (_ Line, err error) {
	switch {
	case l.Kind.Label() == "":
		return l, refusal.Malformed.Say("Please say what the money was for.")
	case l.Method.Label() == "" || l.Method == Free && l.Kind != Ticket:
		return l, refusal.Malformed.Say("Please say how it was paid: cash, card, cheque, online or other.")
	case l.Method == Free && l.Amount != 0:
		return l, refusal.Malformed.Say("A free ticket has no amount.")
	case l.Kind == Float && l.Method != Cash:
		return l, refusal.Malformed.Say("The change that the box starts with is cash.")
	case l.Amount < 0 || l.Amount > MaxAmount:
		return l, refusal.Malformed.Say("An amount can be at most %s.", MaxAmount)
	}
	for _, field := range []struct {
		what string
		text *string
	}{{"name", &l.Who}, {"note", &l.Note}, {"ticket’s name", &l.Ticket}, {"order number", &l.Order}, {"source", &l.Source}} {
		if *field.text, err = names.Line(field.what, *field.text, MaxText+len(" (10000)")); err != nil {
			return l, err
		}
	}
	return l, nil
}

// Balance is what the line adds to the books.
func (l Line) Balance() Balance {
	switch {
	case l.Void:
		return 0
	case l.Kind == Refund || l.Kind == Cost:
		return -Balance(l.Amount)
	}
	return Balance(l.Amount)
}

// Lines are some of a ledger. They are replaced and never edited, so a reader may keep them.
type Lines []Line

// Where returns a copy of the lines that pass a test.
func (ls Lines) Where(test func(Line) bool) (found Lines) {
	for _, l := range ls {
		if test(l) {
			found = append(found, l)
		}
	}
	return found
}

// HasOrIsRefundedBy reports whether a line is among these, or is a refund of one that is.
func (ls Lines) HasOrIsRefundedBy(l Line) bool {
	return slices.ContainsFunc(ls, func(other Line) bool { return other.ID == l.ID || other.ID == l.Refunds })
}

// HasPayment reports whether any of the lines is part of a payment.
func (ls Lines) HasPayment(payment int) bool {
	return slices.ContainsFunc(ls, func(l Line) bool { return l.Payment == payment })
}

// With adds some lines. Past the most, it makes room by forgetting the oldest that were taken back.
func (ls Lines) With(most int, more ...Line) Lines {
	all := slices.Concat(ls, more)
	for len(all) > most {
		i := slices.IndexFunc(all, func(l Line) bool { return l.Void })
		if i < 0 {
			break
		}
		all = slices.DeleteFunc(all, Lines{all[i]}.HasOrIsRefundedBy)
	}
	return all
}

// Left is how much of a ticket's line has not been refunded.
func (ls Lines) Left(ticket Line) Balance {
	left := ticket.Balance()
	for _, l := range ls {
		if l.Refunds == ticket.ID && l.Kind == Refund {
			left += l.Balance()
		}
	}
	return left
}

// Held returns the tickets that still give a place: not taken back, nor refunded in full.
func (ls Lines) Held() Lines {
	return ls.Where(func(l Line) bool { return l.Kind == Ticket && !l.Void && (l.Amount == 0 || ls.Left(l) > 0) })
}

// Pot is the tickets less the refunds.
func (ls Lines) Pot() rules.Amount {
	var pot Balance
	for _, l := range ls {
		if l.Kind.OfTickets() {
			pot += l.Balance()
		}
	}
	return rules.Amount(pot)
}

// MaxOwn is the most lines that one person has.
const MaxOwn = 60

// CheckAsOwn refuses more lines, or more money, than one person can have, so that a full hall's still add up.
func (ls Lines) CheckAsOwn() error {
	if len(ls) > MaxOwn {
		return refusal.Full.Say("One person can have at most %d payments and refunds.", MaxOwn)
	}
	var sum Balance
	for _, l := range ls {
		sum += max(l.Balance(), 0)
	}
	if sum > 2*Balance(MaxAmount) {
		return refusal.Full.Say("One person can have paid at most %s.", 2*MaxAmount)
	}
	return ls.checkRefunds()
}

func (ls Lines) checkRefunds() error {
	for _, l := range ls {
		if l.Kind != Refund || l.Void {
			continue
		}
		i := slices.IndexFunc(ls, func(ticket Line) bool { return ticket.ID == l.Refunds && ticket.Kind == Ticket })
		if i < 0 || ls.Left(ls[i]) < 0 {
			return refusal.Stale.Say("More would then be refunded than was paid. Please take back the refund first.")
		}
	}
	return nil
}
