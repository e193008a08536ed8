package event_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
)

// A prankster has the join code, and every token that it has led to.
type prankster struct {
	*party
	t      *rapid.T
	tokens []access.Token
}

func oneOf[T any](t *rapid.T, all ...T) T { return rapid.SampledFrom(all).Draw(t, "choice") }

func (p *prankster) someone() event.Replier {
	return event.Replier{
		Name:     oneOf(p.t, "Ann Lee", "Tom Ray", "Tom", "Cy Fox", "Di Fox", "Mo", "Zed"),
		Namesake: oneOf(p.t, "", event.ThatsMe, event.ThatsMe, event.SomeoneElse), OnlyEating: oneOf(p.t, false, true),
	}
}

func (p *prankster) replyFor(party ...event.Replier) event.Reply {
	for range oneOf(p.t, 0, 1, 2) {
		party = append(party, p.someone())
	}
	return event.Reply{Answer: oneOf(p.t, guests.Yes, guests.Maybe, guests.No), Email: oneOf(p.t, "", "liar@example.org"), People: party}
}

func (p *prankster) commandOf(g *guests.Guest) event.Command {
	party := []event.Replier{{ID: g.ID, Name: g.Name}}
	for _, member := range p.Guests.Party(g.ID)[1:] {
		if oneOf(p.t, true, false) {
			party = append(party, event.Replier{ID: member.ID, Name: oneOf(p.t, member.Name, member.Name, "Gone")})
		}
	}
	all := []event.Command{
		p.replyFor(party...), p.replyFor(party...), event.RemovePlayer{Player: g.ID}, game.Rename{Player: g.ID, Name: "Gone"},
		bring(g.ID, oneOf(p.t, "Mud", "Soup")), event.Forget{Player: g.ID}, event.Subscribe{Email: "liar@example.org"},
		event.NewLink{Player: g.ID, Cancel: oneOf(p.t, true, false)}, event.NotMe{},
	}
	for i, dish := range g.Dishes {
		all = append(all, event.Unbring{Player: g.ID, Index: i, Name: dish.Name})
	}
	for _, claim := range g.Claims {
		all = append(all, event.ConfirmClaim{Claim: claim.ID})
	}
	return oneOf(p.t, all...)
}

// act tries anything, since a refusal is as good an outcome as any.
func (p *prankster) act() {
	by, who := oneOf(p.t, append(p.Identify(p.tokens...), event.Visitor)...), p.someone()
	c := oneOf[event.Command](p.t, event.Join{Name: who.Name, Namesake: who.Namesake}, event.FirstReply{Reply: p.replyFor(who)})
	if by != event.Visitor {
		c = p.commandOf(p.Guests.Get(by.Player))
	}
	r, _ := p.try(by, "", c)
	for _, j := range append([]*event.Joined{r.Player, r.Waiting}, pointers(r.Party)...) {
		if j != nil {
			p.tokens = slices.Insert(p.tokens, 0, j.Token)
		}
	}
	if r.Link != nil {
		p.tokens = slices.Insert(p.tokens, 0, r.Link.Token)
	}
}

func pointers(party []event.Joined) (all []*event.Joined) {
	for i := range party {
		all = append(all, &party[i])
	}
	return all
}

func TestWhateverTheJoinCodeDoesToListedGuestsCanBeUndone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := &prankster{party: newListed(t), t: t}
		p.do(p.host, again(guests.Maybe, event.Joined{ID: "p3", Name: "Cy Fox"}, event.Joined{Name: "Di Fox"}))
		before, listed := p.entries(), p.list()
		isListed := func(id record.ID) bool {
			return slices.ContainsFunc(listed, func(g guests.Guest) bool { return g.ID == id })
		}
		for range 20 {
			p.act()
			for _, by := range p.Identify(p.tokens...) {
				if g := p.Guests.Get("p1"); p.AddressFor(by, g) != "" {
					t.Fatalf("a claim reads %s", g.Email)
				}
			}
		}
		for _, was := range rapid.Permutation(listed).Draw(t, "order") {
			for g := p.Guests.Get(was.ID); len(g.Claims) > 0; {
				p.do(p.host, event.UndoClaim{Claim: oneOf(t, g.Claims...).ID})
			}
		}
		for _, g := range p.list() {
			if !isListed(g.ID) {
				p.do(p.host, event.RemovePlayer{Player: g.ID})
			}
		}
		p.wantEntries(before)
		p.wantWorks(false, p.tokens...)
	})
}
