package report

import (
	"slices"
	"strings"
	"time"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/ledger"
)

func balance(b ledger.Balance) Cell { return money(rules.Amount(b)) }

// TreasurerTable has a row for each payment and each winner, whose amounts add up to what was raised.
// The totals come below in a column of their own, so that a sum of the amounts does not count them again.
func TreasurerTable(s *event.State) Table {
	a, zone := s.Accounts(), s.Invitation.Zone.Location()
	rows := [][]Cell{texts("Number", "Date", "What", "From or for", "Details", "Places", "How paid", "Amount", "Total")}
	for _, p := range s.Ledger().Payments() {
		if p.Void || p.Kind == ledger.Float {
			continue
		}
		row := texts("", "", p.Kind.Label(), p.Who, p.Details(), "", p.Method.Label(), "", "")
		if row[7] = balance(p.Balance()); p.ID != 0 {
			row[0], row[1].text = numbers(p.Payment)[0], p.At.In(zone).Format(time.DateOnly)
		}
		if p.Places > 0 {
			row[5] = numbers(p.Places)[0]
		}
		rows = append(rows, row)
	}
	prize := func(who, details, how string, amount rules.Amount) {
		if row := texts("", "", "Prizes", who, details, "", how, "", ""); amount > 0 {
			row[7] = money(-amount)
			rows = append(rows, row)
		}
	}
	if s.Game.Finished() {
		for _, w := range s.Payout().People {
			prize(s.Label(w.Player), strings.Join(w.Words(s.Game.Rules.Money), "; "), ledger.Cash.Label(), w.Total)
		}
	} else {
		prize("", "On offer, and not yet paid", "", a.Prizes)
	}
	rows = append(rows, make([]Cell, len(rows[0])))
	total := func(what string, b ledger.Balance) {
		rows = append(rows, append(texts("", "", "", "", what, "", "", ""), balance(b)))
	}
	for _, kind := range ledger.Kinds() {
		if kind != ledger.Float {
			total(kind.Label(), a.ByKind[kind])
		}
	}
	total("Prizes", -ledger.Balance(a.Prizes))
	total("Raised", a.Raised)
	for _, method := range ledger.Methods() {
		total(method.Label()+", before prizes", a.ByMethod[method].Net())
	}
	total(ledger.Float.Label(), ledger.Balance(a.Float))
	total("Cash in the box", a.Box)
	return Table{"Treasurer", slices.Values(rows)}
}

// DonorsTable has a row for each giver and sponsor.
func DonorsTable(donors []ledger.Donor) Table {
	rows := [][]Cell{texts("Name", "Sponsor", "Notes", "Amount")}
	for _, d := range donors {
		rows = append(rows, append(texts(d.Name, map[bool]string{true: "yes"}[d.Sponsor], strings.Join(d.Notes, "; ")), money(d.Amount)))
	}
	return Table{"Donors", slices.Values(rows)}
}
