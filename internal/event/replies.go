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
}

// FirstReply is a Reply from someone who has the invitation, and no link yet.
type FirstReply struct {
	Reply
	Namesake Namesake `json:"namesake,omitzero" enum:"me,other" doc:"Whether someone of that name on the list is the sender."`
}

func (FirstReply) Type() record.Type { return "first-reply" }
func (Reply) Type() record.Type      { return "reply" }

func (c Reply) run(t *Tx) error {
	if len(c.People) == 0 {
		return errNobody()
	}
	if c.People[0].ID == "" {
		if err := t.by.Actor().MustHost(); err != nil {
			return err
		}
		if listed := t.Guests.Unclaimed(c.People[0].Name); listed != nil && listed.Reply == guests.Invited {
			c.People = slices.Clone(c.People)
			c.People[0].ID = listed.ID
		}
	} else if _, err := t.ownGuest(c.People[0].ID); err != nil {
		return err
	}
	_, err := t.reply(c)
	return err
}

func errNobody() error { return refusal.Malformed.Say("Please give a name.") }

func (c FirstReply) run(t *Tx) error {
	if len(c.People) == 0 {
		return errNobody()
	}
	leader, err := t.firstReply(c.Reply, c.Namesake)
	if err != nil {
		return err
	}
	t.link(leader)
	for _, g := range t.Guests.Party(leader)[1:] {
		if g.Unclaimed() { // anyone can claim a listed name, and must not gain a link that is in use
			member := Joined{g.ID, g.Name, t.result.Player.Token.Derive(string(g.ID))}
			t.grant(member.Token, access.AsPlayer(g.ID))
			t.result.Party = append(t.result.Party, member)
		}
	}
	return nil
}

func (t *Tx) firstReply(c Reply, who Namesake) (record.ID, error) {
	c.People = slices.Clone(c.People)
	for i := range c.People {
		c.People[i].ID = ""
	}
	listed, err := t.claim(c.People[0].Name, who)
	if err != nil {
		return "", err
	}
	if listed == nil {
		return t.reply(c)
	}
	// They have not seen whom the host put down with them, so those stay.
	for _, g := range t.Guests.Party(listed.ID)[1:] {
		if i := slices.IndexFunc(c.People, func(p Replier) bool { return names.Key(p.Name) == names.Key(g.Name) }); i > 0 {
			c.People[i].ID = g.ID
		} else {
			c.People = append(c.People, Replier{g.ID, g.Name, g.Relation, g.OnlyEating})
		}
	}
	c.People[0].ID = listed.ID
	return t.reply(c)
}

func (t *Tx) reply(c Reply) (leader record.ID, err error) {
	party, err := t.checkReply(c)
	if err != nil {
		return "", err
	}
	order := party[0].ReplyOrder
	if party[0].ID == "" || party[0].Reply != guests.Yes {
		t.edit().Signups++
		order = t.Signups
	}
	for _, old := range t.leftOut(party) {
		t.dropGuest(old.ID)
	}
	for _, g := range party {
		g.Reply, g.ReplyOrder, g.BroughtBy, g.Waiting = c.Answer, order, leader, false
		if c.Answer == guests.No {
			g.Present, g.Dishes = false, nil
		}
		if g.ID == "" {
			g.Unlinked = true
			g = t.newGuest(g)
		}
		leader = cmp.Or(leader, t.putGuest(g).ID)
	}
	t.settle()
	return leader, nil
}

// leftOut returns those who were in a party, and are not in its new reply.
func (t *Tx) leftOut(party []guests.Guest) []*guests.Guest {
	if party[0].ID == "" {
		return nil
	}
	return slices.DeleteFunc(t.Guests.Party(party[0].ID), func(old *guests.Guest) bool { return among(party, old.ID) })
}

func among(party []guests.Guest, id record.ID) bool {
	return slices.ContainsFunc(party, func(g guests.Guest) bool { return g.ID == id })
}

// checkReply returns the party's rows with what the reply says of each.
func (t *Tx) checkReply(c Reply) ([]guests.Guest, error) {
	byHost := t.by.Role == access.Host
	switch {
	case t.Game.Started():
		return nil, refusal.Started.Say("Play has started, so it is too late to reply. Please speak to the host.")
	case c.Answer != guests.Yes && c.Answer != guests.Maybe && c.Answer != guests.No:
		return nil, refusal.Malformed.Say("Please say whether you are coming.")
	case len(c.People) > guests.MaxParty:
		return nil, refusal.Malformed.Say("One reply can be for 1 to %d people.", guests.MaxParty)
	case len(t.Guests.All)+len(c.People) > guests.Max:
		return nil, errFull()
	}
	var party []guests.Guest
	for _, p := range c.People {
		g, err := t.replier(p, party)
		if err != nil {
			return nil, err
		}
		party = append(party, g)
	}
	for _, old := range t.leftOut(party) {
		if old.Paid && !byHost {
			return nil, errPaid(old)
		}
	}
	if email := strings.TrimSpace(c.Email); email != "" {
		address, err := guests.ReadEmail(email)
		if err != nil {
			return nil, err
		}
		if !address.Is(party[0].Email) {
			party[0].Contact = guests.Contact{Email: address, FromHost: byHost}
		}
	}
	return party, t.checkGrowth(c, party[0])
}

func (t *Tx) replier(p Replier, earlier []guests.Guest) (g guests.Guest, err error) {
	name, err := names.Name(p.Name)
	if err != nil {
		return g, err
	}
	switch listed := t.Guests.Unclaimed(name); {
	case p.ID != "" && among(earlier, p.ID):
		err = refusal.Malformed.Say("%s is in that reply twice.", names.InSentence(name))
	case p.ID != "":
		g, err = t.guest(p.ID)
		if err == nil && len(earlier) > 0 && (earlier[0].ID == "" || g.BroughtBy != earlier[0].ID) {
			err = refusal.Stale.Say("%s has replied for themselves since. Please reload the page.", names.InSentence(g.Label))
		}
	case listed != nil && listed.Reply == guests.Invited && !among(earlier, listed.ID) && len(earlier) > 0:
		g = *listed // a spouse who was invited too
	}
	if g.Name != name {
		g.Name, g.Label = name, ""
	}
	g.Relation, g.OnlyEating = "", p.OnlyEating
	if slices.Contains(guests.Relations(), p.Relation) {
		g.Relation = p.Relation
	}
	return g, err
}

// checkGrowth keeps a party that has its places from taking anyone else's.
func (t *Tx) checkGrowth(c Reply, leader guests.Guest) error {
	if leader.ID == "" || leader.Reply != guests.Yes || leader.Waiting || c.Answer != guests.Yes || t.Capacity == 0 {
		return nil
	}
	has := len(t.Guests.Party(leader.ID))
	if free := max(t.Capacity-t.Guests.Count().Coming(), 0); len(c.People)-has > free {
		return refusal.Full.Say("There is room for only %d in your party, so your reply is as it was. Anyone else can reply separately, and join the waiting list.", has+free)
	}
	return nil
}
