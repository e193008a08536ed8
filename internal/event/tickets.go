package event

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

func init() {
	register(Spec{Who: hostOrDoor, Doc: "Records one payment for some people's places."}, Pay.run)
	register(Spec{Who: hostOrDoor, Doc: "Sells tickets to someone new or listed. Places beyond her own are unnamed guests in her party."}, Sell.run)
	register(Spec{Who: Who{access.Host, access.Door, access.Player}, Doc: "Says who has a place that was bought unnamed.", Counted: true}, NamePlace.run)
}

// Tender is how some places were paid for.
type Tender struct {
	Method ledger.Method `json:"method,omitzero" enum:"cash,cheque,card,online,other,free"`
	Ticket string        `json:"ticket,omitzero" doc:"The name of a price. If left out, the buy-in, or else the first price."`
	Amount rules.Amount  `json:"amount,omitzero" doc:"For all the places together, if that is not what the price comes to."`
}

// Pay records one payment. It is refused if anyone in it has paid already, so that two helpers take it once.
type Pay struct {
	Players []record.ID `json:"players" doc:"Whoever pays comes first."`
	Tender
}

// Sell adds places, with one payment for them all, or with no method none yet.
type Sell struct {
	Name     string    `json:"name,omitzero" doc:"Of a buyer who is not on the list."`
	Namesake bool      `json:"namesake,omitzero" doc:"Someone else on the list has that name."`
	Player   record.ID `json:"player,omitzero" doc:"A buyer who is on the list. If she has not paid, one of the places is her own."`
	Quantity int       `json:"quantity,omitzero" doc:"How many tickets, if more than one."`
	Here     bool      `json:"here,omitzero" doc:"They have walked in. From the door's link, they always have."`
	Tender
}

// NamePlace names a place that was bought for someone unnamed, or corrects that name.
type NamePlace struct {
	Player record.ID `json:"player"`
	Name   string    `json:"name"`
}

func (Pay) Type() record.Type       { return "pay" }
func (Sell) Type() record.Type      { return "sell" }
func (NamePlace) Type() record.Type { return "name-place" }

// price returns the one with a name. With no name it is the usual one, or the zero Price if there is none.
func (s *State) price(name string) (ledger.Price, error) {
	prices := s.Prices()
	if price, found := prices.Find(name); found {
		return price, nil
	}
	if name != "" {
		return ledger.Price{}, refusal.Stale.Say("There is no ticket called “%.40s”.", name)
	}
	return cmp.Or(prices...), nil
}

// linesFor returns a line for each of some places.
func (t *Tx) linesFor(c Tender, places int) (ledger.Lines, error) {
	price, err := t.price(c.Ticket)
	if err != nil {
		return nil, err
	}
	amount, whole := price.For(places)
	switch {
	case c.Amount > 0 || c.Method == ledger.Free:
		amount = c.Amount
	case price == ledger.Price{}:
		return nil, refusal.Malformed.Say("This event has no ticket price, so please say how much was paid.")
	case !whole:
		return nil, refusal.Malformed.Say("“%s” is for %d people, not %d.", price.Name, price.Places, places)
	case amount == 0:
		c.Method = ledger.Free
	}
	line, err := t.checkLine(ledger.Line{Kind: ledger.Ticket, Amount: amount, Method: c.Method, Ticket: price.Name})
	if err != nil {
		return nil, err
	}
	var lines ledger.Lines
	for _, line.Amount = range ledger.Split(&t.Game.Rules, amount, places) {
		lines = append(lines, line)
	}
	return lines, nil
}

// some returns the guests with some ids, who are at most one party's worth.
func (t *Tx) some(ids []record.ID) (people []guests.Guest, _ error) {
	if len(ids) < 1 || len(ids) > guests.MaxParty {
		return nil, refusal.Malformed.Say("Please choose from 1 to %d people.", guests.MaxParty)
	}
	for _, id := range ids {
		g, err := t.guest(id)
		if err != nil {
			return nil, err
		}
		if !among(people, id) {
			people = append(people, g)
		}
	}
	return people, nil
}

func (c Pay) run(t *Tx) error {
	people, err := t.some(c.Players)
	if err != nil {
		return err
	}
	return t.pay(people, c.Tender)
}

func (t *Tx) pay(people []guests.Guest, c Tender) error {
	if i := slices.IndexFunc(people, func(g guests.Guest) bool { return g.HasPaid() }); i >= 0 {
		return refusal.Stale.Say("%s has paid already. Someone may just have taken it, so don’t take it twice.", names.InSentence(people[i].Label))
	}
	lines, err := t.linesFor(c, len(people))
	if err != nil {
		return err
	}
	p := t.newPosting()
	for i, g := range people {
		if i > 0 {
			lines[i].Who = people[0].Label
		}
		g.Payments = append(slices.Clip(g.Payments), p.stamp(lines[i]))
		if err := p.put(g); err != nil {
			return err
		}
	}
	p.save()
	return nil
}

