package event

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
)

func init() {
	register(Spec{Who: hostOrPlayer, Doc: "Makes another token for a guest, or for a co-host."}, NewLink.run)
	register(Spec{Who: host, Doc: "Replaces the tokens for watching, the big screen, the door and every table."}, CancelSharedLinks.run)
}

// NewLink makes another token for a guest, as when they have a new phone, or for a co-host.
type NewLink struct {
	Player record.ID `json:"player,omitzero" doc:"If left out, the link is a host's."`
	Cancel bool      `json:"cancel,omitzero" doc:"That person's earlier links stop working."`
}

// CancelSharedLinks replaces the links that are passed around.
type CancelSharedLinks struct{}

func (NewLink) Type() record.Type           { return "new-link" }
func (CancelSharedLinks) Type() record.Type { return "cancel-shared-links" }

func (c NewLink) run(t *Tx) error {
	who, g, err := access.Identity{Role: access.Host}, guests.Guest{}, cmp.Or(t.by.Actor().MustHost(), t.checkOutlastsTurn())
	if c.Player != "" {
		g, err = t.ownGuest(c.Player)
		who = access.AsPlayer(g.ID)
	}
	switch {
	case err != nil:
		return err
	case c.Cancel && t.senderClaim != "":
		return errUnconfirmed("cancel old links")
	case t.senderClaim != "":
		who = claimant(t.senderClaim) // so that it goes if the claim is undone
	}
	if !c.Cancel {
		if err := t.roomForLink(who); err != nil {
			return err
		}
	}
	switch {
	case who.Role == access.Player:
		t.relink(g, c.Cancel)
	case c.Cancel:
		t.revoke(who)
	}
	t.result.Link = &Link{who, t.linkToken()}
	t.grant(t.result.Link.Token, who)
	return nil
}

// relink notes that a guest has been given a link, and may cancel all their others.
func (t *Tx) relink(g guests.Guest, cancel bool) {
	g.Unlinked = false
	if cancel {
		t.revokeGuests(g.ID)
		g.Claims, g.Layers = nil, nil
		// Whoever had an old link may have given the address, and must not be mailed a new one.
		switch {
		case g.FromHost || g.Email == "":
		case g.Asks > 0 || g.Claim != "":
			g.Contact = guests.Contact{}
		default:
			g.LinkAsks = maxAsks
		}
	}
	t.putGuest(g)
}

func (CancelSharedLinks) run(t *Tx) error {
	t.edit().SharedKey, t.change.Play.Room = access.SharedKey(t.env.NewToken()), true
	return nil
}

func (t *Tx) grant(token access.Token, to access.Identity) {
	grants := token.Grants(to)
	t.grants.Add(grants...)
	t.change.Grants = append(t.change.Grants, grants...)
}

// revoke cancels all the tokens of some identities, even those that are only on disk.
func (t *Tx) revoke(all ...access.Identity) {
	revoked := map[access.Identity]bool{}
	for _, who := range all {
		revoked[who] = true
		// Their streams must wake to end. A hall signs in one by one, so a player wakes only their own table.
		t.change.Play.Room = t.change.Play.Room || who.Role == access.Host
		t.wakeTableOf(who.Player)
	}
	t.grants.Revoke(all...)
	t.change.Grants = slices.DeleteFunc(t.change.Grants, func(g access.Grant) bool { return revoked[g.Identity] })
	t.change.Revoked, t.change.GuestList = append(t.change.Revoked, all...), true
}

// revokeGuests cancels every token that stands for some guests: their own, their claims' and their merged entries'.
func (t *Tx) revokeGuests(ids ...record.ID) {
	var all []access.Identity
	for _, id := range ids {
		g := t.Guests.Get(id)
		for _, entry := range append(g.Absorbed(), *g) {
			all = append(all, access.AsPlayer(entry.ID))
		}
		for _, claim := range g.Claims {
			all = append(all, claimant(claim.ID))
		}
	}
	t.revoke(all...)
}
