package club

import (
	"cmp"

	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
)

func init() {
	register(organiser, "Makes one entry of two for the same person. Their histories join, and both links go on working.", Merge.run)
	register(organiser, "Takes a merge back.", Unmerge.run)
}

// A Gift is what a merge filled in on the entry that stayed, so that an unmerge can take it back.
type Gift struct {
	Email bool   `json:"email,omitzero"`
	Phone bool   `json:"phone,omitzero"`
	Place bool   `json:"place,omitzero"`
	Was   Status `json:"was,omitzero"` // the status that it had, if it took this entry's
}

// Merge makes one entry of two. Nothing that names the other is rewritten, so it can be undone.
type Merge struct {
	Person PersonID `json:"person" doc:"The entry that stays."`
	With   PersonID `json:"with"`
}

// Unmerge puts an entry that was merged back in the club.
type Unmerge struct {
	Person PersonID `json:"person" doc:"The entry that went."`
}

func (Merge) Type() record.Type   { return "merge" }
func (Unmerge) Type() record.Type { return "unmerge" }

func (c Merge) run(t *Tx) error {
	kept, err := t.person(c.Person)
	other, errOther := t.person(c.With)
	if err = cmp.Or(err, errOther); err != nil {
		return err
	}
	if kept == other {
		return refusal.Malformed.Say("Please choose two different entries.")
	}
	other.MergedInto, other.Gave = kept.ID, Gift{Email: kept.Email == "", Phone: kept.Phone == "", Place: kept.Place == ""}
	if kept.Email == "" {
		kept.Email, kept.Mail = other.Email, other.Mail
	}
	kept.Phone, kept.Place = cmp.Or(kept.Phone, other.Phone), cmp.Or(kept.Place, other.Place)
	if other.Status == Regular || kept.Status == Left {
		other.Gave.Was, kept.Status = kept.Status, other.Status
	}
	return nil
}

func (c Unmerge) run(t *Tx) error {
	p := t.byID[c.Person]
	if p == nil || p.MergedInto == "" {
		return refusal.Stale.Say("Those two entries are not merged.")
	}
	// Whatever has been changed since the merge stays.
	kept := t.byID[p.MergedInto]
	if p.Gave.Email && kept.Email.Is(p.Email) {
		p.Mail = kept.Mail
		kept.setEmail("")
	}
	if p.Gave.Phone && kept.Phone == p.Phone {
		kept.Phone = ""
	}
	if p.Gave.Place && kept.Place == p.Place {
		kept.Place = ""
	}
	if kept.Status == p.Status {
		kept.Status = cmp.Or(p.Gave.Was, kept.Status)
	}
	p.MergedInto, p.Gave = "", Gift{}
	return nil
}
