package eventfile

import (
	"cmp"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/event/pot"
	"bunco/internal/event/potluck"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// maxSignups leaves room for more sign-ups in a database's 32-bit column.
const maxSignups = 1 << 30

// event checks what the host had planned.
func (h header) event() (e Event, err error) {
	e = Event{Saved: h.Saved.UTC(), Details: event.Details{Signups: h.Signups, Capacity: h.Capacity, CheckIn: h.CheckIn, SignupsClosed: h.SignupsClosed, Ceremony: h.Ceremony}}
	switch {
	case h.Signups < 0 || h.Signups > maxSignups:
		return e, refusal.Malformed.Say("The count of sign-ups must be from 0 to %d.", maxSignups)
	case h.Capacity < 0 || h.Capacity > guests.Max:
		return e, refusal.Malformed.Say("The most people must be a number from 1 to %d, or left out.", guests.Max)
	case h.Ceremony < 0:
		return e, refusal.Malformed.Say("The steps of the prize-giving count from 0.")
	}
	if err := checkTime(h.Saved); err != nil {
		return e, inPart(err, "The file’s first line")
	}
	if e.Plan, err = h.plan(); err != nil {
		return e, err
	}
	if e.Invitation, err = h.invitation(); err != nil {
		return e, inPart(err, "The invitation")
	}
	if e.Wanted, err = potluck.Wanted(mapSlice(h.Wanted, func(c course) potluck.Course { return potluck.Course(c) })).Tidy(); err != nil {
		return e, inPart(err, "The potluck")
	}
	e.Pot, err = h.Pot.plan()
	return e, inPart(err, "The money")
}

func (h header) plan() (p record.Event, err error) {
	p = record.Event{Format: record.Format, Dice: rules.Dice(h.Dice)}
	if p.Title, err = names.Title(h.Title); err != nil {
		return p, err
	}
	if err := p.Dice.Check(); err != nil {
		return p, err
	}
	// UnmarshalJSON requires every setting, and With checks that the rules are playable.
	if err = p.Rules.UnmarshalJSON(h.Rules); err == nil {
		p.Rules, err = p.Rules.With(h.Rules)
	}
	return p, inPart(cmp.Or(err, pot.CheckPrizes(p.Rules.Prizes, guests.Max)), "The rules")
}

func (h header) invitation() (invitation.Invitation, error) {
	o := h.Invitation
	given := invitation.Invitation{Starts: o.Starts, Timed: o.Timed, Zone: guests.Zone(o.Zone), Where: o.Where, Note: o.Note}
	i, err := invitation.Read(given.Typed())
	if i.Zone == "" && o.Zone != "" { // an event that is hosted again has its zone before its day
		i.Zone = guests.Zone(given.Zone.Location().String())
	}
	return i, err
}

func (m money) plan() (pot.Plan, error) {
	p := pot.Plan{
		BuyIn: m.BuyIn, Kept: pot.Worth(m.Kept), KeptFor: m.KeptFor,
		Door: pot.Door{Name: m.Door.Name, Worth: pot.Worth(m.Door.Worth), Winner: record.ID(m.Door.Winner)},
		Prizes: mapSlice(m.Prizes, func(p prize) pot.Prize {
			return pot.Prize{For: rules.Feat(p.For), Name: p.Name, Places: mapSlice(p.Places, func(w worth) pot.Worth { return pot.Worth(w) })}
		}),
	}
	return p.Tidy()
}
