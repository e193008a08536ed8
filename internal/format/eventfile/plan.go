package eventfile

import (
	"cmp"
	"github.com/go-json-experiment/json"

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

func headerOf(e Event, entries int) (header, error) {
	house, err := json.Marshal(e.Plan.Rules)
	i := e.Invitation
	return header{
		Format: Format, Saved: e.Saved, Guests: len(e.Guests), Messages: len(e.Messages), Entries: entries,
		Title: e.Plan.Title, Dice: string(e.Plan.Dice), Rules: house,
		Signups: e.Signups, Capacity: e.Capacity, CheckIn: e.CheckIn, SignupsClosed: e.SignupsClosed, FirstRoll: e.FirstRoll, Ceremony: e.Ceremony,
		Invitation: occasion{Starts: i.Starts, Timed: i.Timed, Zone: string(i.Zone), Where: i.Where, Note: i.Note, Was: i.Was, CalledOff: i.CalledOff},
		PostStyle:  postStyleOf(e.PostStyle),
		Pasting:    pastingOf(e.Details),
		Wanted:     mapSlice(e.Wanted, func(c potluck.Course) course { return course(c) }),
		Pot:        moneyOf(e.Pot), Books: booksOf(e.Books), Seats: seatsOf(e.Seats), Look: decorationOf(e.Look), Stage: string(e.Stage),
	}, err
}

// event checks what the host had planned.
func (h header) event() (e Event, err error) {
	e = Event{Saved: h.Saved.UTC(), Details: event.Details{Signups: h.Signups, Capacity: h.Capacity, CheckIn: h.CheckIn, SignupsClosed: h.SignupsClosed, FirstRoll: h.FirstRoll, Ceremony: h.Ceremony, Stage: event.Stage(h.Stage)}}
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
	if e.Stage != "" && e.Stage.Check() != nil {
		return e, e.Stage.Check()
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
	if e.Seats, err = h.Seats.saved(); err != nil {
		return e, inPart(err, "The seating plan")
	}
	if e.Look, err = h.Look.look(); err != nil {
		return e, inPart(err, "The look")
	}
	if e.PostStyle, err = h.PostStyle.style(); err != nil {
		return e, inPart(err, "The forum posts")
	}
	if e.Books, err = h.Books.books(&e.Plan.Rules); err != nil {
		return e, inPart(err, "The money")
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
	if err == nil && p.Rules.Prizes.HasShares() {
		err = refusal.Malformed.Say("An event’s file has its shares in pot.")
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
	if i.Was, i.CalledOff = o.Was, o.CalledOff; !i.Was.IsZero() {
		err = cmp.Or(err, checkTime(i.Was))
	}
	return i, err
}
