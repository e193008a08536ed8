package event

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

func init() {
	register(Spec{Who: host, Doc: "Cancels a claim's links, and takes back what was done with them."}, UndoClaim.run)
	register(Spec{Who: Who{access.Player}, Doc: "Takes back the sender's own claim, and signs them up as someone else of that name."}, NotMe.run)
}

// UndoClaim takes a claim back.
type UndoClaim struct {
	Claim access.ClaimID `json:"claim"`
}

// NotMe is for someone who was taken for a namesake on the list.
type NotMe struct{}

func (UndoClaim) Type() record.Type { return "undo-claim" }
func (NotMe) Type() record.Type     { return "not-me" }

func (c UndoClaim) run(t *Tx) error {
	if _, claim := t.findClaim(c.Claim); claim == nil {
		return errNoClaim()
	}
	t.undoClaim(c.Claim)
	return nil
}

func (t *Tx) undoClaim(id access.ClaimID) {
	var dropped []record.ID
	for _, claim := range t.restingOn(id) {
		t.cancelClaim(claim)
		dropped = append(dropped, t.uncover(claim)...)
	}
	t.dropGuests(slices.DeleteFunc(dropped, func(id record.ID) bool { return !t.onlyBrought(t.Guests.Get(id)) })...)
	t.mendParties()
	t.settle()
}

// restingOn returns a claim, and the unconfirmed ones that it has made or let in.
func (s *State) restingOn(id access.ClaimID) []access.ClaimID {
	all := []access.ClaimID{id}
	for _, g := range s.Guests.All {
		for _, claim := range g.Claims {
			if claim.Via == id && claim.State == guests.ClaimStanding {
				all = append(all, s.restingOn(claim.ID)...)
			}
		}
	}
	return all
}

// cancelClaim takes away a claim with its links, its dishes and any address that it gave.
func (t *Tx) cancelClaim(id access.ClaimID) {
	holder, claim := t.findClaim(id)
	g := t.withoutClaim(*holder, id)
	g.Dishes = guests.WithoutDishes(g.Dishes, claim.Dishes)
	if g.Claim == id {
		g.Contact, t.change.Scrub = guests.Contact{}, true
	}
	t.change.Scrub = t.change.Scrub || claim.Email != ""
	t.saveGuest(g)
}

// uncover takes back a claim's answers, and returns those whom it added.
func (t *Tx) uncover(id access.ClaimID) (added []record.ID) {
	for _, listed := range t.Guests.All {
		if listed.AnsweredUnder(id) {
			g, isNew := listed.WithoutClaimAnswer(id)
			if t.saveGuest(t.stillPlaying(g)); isNew {
				added = append(added, g.ID)
			}
		}
	}
	return added
}

func (NotMe) run(t *Tx) error {
	holder, claim := t.findClaim(t.senderClaim)
	switch {
	case claim == nil || claim.By != "":
		return refusal.Stale.Say("You signed up as yourself, so there is nothing to take back.")
	case t.Game.Player(holder.ID) != nil:
		return errUnconfirmed("put that right")
	case len(t.Guests.All) >= guests.Max:
		return errFull()
	case t.Game.Finished():
		return errOver()
	}
	if err := t.checkSignupsOpen(); err != nil {
		return err
	}
	me, id := guests.Guest{Name: claim.Name, Reply: holder.Reply}, claim.ID
	t.senderClaim, t.sender = "", ""
	t.undoClaim(id)
	t.fail(t.signUp(me))
	return nil
}
