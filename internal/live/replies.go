package live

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

// Reply answers the invitation for a party, or changes that answer.
type Reply struct {
	Answer guests.Reply
	Email  string
	// People starts with whoever replies. Those with no id are new, and anyone left out is taken off.
	People []Replier
}

// A Replier is one person in a reply.
type Replier struct {
	ID         record.ID
	Name       string
	Relation   guests.Relation
	OnlyEating bool
}

func (Reply) Type() record.Type { return "reply" }

func (a Reply) run(t *tx, by Caller) error {
	if len(a.People) == 0 {
		return errNobody()
	}
	if a.People[0].ID == "" {
		if err := by.Actor().MustHost(); err != nil {
			return err
		}
		if listed := t.guests.Unclaimed(a.People[0].Name); listed != nil && listed.Reply == guests.Invited {
			a.People = slices.Clone(a.People)
			a.People[0].ID = listed.ID
		}
	} else if _, err := t.ownGuest(by, a.People[0].ID); err != nil {
		return err
	}
	_, err := t.reply(a, by.Role == access.Host)
	return err
}

func errNobody() error { return refusal.Malformed.Say("Please give a name.") }

// Reply takes a first reply from someone who has the invitation, and returns the
// party, less any who have a link of their own, with a token each. The nonce is as for Join.
func (e *Event) Reply(a Reply, nonce access.Token, who Namesake) ([]Joined, error) {
	if len(a.People) == 0 {
		return nil, errNobody()
	}
	token := e.tokenFrom(nonce, a.People[0].Name)
	var party []Joined
	err := e.write(func(t *tx) error {
		leader := t.grants[token.Hash()].Player
		if leader == "" {
			first, err := t.firstReply(a, who)
			if err != nil {
				return err
			}
			leader = first
			t.link(leader, token)
			for _, g := range t.guests.Party(leader)[1:] {
				if g.Unclaimed() { // anyone can claim a listed name, and must not gain a link that is in use
					t.grant(token.Derive(string(g.ID)), access.AsPlayer(g.ID))
				}
			}
		}
		for _, g := range t.guests.Party(leader) {
			joined := Joined{g.ID, g.Name, token}
			if g.ID != leader {
				joined.Token = token.Derive(string(g.ID))
			}
			// The form sent again grants nothing, or it would bring back a cancelled link.
			if _, works := t.grants[joined.Token.Hash()]; works {
				party = append(party, joined)
			}
		}
		return nil
	})
	return party, err
}

func (t *tx) firstReply(a Reply, who Namesake) (record.ID, error) {
	a.People = slices.Clone(a.People)
	for i := range a.People {
		a.People[i].ID = ""
	}
	listed, err := t.claim(a.People[0].Name, who)
	if err != nil {
		return "", err
	}
	if listed == nil {
		return t.reply(a, false)
	}
	// They have not seen whom the host put down with them, so those stay.
	for _, g := range t.guests.Party(listed.ID)[1:] {
		if i := slices.IndexFunc(a.People, func(p Replier) bool { return names.Key(p.Name) == names.Key(g.Name) }); i > 0 {
			a.People[i].ID = g.ID
		} else {
			a.People = append(a.People, Replier{g.ID, g.Name, g.Relation, g.OnlyEating})
		}
	}
	a.People[0].ID = listed.ID
	return t.reply(a, false)
}

func (t *tx) reply(a Reply, byHost bool) (leader record.ID, err error) {
	party, err := t.checkReply(a, byHost)
	if err != nil {
		return "", err
	}
	turn := party[0].Turn
	if party[0].ID == "" || party[0].Reply != guests.Yes {
		t.editRow().Signups++
		turn = t.row.Signups
	}
	for _, old := range t.leftOut(party) {
		t.dropGuest(old.ID)
	}
	for _, g := range party {
		g.Reply, g.Turn, g.BroughtBy, g.Waiting = a.Answer, turn, leader, false
		if a.Answer == guests.No {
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
func (t *tx) leftOut(party []guests.Guest) []*guests.Guest {
	if party[0].ID == "" {
		return nil
	}
	return slices.DeleteFunc(t.guests.Party(party[0].ID), func(old *guests.Guest) bool { return among(party, old.ID) })
}

func among(party []guests.Guest, id record.ID) bool {
	return slices.ContainsFunc(party, func(g guests.Guest) bool { return g.ID == id })
}

// checkReply returns the party's rows with what the reply says of each.
func (t *tx) checkReply(a Reply, byHost bool) ([]guests.Guest, error) {
	switch {
	case t.game.Started():
		return nil, refusal.Started.Say("Play has started, so it is too late to reply. Please speak to the host.")
	case a.Answer != guests.Yes && a.Answer != guests.Maybe && a.Answer != guests.No:
		return nil, refusal.Malformed.Say("Please say whether you are coming.")
	case len(a.People) > guests.MaxParty:
		return nil, refusal.Malformed.Say("One reply can be for 1 to %d people.", guests.MaxParty)
	case len(t.guests.All)+len(a.People) > guests.Max:
		return nil, errFull()
	}
	var party []guests.Guest
	for _, p := range a.People {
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
	if email := strings.TrimSpace(a.Email); email != "" {
		address, err := guests.ReadEmail(email)
		if err != nil {
			return nil, err
		}
		if !address.Is(party[0].Email) {
			party[0].Contact = guests.Contact{Email: address, FromHost: byHost}
		}
	}
	return party, t.checkGrowth(a, party[0])
}

func (t *tx) replier(p Replier, earlier []guests.Guest) (g guests.Guest, err error) {
	name, err := names.Name(p.Name)
	if err != nil {
		return g, err
	}
	switch listed := t.guests.Unclaimed(name); {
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
	if g.Relation, g.OnlyEating = "", p.OnlyEating; slices.Contains(guests.Relations(), p.Relation) {
		g.Relation = p.Relation
	}
	return g, err
}

// checkGrowth keeps a party that has its places from taking anyone else's.
func (t *tx) checkGrowth(a Reply, leader guests.Guest) error {
	if leader.ID == "" || leader.Reply != guests.Yes || leader.Waiting || a.Answer != guests.Yes || t.row.Capacity == 0 {
		return nil
	}
	has := len(t.guests.Party(leader.ID))
	if free := max(t.row.Capacity-t.guests.Count().Coming(), 0); len(a.People)-has > free {
		return refusal.Full.Say("There is room for only %d in your party, so your reply is as it was. Anyone else can reply separately, and join the waiting list.", has+free)
	}
	return nil
}

// Forget erases a guest's contact details, for good.
type Forget struct {
	Player record.ID
}

func (Forget) Type() record.Type { return "forget" }

func (a Forget) run(t *tx, by Caller) error {
	g, err := t.ownGuest(by, a.Player)
	if err == nil && g.Contact != (guests.Contact{}) { // scrubbing holds up every event
		g.Contact, t.change.Scrub = guests.Contact{}, true
		t.putGuest(g)
	}
	return err
}
