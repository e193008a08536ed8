package club

import (
	"cmp"

	"bunco/internal/event"
	"bunco/internal/event/ledger"
)

// A payer is all of one person's rows at a night: merged entries, or her own and one added at the door.
type payer struct {
	id                      PersonID
	member, played, settled bool
	standsFor               PersonID
}

func (p *payer) away() bool { return p != nil && p.member && !p.played }

func (s *State) payersAt(n *Night, e *event.ClubNight) (all []*payer, byID map[PersonID]*payer) {
	byID = map[PersonID]*payer{}
	for i, id := range s.history.who[n.ID] {
		if id == "" {
			continue
		}
		if byID[id] == nil {
			byID[id] = &payer{id: id}
			all = append(all, byID[id])
		}
		p, row := byID[id], e.Rows[i]
		p.member, p.played, p.settled = p.member || row.Member != "" && !row.Sub, p.played || row.Played, p.settled || row.Settled
		p.standsFor = cmp.Or(p.standsFor, s.Resolve(row.For))
	}
	return all, byID
}

// addNightsCharges asks for the buy-in once play has started. Whoever has a ticket is square, whatever it cost.
func (s *State) addNightsCharges(k *Kitty, n *Night, e *event.ClubNight) {
	if !e.Started {
		return
	}
	payers, byID := s.payersAt(n, e)
	if e.AbsentPay {
		settleSubs(payers, byID)
	}
	for _, p := range payers {
		switch {
		case p.settled:
		case p.played:
			k.charge(p.id, n.Day, "Buy-in", ledger.Balance(e.BuyIn))
		case p.member && e.AbsentPay:
			k.charge(p.id, n.Day, "Buy-in, though away", ledger.Balance(e.BuyIn))
		}
	}
}

// settleSubs lets one sub play free for each member who is away. Any more pay for themselves.
func settleSubs(payers []*payer, byID map[PersonID]*payer) {
	places := 0
	for _, p := range payers {
		if p.away() {
			places++
		}
	}
	taken := map[PersonID]bool{}
	for _, sub := range payers {
		if member := byID[sub.standsFor]; member.away() && !taken[member.id] && (sub.played || sub.settled) {
			// If the sub has a ticket, she has brought the member's money, or paid for her.
			member.settled, sub.settled, taken[member.id] = member.settled || sub.settled, true, true
			places--
		}
	}
	for _, sub := range payers {
		if places > 0 && sub.played && !sub.member && !sub.settled {
			sub.settled = true
			places--
		}
	}
}
