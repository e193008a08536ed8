package event

import (
	"cmp"
	"slices"
	"strings"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
	"bunco/internal/text/people"
)

func init() {
	register(Spec{Who: hostOrPlayer, Doc: "Answers the invitation for a party, or changes that answer.", Counted: true}, Reply.run)
	register(Spec{Who: visitor, Doc: "Answers the invitation for a party, and gives each of them a token."}, FirstReply.run)
}

// Reply answers the invitation for a party, or changes that answer.
type Reply struct {
	Answer guests.Reply `json:"answer" enum:"yes,maybe,no"`
	Email  string       `json:"email,omitzero"`
	People []Replier    `json:"people" doc:"Whoever replies comes first. Those with no id are new, and anyone left out is taken off."`
}

// A Replier is one person in a reply.
type Replier struct {
	ID         record.ID       `json:"id,omitzero"`
	Name       string          `json:"name"`
	Relation   guests.Relation `json:"relation,omitzero" enum:"member,spouse,friend"`
	OnlyEating bool            `json:"only_eating,omitzero"`
	Namesake   Namesake        `json:"namesake,omitzero" enum:"me,other,if-unclaimed" doc:"Whether this is someone on the list. With me, id may say which of the refusal's choices."`
}

// FirstReply is a Reply from someone who has the invitation, and no link yet.
type FirstReply struct {
	Reply
	Namesake Namesake `json:"namesake,omitzero" enum:"me,other,if-unclaimed" doc:"The first person's, if that has none. With other, it is everyone's who has none."`
}

func (FirstReply) Type() record.Type { return "first-reply" }
func (Reply) Type() record.Type      { return "reply" }

// isNew reports whether the request does not know someone as one of its own party.
func (p Replier) isNew() bool { return p.ID == "" || p.Namesake != "" }

func (p Replier) mayBe(g *guests.Guest) bool {
	return p.Namesake != SomeoneElse && people.Compare(people.Parse(numbered.ReplaceAllString(p.Name, "")), people.Parse(g.Name)) != people.Different
}

func errNobody() error { return refusal.Malformed.Say("Please give a name.") }

func (c Reply) run(t *Tx) error {
	if err := t.checkReply(c); err != nil {
		return err
	}
	var leader guests.Guest
	var err error
	if first := c.People[0]; first.isNew() {
		if err := t.by.Actor().MustHost(); err != nil {
			return err
		}
		first.Namesake = cmp.Or(first.Namesake, IfUnclaimed)
		c, leader, err = t.asListed(c, first)
	} else {
		leader, err = t.ownGuest(first.ID)
	}
	if err != nil {
		return err
	}
	party, err := t.partyOf(c, leader)
	if err != nil {
		return err
	}
	saved := t.saveReply(c, party)
	if t.by.Role == access.Player {
		t.linkParty(t.guestToken(), saved, party, slices.DeleteFunc(slices.Clone(c.People[1:]), func(p Replier) bool { return !p.isNew() }))
	}
	return nil
}

func (c FirstReply) run(t *Tx) error {
	if err := cmp.Or(t.checkSignupsOpen(), t.checkReply(c.Reply)); err != nil {
		return err
	}
	reply := c.Reply
	reply.People = slices.Clone(c.People)
	for i, p := range reply.People {
		if p.Namesake != ThatsMe && (i > 0 || c.Namesake != ThatsMe) {
			reply.People[i].ID = "" // a visitor has no party to name by id
		}
		if c.Namesake == SomeoneElse { // a program may know no other way to answer for a party
			reply.People[i].Namesake = cmp.Or(p.Namesake, SomeoneElse)
		}
	}
	first := reply.People[0]
	first.Namesake = cmp.Or(first.Namesake, c.Namesake)
	reply, leader, err := t.asListed(reply, first)
	if err != nil {
		return err
	}
	if leader.ID != "" && leader.HasLink() {
		t.askToClaim(leader, guests.Claim{Name: names.OneLine(first.Name), Answer: &c.Answer})
		return nil
	}
	party, err := t.partyOf(reply, leader)
	if err != nil {
		return err
	}
	if leader.ID != "" {
		t.claim(leader.ID, first.Name)
		party[0].History = t.Guests.Get(leader.ID).History
	}
	t.giveLinks(t.saveReply(reply, party), party, c.People[1:])
	return nil
}

// giveLinks answers a first reply with a token for each of its party.
func (t *Tx) giveLinks(saved, before []guests.Guest, named []Replier) {
	leader := saved[0]
	if before[0].ID == "" {
		leader.Unlinked, leader.Brought = false, false
		t.putGuest(leader)
		t.result.Player = &Joined{leader.ID, leader.Name, t.guestToken()}
		t.grant(t.result.Player.Token, access.AsPlayer(leader.ID))
	}
	t.linkParty(t.result.Player.Token, saved, before, named)
}

// linkParty gives a token to each of those whom a reply has just brought, who may be sharing a phone.
// It does not give away anyone whom the sender has not named.
func (t *Tx) linkParty(seed access.Token, saved, before []guests.Guest, named []Replier) {
	leader := saved[0]
	for i, g := range saved[1:] {
		who := access.AsPlayer(g.ID)
		switch was := before[i+1]; {
		case was.ID == "":
		case was.HasLink() || !slices.ContainsFunc(named, func(p Replier) bool { return p.mayBe(&was) }):
			continue
		default:
			claimed := t.putGuest(t.withClaimBy(*t.Guests.Get(g.ID)))
			who = claimant(claimed.ClaimBy(leader.ID).ID)
		}
		member := Joined{g.ID, g.Name, seed.Derive(string(g.ID))}
		t.grant(member.Token, who)
		t.result.Party = append(t.result.Party, member)
	}
}