func (c Sell) run(t *Tx) error {
	price, err := t.price(c.Ticket)
	buyer, errBuyer := c.buyer(t)
	if err = cmp.Or(err, errBuyer); err != nil {
		return err
	}
	places := min(max(c.Quantity, 1), guests.MaxParty+1) * price.Admits()
	unnamed, party := places-1, 1
	if buyer.HasPaid() {
		unnamed = places
	}
	if buyer.ID != "" {
		party = len(t.Guests.Party(buyer.Leader()))
	}
	switch {
	case c.Quantity < 0 || party+unnamed > guests.MaxParty:
		return refusal.Full.Say("One party has 1 to %d places. Please put any more under another name.", guests.MaxParty)
	case t.Game.Finished():
		return errOver()
	case len(t.Guests.All)+places > guests.Max:
		return errFull()
	}
	var lines ledger.Lines
	if c.Method != "" || c.Amount != 0 {
		if lines, err = t.linesFor(c.Tender, places); err != nil {
			return err
		}
		if err := buyer.Payments.With(ledger.MaxOwn, lines[0]).CheckAsOwn(); err != nil {
			return err
		}
	}
	t.sell(buyer, unnamed, lines, c.Here || t.by.Role == access.Door)
	return nil
}

func (c Sell) buyer(t *Tx) (guests.Guest, error) {
	if c.Player != "" {
		return t.guest(c.Player)
	}
	name, err := names.Name(c.Name)
	if same, _ := t.Guests.Like(name); err == nil && len(same) > 0 && !c.Namesake {
		err = refusal.Namesake.Say("%s is on the list already. If this is someone else with that name, please say so.", names.InSentence(same[0].Label))
	}
	return guests.Guest{Name: name, Unlinked: true}, err
}

// sell gives the last of the lines to the new places, and any before them to the buyer.
func (t *Tx) sell(buyer guests.Guest, unnamed int, lines ledger.Lines, here bool) {
	if buyer.ID == "" {
		buyer = t.putGuest(t.newGuest(buyer))
		t.result.Added = append(t.result.Added, buyer.ID)
	}
	t.arrive(buyer)
	party := []record.ID{buyer.ID}
	for range unnamed {
		place := t.putGuest(t.newPlace(buyer.ID, nil))
		party, t.result.Added = append(party, place.ID), append(t.result.Added, place.ID)
	}
	p := t.newPosting()
	for i, line := range lines {
		g := *t.Guests.Get(party[len(party)-len(lines)+i])
		if g.ID != buyer.ID {
			line.Who = buyer.Label
		}
		g.Payments = append(slices.Clip(g.Payments), p.stamp(line))
		t.fail(p.put(g))
	}
	p.save()
	if here {
		t.admit(party)
	}
	t.settle()
}

// newPlace returns an unnamed guest of a buyer's, to be put on the list. It joins her
// party or, once that is full, the party of the place that was made before it.
func (t *Tx) newPlace(buyerID record.ID, before *guests.Guest) guests.Guest {
	buyer := t.Guests.Get(buyerID)
	g := guests.Guest{Name: t.Guests.NextPlaceName(buyer), Placeholder: true, Unlinked: true, Reply: buyer.Reply, ReplyOrder: buyer.ReplyOrder}
	if leader := cmp.Or(before, buyer).Leader(); len(t.Guests.Party(leader)) < guests.MaxParty {
		g.BroughtBy = leader
	}
	return t.newGuest(g)
}

// MayName reports whether the host, a helper at the door or a place's buyer may say whose it is.
// A helper may correct only what a helper typed.
func (s *State) MayName(role access.Role, g *guests.Guest) bool {
	switch {
	case !g.MayBeNamed(), s.Game.Finished() && role != access.Host:
		return false
	case role == access.Door:
		return g.Unnamed() || g.Name == g.DoorName
	}
	return true
}

func (c NamePlace) run(t *Tx) error {
	g, err := t.guest(c.Player)
	name, errName := names.Name(c.Name)
	switch {
	case t.by.Role == access.Player && (err != nil || g.BroughtBy != t.by.Player):
		return refusal.NotYours.Say("Only whoever bought that place, or the host, can name it.")
	case err != nil:
		return err
	case t.Game.Finished() && t.by.Role != access.Host:
		return refusal.Finished.Say("This event is over. Only the host can change a name now.")
	case !t.MayName(t.by.Role, &g):
		return refusal.NotYours.Say("%s’s name is theirs, or the host’s, to change.", names.InSentence(g.Label))
	}
	if err := cmp.Or(errName, t.checkRecordRoom(), t.checkRename(g, name)); err != nil {
		return err
	}
	g.Name, g.Label, g.DoorName = name, "", ""
	if t.by.Role == access.Door {
		g.DoorName = name
	}
	t.putRenamed(g)
	return nil
}
