package event

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
	"bunco/internal/event/potluck"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// maxMerges bounds what one guest's row can hold.
const maxMerges = 10

func init() {
	register(Spec{Who: host, Doc: "Makes one entry of two for the same person. Both entries' links go on working."}, Merge.run)
	register(Spec{Who: host, Doc: "Takes a merge back."}, Unmerge.run)
}

// Merge makes one entry of two.
type Merge struct {
	Player record.ID `json:"player" doc:"The entry whose name stays, unless only the other has played, or it is the numbered one of two namesakes."`
	With   record.ID `json:"with"`
}

// Unmerge puts an entry that was merged back on the list.
type Unmerge struct {
	Player record.ID `json:"player" doc:"The entry that went."`
}

func (Merge) Type() record.Type   { return "merge" }
func (Unmerge) Type() record.Type { return "unmerge" }

func (c Merge) run(t *Tx) error {
	kept, err := t.guest(c.Player)
	other, errOther := t.guest(c.With)
	if err = cmp.Or(err, errOther); err != nil {
		return err
	}
	// Of two namesakes, the one whose name has no number stays. So does a name, over an unnamed place.
	plainer := kept.Unnamed() && !other.Unnamed() || kept.Label != kept.Name && other.Label == other.Name && names.Key(kept.Name) == names.Key(other.Name)
	if t.Game.Player(other.ID) != nil || plainer && t.Game.Player(kept.ID) == nil {
		kept, other = other, kept
	}
	one := kept.With(other)
	switch {
	case kept.ID == other.ID:
		return refusal.Malformed.Say("Please choose two different entries.")
	case t.Game.Player(other.ID) != nil:
		return refusal.Started.Say("Both have had a seat, so each has a scorecard. Hand one’s seat to a ghost instead.")
	case len(one.Dishes) > potluck.MaxDishes || len(kept.Absorbed())+len(other.Absorbed()) >= maxMerges:
		return refusal.Full.Say("One entry can have at most %d dishes, and take in %d others.", potluck.MaxDishes, maxMerges)
	}
	if err := one.Payments.CheckAsOwn(); err != nil {
		return err
	}
	merge := guests.Merge{Entry: other}
	// Someone who was brought stays in that party, unless they lead one.
	members := t.Guests.Party(other.ID)[1:]
	if one.BroughtBy == other.ID || one.BroughtBy == "" && other.BroughtBy != kept.ID && len(t.Guests.Party(kept.ID)) == 1 && one.Reply == other.Reply {
		one.BroughtBy = other.BroughtBy
	}
	together := slices.Concat(t.Guests.Party(kept.Leader()), members)
	if kept.Leader() != other.Leader() && len(together) > guests.MaxParty {
		return refusal.Full.Say("Their two parties would make one of more than %d. Please take some people out of one first.", guests.MaxParty)
	}
	for _, member := range members {
		if g := *member; g.ID != kept.ID {
			g.BroughtBy, merge.Party = one.Leader(), append(merge.Party, g.ID)
			t.putGuest(g)
		}
	}
	merge.Edit = guests.Edit{Was: kept.Bare(), Now: one.Bare()}
	merge.Entry.Claims = nil
	one.Merges, one.Claims = append(slices.Clone(one.Merges), merge), slices.Concat(one.Claims, other.Claims)
	t.unlist(other.ID)
	t.putGuest(one)
	t.wakeTableOf(one.ID)
	t.settle()
	return nil
}

func (c Unmerge) run(t *Tx) error {
	holder := t.Guests.Current(c.Player)
	i := -1
	if holder != nil {
		i = slices.IndexFunc(holder.Merges, func(m guests.Merge) bool { return m.Entry.ID == c.Player })
	}
	switch {
	case i < 0:
		return refusal.Stale.Say("Those two entries are not merged.")
	case len(t.Guests.All) >= guests.Max:
		return errFull()
	}
	merge := holder.Merges[i]
	kept, other := t.stillPlaying(holder.Undone(merge.Edit)), merge.Entry
	kept.Merges, kept.Claims = slices.Delete(slices.Clone(kept.Merges), i, i+1), nil
	for _, claim := range holder.Claims {
		madeOn := claimedGuest(claim.ID)
		if madeOn == other.ID || slices.ContainsFunc(other.Absorbed(), func(g guests.Guest) bool { return g.ID == madeOn }) {
			other.Claims = append(other.Claims, claim)
		} else {
			kept.Claims = append(kept.Claims, claim)
		}
	}
	kept, other = partMoney(holder, kept, other)
	other.Label = "" // someone may have it now
	t.putGuest(other)
	t.putGuest(kept)
	for _, id := range merge.Party {
		if g, err := t.guest(id); err == nil && g.BroughtBy == merge.Now.Leader() {
			g.BroughtBy = other.ID
			t.putGuest(g)
		}
	}
	t.mendParties()
	t.wakeTableOf(kept.ID)
	t.settle()
	t.syncPrizes()
	return nil
}

// partMoney shares out a merged entry's money as it stands now, so that an unmerge neither adds nor loses any.
func partMoney(holder *guests.Guest, kept, other guests.Guest) (_, _ guests.Guest) {
	ticks, theirs := min(other.Ticks(), holder.Ticks()), other.Payments
	kept.Payments = holder.Payments.Where(func(l ledger.Line) bool { return !theirs.HasOrIsRefundedBy(l) })
	other.Payments = holder.Payments.Where(theirs.HasOrIsRefundedBy)
	return kept.WithTicks(holder.Ticks() - ticks), other.WithTicks(ticks)
}