// asListed finds whoever replies on the list, if they are there. They keep the name that the
// list has, and since the sender has not seen who is down with them, those stay too.
func (t *Tx) asListed(c Reply, first Replier) (Reply, guests.Guest, error) {
	listed, err := t.whoIs(first, 0, nil)
	if listed == nil {
		return c, guests.Guest{}, err
	}
	c.People = slices.Clone(c.People)
	c.People[0] = Replier{Name: listed.Name, Relation: cmp.Or(first.Relation, listed.Relation), OnlyEating: first.OnlyEating}
	for _, g := range t.Guests.Party(listed.ID)[1:] {
		member := Replier{ID: g.ID, Name: g.Name, Relation: g.Relation, OnlyEating: g.OnlyEating}
		if i := slices.IndexFunc(c.People[1:], func(p Replier) bool { return p.isNew() && p.mayBe(g) }); i >= 0 {
			c.People[i+1] = member
		} else {
			c.People = append(c.People, member)
		}
	}
	return c, *listed, t.checkReply(c)
}

func (t *Tx) checkReply(c Reply) error {
	switch {
	case len(c.People) == 0:
		return errNobody()
	case t.Game.Started():
		return refusal.Started.Say("Play has started, so it is too late to reply. Please speak to the host.")
	case c.Answer != guests.Yes && c.Answer != guests.Maybe && c.Answer != guests.No:
		return refusal.Malformed.Say("Please say whether you are coming.")
	case len(c.People) > guests.MaxParty:
		return refusal.Malformed.Say("One reply can be for 1 to %d people.", guests.MaxParty)
	case len(t.Guests.All)+len(c.People) > guests.Max:
		return errFull()
	case strings.TrimSpace(c.Email) != "":
		_, err := guests.ReadEmail(c.Email)
		return err
	}
	return nil
}

// saveReply returns the party as it is saved.
func (t *Tx) saveReply(c Reply, party []guests.Guest) (saved []guests.Guest) {
	order := party[0].ReplyOrder
	if party[0].ID == "" || party[0].Reply != guests.Yes {
		order = t.nextInLine()
	}
	t.leaveOut(t.leftOut(party))
	var leader record.ID
	for _, g := range party {
		switch {
		case g.ID == "" || t.by.Role == access.Host:
		case leader != "" && g.BroughtBy != leader:
			g = t.withClaimBy(g)
		case leader == "" && t.senderClaim == "" && !g.Brought:
			g.Unlinked = false // they have come by the link in a mail
		}
		g.Reply, g.ReplyOrder, g.BroughtBy, g.Waiting = c.Answer, order, leader, false
		g.Present = g.Present && c.Answer != guests.No
		if g.ID == "" {
			g.Unlinked, g.Brought = true, t.by.Role != access.Host
			g = t.newGuest(g)
		}
		saved = append(saved, t.putAnswer(g))
		if leader = saved[0].ID; t.by.Role == access.Visitor {
			t.sender = leader
		}
	}
	if address, err := guests.ReadEmail(c.Email); err == nil {
		t.giveAddress(leader, address)
	}
	t.settle()
	t.syncPrizes()
	saved[0] = *t.Guests.Get(leader)
	return saved
}

// giveAddress keeps an address with the claim, for the host to see, if it may not replace the one on file.
func (t *Tx) giveAddress(id record.ID, address guests.Email) {
	switch g := *t.Guests.Get(id); {
	case address.Is(g.Email):
	case t.ownsAddress(g):
		g.Contact = guests.Contact{Email: address, FromHost: t.by.Role == access.Host, Claim: t.senderClaim}
		t.putGuest(g)
	default:
		t.editClaim(t.senderClaim, func(claim *guests.Claim) { claim.Email = address })
	}
}

// leftOut returns those who were in a party, and are not in its new reply.
func (t *Tx) leftOut(party []guests.Guest) []*guests.Guest {
	if party[0].ID == "" {
		return nil
	}
	return slices.DeleteFunc(t.Guests.Party(party[0].ID), func(old *guests.Guest) bool { return among(party, old.ID) })
}

// leaveOut takes off those of whom nothing is known but that they were brought. Anyone else is only not coming.
func (t *Tx) leaveOut(members []*guests.Guest) {
	var dropped []record.ID
	for _, member := range members {
		g := *member
		if t.by.Role == access.Host && t.onlyNamed(&g) || t.onlyBrought(&g) && (t.senderClaim == "" || g.AddedUnder(t.senderClaim)) {
			dropped = append(dropped, g.ID)
			continue
		}
		g.Reply, g.BroughtBy, g.Present, g.Waiting = guests.No, "", false, false
		t.putGuest(g)
	}
	t.dropGuests(dropped...)
}

// onlyBrought reports whether a guest's reply added someone, and neither they nor the host have had a hand in it since.
func (t *Tx) onlyBrought(g *guests.Guest) bool { return g.Brought && t.onlyNamed(g) }

// onlyNamed reports whether a guest has no link, payment, seat or row in the host's list.
func (t *Tx) onlyNamed(g *guests.Guest) bool {
	return !g.HasLink() && !g.Paid && len(g.Payments) == 0 && !g.Present && g.Listing.Equal(guests.Listed{}) && len(g.Merges) == 0 && t.Game.Player(g.ID) == nil
}

func among(party []guests.Guest, id record.ID) bool {
	return slices.ContainsFunc(party, func(g guests.Guest) bool { return g.ID == id })
}
