package ledger

import (
	"cmp"
	"slices"
	"strings"

	"bunco/internal/bunco/rules"
	"bunco/internal/text/names"
)

// A Payment is the lines that were entered as one.
type Payment struct {
	Line       // the first, with the amount of them all
	Places int `json:"places,omitzero" doc:"How many people's tickets it is."`
}

// Details is what a payment says besides whom it is from, and how much.
func (p Payment) Details() string {
	parts := []string{p.Ticket, p.Note}
	if p.Order != "" {
		parts = append(parts, "Order: "+p.Order)
	}
	if p.ID == 0 {
		parts = append(parts, "Ticked as paid")
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// Payments joins the lines of each payment, oldest first. Lines of another kind or
// ticket, or that have been taken back, stay apart, and so do any with no id.
func (ls Lines) Payments() (all []Payment) {
	type part struct {
		payment int
		kind    Kind
		ticket  string
		void    bool
	}
	ls = slices.Clone(ls)
	slices.SortStableFunc(ls, func(a, b Line) int { return cmp.Or(a.Payment-b.Payment, a.ID-b.ID) })
	index := map[part]int{}
	for _, l := range ls {
		key := part{l.Payment, l.Kind, l.Ticket, l.Void}
		i, seen := index[key]
		if seen && l.ID != 0 {
			all[i].Amount += l.Amount
		} else {
			i, index[key], all = len(all), len(all), append(all, Payment{Line: l})
		}
		if l.Kind == Ticket {
			all[i].Places++
		}
	}
	return all
}

// A Flow is what came in and went out in one way.
type Flow struct {
	In  rules.Amount `json:"in"`
	Out rules.Amount `json:"out"`
}

// Net is what is left of it.
func (f Flow) Net() Balance { return Balance(f.In - f.Out) }

// Totals add up a ledger in two ways, each of which comes to Net. Starting change is in neither.
type Totals struct {
	ByKind   map[Kind]Balance `json:"by_kind"`
	ByMethod map[Method]Flow  `json:"by_method"`
	Net      Balance          `json:"net"`
	Float    rules.Amount     `json:"float" doc:"The change that the box started with."`
}

// Totals adds the lines up.
func (ls Lines) Totals() Totals {
	t := Totals{ByKind: map[Kind]Balance{}, ByMethod: map[Method]Flow{}}
	for _, l := range ls {
		balance, flow := l.Balance(), t.ByMethod[l.Method]
		switch {
		case balance == 0:
			continue
		case l.Kind == Float:
			t.Float += l.Amount
			continue
		case balance > 0:
			flow.In += l.Amount
		default:
			flow.Out += l.Amount
		}
		t.ByKind[l.Kind] += balance
		t.ByMethod[l.Method] = flow
		t.Net += balance
	}
	return t
}

// A Donor is someone to thank.
type Donor struct {
	Name    string       `json:"name"`
	Sponsor bool         `json:"sponsor"`
	Amount  rules.Amount `json:"amount"`
	Notes   []string     `json:"notes" doc:"Such as what they gave, if it was not money."`
}

// HasSponsor reports whether any sponsor's line counts.
func (ls Lines) HasSponsor() bool {
	return slices.ContainsFunc(ls, func(l Line) bool { return l.Kind == Sponsor && !l.Void })
}

// Donors returns each named giver or sponsor once, in order of name.
func (ls Lines) Donors() (all []Donor) {
	index := map[string]int{}
	for _, l := range ls {
		if l.Void || l.Who == "" || l.Kind != Gift && l.Kind != Sponsor {
			continue
		}
		key := names.Key(l.Who)
		if _, seen := index[key]; !seen {
			index[key], all = len(all), append(all, Donor{Name: l.Who})
		}
		d := &all[index[key]]
		d.Amount, d.Sponsor = d.Amount+l.Amount, d.Sponsor || l.Kind == Sponsor
		if l.Note != "" && !slices.Contains(d.Notes, l.Note) {
			d.Notes = append(d.Notes, l.Note)
		}
	}
	names.Sort(all, func(d Donor) string { return d.Name })
	return all
}
