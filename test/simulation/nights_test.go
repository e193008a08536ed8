package simulation

import (
	"fmt"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
	"bunco/test/discordtest"
)

// playNight goes from the first reply to the mail about the results.
func (l *league) playNight(id club.NightID) {
	n := &night{id: id, replies: map[club.PersonID]guests.Reply{}, paid: map[club.PersonID]bool{}, cards: map[club.PersonID]record.Totals{}}
	l.nights = append(l.nights, n)
	state, title := l.stored(), "Night "+string(id)
	l.trouble(state.EventID(state.Night(id)))
	l.replyAndKeepBooks(n)
	insist(func() bool {
		_, opened := l.ask(l.organiser, club.OpenNight{Night: id, Title: title, Coming: l.people[:2]})
		return opened
	})
	n.replies[l.people[0]], n.replies[l.people[1]] = guests.Yes, guests.Yes
	l.replyAndKeepBooks(n)
	insist(func() bool { return l.reply(n, l.people[0], guests.Yes) })

	posts := l.tell(n, l.organiser, event.SetDiscord{URL: discordtest.Webhook})
	if posts {
		l.post.owe("test post", channel, "News of “"+title+"”")
	}
	insist(func() bool { return l.tell(n, l.organiser, game.NextRound{}) })
	n.started = true
	l.post.allow(channel, "Round 1 of “"+title+"” begins")
	playing := slices.DeleteFunc(slices.Clone(l.people), func(id club.PersonID) bool { reply, has := n.replies[id]; return !has || reply != guests.Yes })
	var readers []string
	for i, wins := range l.Perm(len(playing)) {
		l.pay(n, playing[i])
		insist(func() bool { return l.handIn(n, playing[i], wins+1) })
		if address := l.subscribeToNight(n, playing[i]); address != "" {
			readers = append(readers, address)
			l.post.owe("seat", address, "You have a seat: "+title)
		}
	}
	l.deliverAll() // before the game is over, so that its results go by themselves
	insist(func() bool {
		l.plantFaults(l.troubled[len(l.troubled)-1])
		ended := l.tell(n, l.organiser, game.End{})
		if !ended {
			l.carryPost()
		}
		return ended
	})
	n.finished = true
	for _, address := range readers {
		l.post.owe("night's results", address, "The results are in: "+title)
	}
	if posts {
		l.post.owe("results post", channel, "“"+title+"” is over")
	}
	if _, sent := l.ask(l.organiser, club.Send{Night: id, Topic: club.Results}); sent {
		for _, address := range l.addresses {
			l.post.owe("club's results", address, "The results: Dice Divas")
		}
	}
	l.deliverAll()
	// A late payment and a corrected card change what has been won.
	l.post.allow(channel, "“"+title+"” have changed")
	late := oneOf(l.world, playing...)
	l.pay(n, late)
	l.handIn(n, late, oneOf(l.world, n.cards[late].Wins, leagueRounds))
}

func (l *league) replyAndKeepBooks(n *night) {
	for range 8 {
		switch who := oneOf(l.world, l.people...); l.IntN(8) {
		case 0:
			l.addPerson()
		case 1:
			l.subscribeToClub(who)
		case 2, 3, 4:
			l.keepBooks(who)
		default:
			l.reply(n, who, oneOf(l.world, guests.Yes, guests.Yes, guests.No))
		}
	}
}

func (l *league) addPerson() {
	if len(l.people) == leagueRounds-1 { // each must have a different number of wins
		return
	}
	if added, counted := l.ask(l.organiser, club.AddPerson{Name: fmt.Sprint("Member ", l.keys), Namesake: true}); counted {
		l.people = append(l.people, added.People[0].ID)
	}
}

func (l *league) reply(n *night, who club.PersonID, reply guests.Reply) bool {
	_, counted := l.ask(oneOf(l.world, l.organiser, l.member(who)), club.Reply{Night: n.id, Person: who, Reply: reply})
	if counted {
		n.replies[who] = reply
	}
	return counted
}

func (l *league) keepBooks(who club.PersonID) {
	if len(l.entries) > 0 && l.oneIn(4) {
		e := oneOf(l.world, l.entries...)
		if _, counted := l.ask(l.organiser, club.TakeBack{Entry: e.id, Undo: e.void}); counted {
			e.void = !e.void
		}
		return
	}
	c := club.AddEntry{Kind: oneOf(l.world, club.Dues, club.Payment, club.Waived, club.Income, club.Cost), Amount: rules.Amount(1+l.IntN(40)) * rules.One, Note: "Sundries"}
	e := &entry{kind: c.Kind, amount: ledger.Balance(c.Amount)}
	switch c.Kind {
	case club.Dues:
		e.people = slices.Clone(l.people)
	case club.Payment, club.Waived:
		c.Person, e.people = who, []club.PersonID{who}
	default:
	}
	if added, counted := l.ask(l.organiser, c); counted {
		e.id, l.entries = added.Entry, append(l.entries, e)
	}
}

func (l *league) guestAt(n *night, who club.PersonID) record.ID {
	rows := l.stored().Events[n.id].Rows
	return rows[slices.IndexFunc(rows, func(row event.NightRow) bool { return row.Member == who })].Guest
}

func (l *league) pay(n *night, who club.PersonID) {
	pays := !l.oneIn(4)
	if !l.tell(n, l.organiser, event.MarkPaid{Player: l.guestAt(n, who), On: pays}) {
		return
	}
	if delete(n.paid, who); pays {
		n.paid[who] = true
	}
}

func (l *league) handIn(n *night, who club.PersonID, wins int) bool {
	card := record.Totals{Points: 100 + l.IntN(100), Wins: wins, Losses: leagueRounds - wins, Buncos: l.IntN(2)}
	counted := l.tell(n, l.organiser, game.SetCard(record.Card{Player: l.guestAt(n, who), Game: game.WholeNight, Totals: card}))
	if counted {
		n.cards[who] = card
	}
	return counted
}

// Each request has an address of its own, so that any mail for one that was not saved shows.
func (l *league) newAddress() string { return fmt.Sprintf("reader%d@example.org", l.keys) }

const askedToConfirm = "Please confirm your address"

func (l *league) subscribeToClub(who club.PersonID) {
	address := l.newAddress()
	if l.addresses[who] != "" {
		return
	}
	if _, counted := l.ask(l.member(who), club.Subscribe{Email: address}); !counted {
		return
	}
	l.post.owe("confirmation", address, askedToConfirm)
	l.deliverAll()
	state := l.stored()
	insist(func() bool {
		_, confirmed := l.ask(club.Server, club.SetMail{Person: who, Proof: state.MailProof(state.Person(who)), On: true})
		return confirmed
	})
	l.addresses[who] = address
}

// subscribeToNight returns the address, if it comes to be confirmed.
func (l *league) subscribeToNight(n *night, who club.PersonID) string {
	address, guest := l.newAddress(), l.guestAt(n, who)
	if l.oneIn(2) || !l.tell(n, l.member(who), event.Subscribe{Email: address}) {
		return ""
	}
	l.post.owe("confirmation", address, askedToConfirm)
	if l.oneIn(2) {
		return ""
	}
	l.deliverAll()
	if !l.tell(n, club.Caller{}, event.SetMail{Player: guest, Proof: l.post.proofs[address], On: true}) {
		return ""
	}
	return address
}
