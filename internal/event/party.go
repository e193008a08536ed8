package event

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// partyOf returns the party's rows with what the reply says of each. Someone new has no id.
func (t *Tx) partyOf(c Reply, leader guests.Guest) ([]guests.Guest, error) {
	known := []record.ID{leader.ID}
	for _, p := range c.People[1:] {
		if !p.isNew() {
			known = append(known, p.ID)
		}
	}
	var party []guests.Guest
	for i, p := range c.People {
		g, err := leader, error(nil)
		switch {
		case i == 0:
		case p.isNew():
			var answered bool
			if g, answered, err = t.newMember(p, i, known); answered && (g.Reply == guests.Yes || g.Reply == guests.Maybe || c.Answer != guests.Yes) {
				continue
			} else if answered {
				return nil, refusal.NotYours.Say("%s replies separately, so please leave them out of yours. They, or the host, can say that they’re coming.", names.InSentence(g.Label))
			}
			known, p.Name = append(known, g.ID), cmp.Or(g.Name, p.Name)
		default:
			g, err = t.member(p, party)
		}
		if err == nil {
			g, err = t.described(g, p)
		}
		if err != nil {
			return nil, err
		}
		party = append(party, g)
	}
	return party, t.checkGrowth(c.Answer, party)
}

// newMember returns someone whom a reply brings: a spouse who was invited too, or else nobody
// on the list. It reports true for someone who has answered already, whose answer stands.
func (t *Tx) newMember(p Replier, nth int, known []record.ID) (guests.Guest, bool, error) {
	inParty := func(g *guests.Guest) bool { return g.BroughtBy != "" && g.BroughtBy == known[0] }
	switch same, _ := t.Guests.Like(p.Name); {
	case p.Namesake != "" || len(same) != 1:
	case inParty(same[0]):
		p.Namesake = ThatsMe
	case same[0].Reply == guests.Invited:
		p.Namesake = IfUnclaimed
	}
	listed, err := t.whoIs(p, nth, known)
	if err == nil && t.by.Role != access.Host && (listed == nil || !inParty(listed)) && t.SignupsClosed {
		return guests.Guest{}, false, refusal.Closed.Say("The host has closed sign-ups, so please ask before you bring anyone else.")
	}
	if listed == nil {
		return guests.Guest{}, false, err
	}
	unanswered := listed.Reply == guests.Invited && !listed.HasLink()
	free := inParty(listed) || (unanswered || t.by.Role == access.Host) && len(t.Guests.Party(listed.ID)) == 1
	return *listed, !free, nil
}

func (t *Tx) member(p Replier, earlier []guests.Guest) (guests.Guest, error) {
	g, err := t.guest(p.ID)
	switch {
	case among(earlier, p.ID):
		return g, refusal.Malformed.Say("%s is in that reply twice.", names.InSentence(g.Label))
	case err == nil && (earlier[0].ID == "" || g.BroughtBy != earlier[0].ID):
		return g, refusal.Stale.Say("%s has replied for themselves since. Please reload the page.", names.InSentence(g.Label))
	}
	return g, err
}

// described gives a guest the name and the rest that a reply has for them.
func (t *Tx) described(g guests.Guest, p Replier) (guests.Guest, error) {
	name, err := names.Name(p.Name)
	switch {
	case err != nil:
		return g, err
	case g.ID == "" || name == g.Name:
	case t.by.Role != access.Host && g.ID != t.by.Player && !t.onlyBrought(&g) && !g.MayBeNamed():
		return g, refusal.NotYours.Say("Please ask the host to change %s’s name.", names.InSentence(g.Label))
	default:
		err = t.checkRename(g, name)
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
func (t *Tx) checkGrowth(answer guests.Reply, party []guests.Guest) error {
	leader := party[0]
	if leader.ID == "" || leader.Reply != guests.Yes || leader.Waiting || answer != guests.Yes || t.Capacity == 0 {
		return nil
	}
	has := len(t.Guests.Party(leader.ID))
	if free := max(t.Capacity-t.Guests.Count().Coming(), 0); len(party)-has > free {
		return refusal.Full.Say("There is room for only %d in your party, so your reply is as it was. Anyone else can reply separately, and join the waiting list.", has+free)
	}
	return nil
}
