package club

import (
	"cmp"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// A Plan is what an organiser says of a new club.
type Plan struct {
	Name       string
	Pattern    event.Pattern
	Usual      Usual
	Members    []string        // each is taken as given
	List, Subs []guests.Listed // matched, as an import is
}

// New makes a club. The result has its people's tokens.
func New(p Plan, secrets Secrets, organiser access.Token, env Env) (*State, Result, error) {
	t, err := begin(p, secrets, organiser, env)
	if err == nil {
		err = cmp.Or(t.addMembers(p.Members), Import{People: p.List}.run(t), Import{People: p.Subs, Sub: true}.run(t))
	}
	if err != nil {
		return nil, Result{}, err
	}
	t.derive(env.Now)
	return t.State, t.withTokens(Import{}, t.result), nil
}

func begin(p Plan, secrets Secrets, organiser access.Token, env Env) (*Tx, error) {
	name, err := names.Title(p.Name)
	pattern, errPattern := p.Pattern.Tidy()
	usual, errUsual := p.Usual.tidy()
	if err = cmp.Or(err, errPattern, errUsual); err != nil {
		return nil, err
	}
	d := Details{Secrets: secrets, Created: env.Now.UTC(), Settings: Settings{Name: name}, Pattern: pattern, Usual: usual, Organisers: hostHashes(organiser)}
	s := &State{Details: d}
	s.index(env.Now)
	return &Tx{State: s, env: env}, nil
}

func (t *Tx) addMembers(members []string) error {
	if len(members) > MaxPeople {
		return refusal.TooLarge.Say("A club can have at most %d people.", MaxPeople)
	}
	for i, name := range members {
		if _, err := t.add(name, Regular); err != nil {
			return refusal.From(err).Say("Member %d: %v", i+1, err)
		}
	}
	return nil
}

// FromEvent makes a club of an event's people and settings, with that event as its first night. The
// event must then be sent the command that is returned. The zone is for an event that has no date.
func FromEvent(e *event.State, zone guests.Zone, secrets Secrets, organiser access.Token, env Env) (*State, event.FollowClub, error) {
	when := e.Invitation.Typed()
	usual := Usual{Time: when.Time, Zone: guests.Zone(cmp.Or(e.Invitation.Zone, zone).Location().String())}
	night := Night{Day: cmp.Or(Day(when.Day), usual.dayAt(env.Now)), Time: when.Time, Where: when.Where, Moved: true, Unhosted: true}
	night.ID, usual.From = night.Day.month(), night.Day
	usual.Week, usual.Weekday = night.Day.place()

	t, err := begin(Plan{Name: e.Game.Title, Pattern: e.Pattern(), Usual: usual}, secrets, organiser, env)
	if err != nil {
		return nil, event.FollowClub{}, err
	}
	first := &event.ClubNight{Night: night.ID, Event: e.ID, When: when, Started: e.Game.Started(), Finished: e.Game.Finished()}
	for _, g := range e.Guests.All {
		if g.Computer || g.Unnamed() {
			continue
		}
		p, err := t.add(g.Name, Regular)
		if err != nil {
			return nil, event.FollowClub{}, err
		}
		p.Email, p.Phone, p.NoHosting = g.Email, g.Listing.Phone, g.OnlyEating
		first.Rows = append(first.Rows, event.NightRow{Member: p.ID, Guest: g.ID, Reply: g.Reply})
	}
	t.Nights, t.Events = []Night{night}, map[NightID]*event.ClubNight{night.ID: first}
	t.derive(env.Now)
	return t.State, t.Follow(t.Night(night.ID)), nil
}
