package club

import (
	"cmp"
	"fmt"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/ledger"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

func init() {
	register(organiser, "Adds an entry to the kitty.", AddEntry.run)
	register(organiser, "Takes an entry back, or puts it back.", TakeBack.run)
}

// A Kind is what a line of the kitty is for.
type Kind string

// These are entered by hand.
const (
	Dues    Kind = "dues"    // each of some people owes it
	Payment Kind = "payment" // someone has paid what they owed
	Waived  Kind = "waived"  // someone need not pay it
	Income  Kind = "income"
	Cost    Kind = "cost"
)

// These follow from the nights.
const (
	BuyIns      Kind = "buy-ins"
	Payouts     Kind = "payouts"
	NightsOther Kind = "other" // a night's raffle and gifts, less its costs
)

// An Entry is something that an organiser has put in the kitty by hand.
type Entry struct {
	ID     int          `json:"id"`
	Day    Day          `json:"day"`
	Kind   Kind         `json:"kind"`
	Amount rules.Amount `json:"amount"`
	People []PersonID   `json:"people,omitempty"`
	Note   string       `json:"note,omitzero"`
	Void   bool         `json:"void,omitzero"`
}

// A Line is one row of the kitty's ledger.
type Line struct {
	Day     Day            `json:"day"`
	Kind    Kind           `json:"kind" enum:"dues,payment,waived,income,cost,buy-ins,payouts,other"`
	Words   string         `json:"words"`
	Amount  ledger.Balance `json:"amount" doc:"What it put into the kitty, or below zero took out. Dues are 0 until they are paid."`
	Balance ledger.Balance `json:"balance" doc:"Of the kitty, after it."`
	Entry   int            `json:"entry,omitzero"`
	Night   NightID        `json:"night,omitzero"`
	Void    bool           `json:"void,omitzero" doc:"It has been taken back, and counts for nothing."`
}

// A Charge is one thing that changed what someone owes. Below zero, it is something paid or let off.
type Charge struct {
	Day    Day            `json:"day"`
	Words  string         `json:"words"`
	Amount ledger.Balance `json:"amount"`
}

// A Kitty is the club's money. Its lines add up to its balance.
type Kitty struct {
	Lines   []Line // the oldest first
	Balance ledger.Balance
	Kept    rules.Amount // out of the nights' pots, and so part of the balance
	Charges map[PersonID][]Charge
	Owes    map[PersonID]ledger.Balance
}

// Kitty returns the club's money. It may be kept, but not changed.
func (s *State) Kitty() Kitty { return s.kitty }

func (s *State) addUpKitty() Kitty {
	k := Kitty{Charges: map[PersonID][]Charge{}, Owes: map[PersonID]ledger.Balance{}}
	for i := range s.Nights {
		if e := s.Events[s.Nights[i].ID]; e != nil {
			s.addNightsMoney(&k, &s.Nights[i], e)
			s.addNightsCharges(&k, &s.Nights[i], e)
		}
	}
	for _, e := range s.Entries {
		s.addEntry(&k, e)
	}
	slices.SortStableFunc(k.Lines, func(a, b Line) int { return cmp.Compare(a.Day, b.Day) })
	for i := range k.Lines {
		k.Balance += k.Lines[i].Amount
		k.Lines[i].Balance = k.Balance
	}
	for _, charges := range k.Charges {
		slices.SortStableFunc(charges, func(a, b Charge) int { return cmp.Compare(a.Day, b.Day) })
	}
	return k
}

func (k *Kitty) charge(id PersonID, day Day, words string, amount ledger.Balance) {
	if id != "" && amount != 0 {
		k.Charges[id], k.Owes[id] = append(k.Charges[id], Charge{day, words, amount}), k.Owes[id]+amount
	}
}

func (s *State) addNightsMoney(k *Kitty, n *Night, e *event.ClubNight) {
	add := func(kind Kind, words string, amount ledger.Balance) {
		if amount != 0 {
			k.Lines = append(k.Lines, Line{Day: n.Day, Kind: kind, Words: words, Amount: amount, Night: n.ID})
		}
	}
	var won rules.Amount
	for _, row := range e.Rows {
		won += row.Won
	}
	buyIns := "Buy-ins"
	if k.Kept += e.Kept; e.Kept > 0 {
		buyIns += ", with " + s.Money(ledger.Balance(e.Kept)) + " kept back"
	}
	add(BuyIns, buyIns, ledger.Balance(e.Takings))
	add(Payouts, "Prizes paid out", -ledger.Balance(won))
	add(NightsOther, "The night’s other money, less its costs", e.Other)
}

func (s *State) addEntry(k *Kitty, e Entry) {
	amount, line := ledger.Balance(e.Amount), Line{Day: e.Day, Kind: e.Kind, Words: e.Note, Entry: e.ID, Void: e.Void}
	var owed ledger.Balance
	var charge string
	switch e.Kind {
	case Dues:
		owed, charge = amount, cmp.Or(e.Note, "Dues")
		line.Words = fmt.Sprintf("%s: %s each, asked of %s", charge, s.Money(amount), rules.Count(len(e.People), "person"))
	case Payment:
		owed, charge, line.Amount = -amount, "Paid", amount
		line.Words = noted(names.InSentence(s.Label(e.People[0]))+" paid", e.Note)
	case Waived:
		owed, charge = -amount, "Let off"
		line.Words = noted(names.InSentence(s.Label(e.People[0]))+" is let off "+s.Money(amount), e.Note)
	case Cost:
		line.Amount = -amount
	default:
		line.Amount = amount
	}
	if e.Void {
		line.Amount, owed = 0, 0
	}
	k.Lines = append(k.Lines, line)
	for _, id := range e.People {
		k.charge(s.Resolve(id), e.Day, charge, owed)
	}
}

func noted(words, note string) string {
	if note == "" {
		return words
	}
	return words + ": " + note
}

// AddEntry records money, or something owed.
type AddEntry struct {
	Kind    Kind         `json:"kind" enum:"dues,payment,waived,income,cost"`
	Amount  rules.Amount `json:"amount"`
	Person  PersonID     `json:"person,omitzero" doc:"For a payment, or what is waived. Dues with no person are asked of every member."`
	Note    string       `json:"note,omitzero" doc:"Income and a cost need one."`
	Day     Day          `json:"day,omitzero" doc:"If left out, today."`
	Settles bool         `json:"settles,omitzero" doc:"It is refused unless the person owes just this much, so that two organisers cannot both record it."`
}

// TakeBack makes an entry count for nothing. It stays in the ledger, so that it can be put back.
type TakeBack struct {
	Entry int  `json:"entry"`
	Undo  bool `json:"undo,omitzero"`
}

func (AddEntry) Type() record.Type { return "add-entry" }
func (TakeBack) Type() record.Type { return "take-back" }

func (c AddEntry) run(t *Tx) error {
	if c.Settles && t.kitty.Owes[t.Resolve(c.Person)] != ledger.Balance(c.Amount) {
		return refusal.Stale.Say("What %s owes has changed since you saw it.", names.InSentence(t.Label(c.Person)))
	}
	e := Entry{ID: t.nextNumber(), Day: cmp.Or(c.Day, t.Today), Kind: c.Kind, Amount: c.Amount, Note: c.Note}
	if c.Person != "" {
		e.People = []PersonID{c.Person}
	} else if c.Kind == Dues {
		for _, p := range t.With(Regular) {
			e.People = append(e.People, p.ID)
		}
	}
	e, err := t.tidyEntry(e)
	t.Entries, t.result.Entry = append(t.Entries, e), e.ID
	return err
}

// tidyEntry checks an entry from anywhere.
func (s *State) tidyEntry(e Entry) (_ Entry, err error) {
	when, errDay := s.readWhen(e.Day, "", "")
	e.Note, err = names.Line("note", e.Note, names.MaxName)
	if e.Day, err = Day(when.Day), cmp.Or(err, errDay, s.checkAmount(e.Amount)); err != nil {
		return e, err
	}
	unknown := slices.ContainsFunc(e.People, func(id PersonID) bool { return s.Person(id) == nil })
	switch ofSomeone := e.Kind == Payment || e.Kind == Waived; {
	case !slices.Contains([]Kind{Dues, Payment, Waived, Income, Cost}, e.Kind):
		return e, refusal.Malformed.Say("An entry is dues, a payment, waived, income or a cost, not %.20q.", e.Kind)
	case e.Amount == 0:
		return e, refusal.Malformed.Say("Please say how much.")
	case unknown || ofSomeone && len(e.People) != 1 || e.Kind == Dues && len(e.People) == 0:
		return e, refusal.NoSuchPlayer.Say("Please say which of the club’s people that is for.")
	case !ofSomeone && e.Kind != Dues && (e.Note == "" || len(e.People) > 0):
		return e, refusal.Malformed.Say("Please say what that money was for, and name nobody.")
	}
	return e, nil
}

// maxAmount keeps the sum of every entry and score from overflowing.
const maxAmount = 10_000_000 * rules.One

func (s *State) checkAmount(a rules.Amount) error {
	switch r := &s.Pattern.Rules; {
	case a < 0:
		return refusal.Malformed.Say("An amount cannot be less than nothing.")
	case a > maxAmount:
		return refusal.Malformed.Say("An amount can be at most %s.", r.Money(maxAmount))
	case ledger.CheckPayable(r, a) != nil:
		return refusal.Malformed.Say("%s has more decimal places than the club’s money, which has %d.", a, r.Decimals)
	}
	return nil
}

func (c TakeBack) run(t *Tx) error {
	i := slices.IndexFunc(t.Entries, func(e Entry) bool { return e.ID == c.Entry })
	if i < 0 {
		return refusal.NotFound.Say("The kitty has no such entry.")
	}
	t.Entries[i].Void = !c.Undo
	return nil
}
