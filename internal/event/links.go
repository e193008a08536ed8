package event

import (
	"maps"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
)

func init() {
	register(Spec{Who: hostOrPlayer, Doc: "Makes another token for a guest, or for a co-host."}, NewLink.run)
	register(Spec{Who: host, Doc: "Replaces the tokens for watching, the big screen and every table."}, CancelSharedLinks.run)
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
	who, g, err := access.Identity{Role: access.Host}, guests.Guest{}, t.by.Actor().MustHost()
	if c.Player != "" {
		who = access.AsPlayer(c.Player)
		g, err = t.ownGuest(c.Player)
	}
	if err == nil && !c.Cancel {
		err = t.roomForLink(who)
	}
	if err != nil {
		return err
	}
	if c.Player != "" {
		g.Unlinked = false
		if c.Cancel && g.Asks > 0 {
			g.Contact = guests.Contact{} // or whoever had an old link could be mailed a new one
		}
		t.putGuest(g)
	}
	if c.Cancel {
		t.revoke(who)
	}
	t.result.Link = &Link{who, t.linkToken()}
	t.grant(t.result.Link.Token, who)
	return nil
}

func (CancelSharedLinks) run(t *Tx) error {
	t.edit().SharedKey, t.change.Play.Room = access.SharedKey(t.env.NewToken()), true
	return nil
}

func (t *Tx) grant(token access.Token, to access.Identity) {
	for _, g := range token.Grants(to) {
		t.grants[g.Hash] = to
		t.change.Grants = append(t.change.Grants, g)
	}
}

// revoke cancels all of an identity's tokens, even those that are only on disk.
func (t *Tx) revoke(who access.Identity) {
	maps.DeleteFunc(t.grants, func(_ access.Hash, identity access.Identity) bool { return identity == who })
	t.change.Revoked = append(t.change.Revoked, who)
	t.change.Grants = slices.DeleteFunc(t.change.Grants, func(g access.Grant) bool { return g.Identity == who })
	// Their streams must wake to end. A hall signs in one by one, so a player wakes only their own table.
	t.change.GuestList = true
	t.change.Play.Room = t.change.Play.Room || who.Role != access.Player
	t.wakeTableOf(who.Player)
}
