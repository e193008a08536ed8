package live

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

// A Caller is someone who has shown one of the event's tokens.
type Caller struct {
	access.Identity
	Token access.Token

	// A stream checks its token at every look, so Identify keeps what it worked out.
	hash   access.Hash
	madeBy access.SharedKey // if it is a shared link's
}

// Identify returns who the tokens stand for, each identity once, in order.
// It refuses if none is the event's.
func (e *Event) Identify(tokens ...access.Token) ([]Caller, error) {
	callers, err := e.identify(tokens)
	// A cookie has the host's token first. With several servers, this one may not have seen its link opened.
	if err == nil && len(tokens) > 0 && (len(callers) == 0 || callers[0].Token != tokens[0]) && e.adopt(tokens[0]) {
		callers, err = e.identify(tokens)
	}
	if err == nil && len(callers) == 0 {
		err = errNoToken()
	}
	return callers, err
}

func (e *Event) identify(tokens []access.Token) ([]Caller, error) {
	var callers []Caller
	err := e.Read(func(v View) {
		for _, token := range tokens {
			by, ok := v.data.identify(token)
			if ok && !slices.ContainsFunc(callers, func(c Caller) bool { return c.Identity == by.Identity }) {
				callers = append(callers, by)
			}
		}
	})
	return callers, err
}

// adopt looks on disk for a token that another process has granted, as
// "bunco host-link" does.
func (e *Event) adopt(token access.Token) bool {
	find := func() (access.Identity, error) {
		return e.service.store.Grant(context.Background(), e.ID, token.Hash())
	}
	if _, err := find(); err != nil {
		return false
	}
	// Look again as the writer, since it may have been cancelled meanwhile.
	return e.write(func(t *tx) error {
		who, err := find()
		if err == nil && !slices.Contains(t.change.Revoked, who) {
			for _, g := range token.Grants(who) {
				t.grants[g.Hash] = who
			}
		}
		return err
	}) == nil
}

func (d *data) identify(token access.Token) (by Caller, ok bool) {
	by = Caller{Token: token, hash: token.Hash()}
	if by.Identity, ok = d.grants[by.hash]; !ok {
		by.madeBy = d.row.SharedKey
		by.Identity, ok = by.madeBy.Identify(token)
	}
	return by, ok
}

func errNoToken() error {
	return refusal.NoToken.Say("You need a link to this event. Ask your host for yours.")
}

// Check refuses a caller whose token has been cancelled.
func (v View) Check(by Caller) error { return v.data.check(by) }

func (d *data) check(by Caller) error {
	var stands bool
	switch {
	case by.madeBy != "":
		stands = by.madeBy == d.row.SharedKey
	case by.hash != access.Hash{}:
		who, granted := d.grants[by.hash]
		stands = granted && who == by.Identity
	default:
		now, known := d.identify(by.Token)
		stands = known && now.Identity == by.Identity
	}
	if !stands {
		return errNoToken()
	}
	return nil
}

// ReadAs is Read for a caller whose token may have been cancelled since it was shown.
func (e *Event) ReadAs(by Caller, look func(View) error) error {
	var refused error
	err := e.Read(func(v View) {
		if refused = v.Check(by); refused == nil {
			refused = look(v)
		}
	})
	return cmp.Or(err, refused)
}

// writeAs is the same for write.
func (e *Event) writeAs(by Caller, run func(*tx) error) error {
	return e.write(func(t *tx) error {
		if err := t.check(by); err != nil {
			return err
		}
		return run(t)
	})
}

// NewLink makes another token for a guest, as when they have a new phone, or
// for a co-host. With cancel, that identity's earlier ones stop working.
func (e *Event) NewLink(by Caller, who access.Identity, cancel bool) (access.Token, error) {
	token := access.NewToken()
	return token, e.writeAs(by, func(t *tx) error {
		g, err := guests.Guest{}, by.Actor().MustHost()
		if who.Role == access.Player {
			g, err = t.ownGuest(by, who.Player)
		}
		if err == nil && !cancel {
			err = t.roomForLink(who)
		}
		if err != nil {
			return err
		}
		if who.Role == access.Player {
			g.Unlinked = false
			if cancel && g.Asks > 0 {
				g.Contact = guests.Contact{} // or whoever had an old link could be mailed a new one
			}
			t.putGuest(g)
		}
		if cancel {
			t.revoke(who)
		}
		t.grant(token, who)
		return nil
	})
}

// CancelSharedLinks stops the watching link, the big screen's and every table
// card's from working, and makes new ones.
func (e *Event) CancelSharedLinks(by Caller) error {
	return e.writeAs(by, func(t *tx) error {
		if err := by.Actor().MustHost(); err != nil {
			return err
		}
		t.editRow().SharedKey, t.play.Room = access.SharedKey(access.NewToken()), true
		return nil
	})
}

func (t *tx) grant(token access.Token, to access.Identity) {
	for _, g := range token.Grants(to) {
		t.grants[g.Hash] = to
		t.change.Grants = append(t.change.Grants, g)
	}
}

// revoke cancels all of an identity's tokens, even those that are only on disk.
func (t *tx) revoke(who access.Identity) {
	maps.DeleteFunc(t.grants, func(_ access.Hash, identity access.Identity) bool { return identity == who })
	t.change.Revoked = append(t.change.Revoked, who)
	t.change.Grants = slices.DeleteFunc(t.change.Grants, func(g access.Grant) bool { return g.Identity == who })
	// So that their streams end. A hall signs in one by one, and must not all be woken each time.
	t.guestsChanged, t.play.Room = true, t.play.Room || who.Role != access.Player
	if table := t.game.TableNumberOf(who.Player); table != 0 {
		t.play.Tables = append(t.play.Tables, table)
	}
}
