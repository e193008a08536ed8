package club

import (
	"cmp"
	"slices"
	"strconv"

	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

func init() {
	register(organiser, "Says when the club usually meets. Nights that have not been moved by hand follow.", SetUsual.run)
	register(organiser, "Changes a night's day, time, host or place, or with no night adds an extra one.", SetNight.run)
	register(organiser, "Has two nights exchange hosts.", SwapHosts.run)
	register(organiser, "Skips a night, or puts it back.", Skip.run)
	register(anyone, "Makes the event of a night, for an organiser or that night's host.", OpenNight.run)
}

// SetUsual says when the club meets.
type SetUsual struct{ Usual }

// SetNight changes one night, or adds an extra one.
type SetNight struct {
	Night NightID  `json:"night,omitzero"`
	Day   Day      `json:"day" doc:"Such as 2027-03-11."`
	Time  string   `json:"time,omitzero"`
	Host  PersonID `json:"host,omitzero" doc:"If left out, nobody hosts."`
	Where string   `json:"where,omitzero" doc:"If left out, the usual place or the host's."`
}

// SwapHosts has two nights exchange hosts.
type SwapHosts struct {
	Night NightID  `json:"night"`
	With  NightID  `json:"with"`
	Was   PersonID `json:"was,omitzero" doc:"The first night's host as the sender saw it, so that a second press does not swap them back."`
}

// Skip calls a night off, or puts it back. An extra night that was never opened is removed.
type Skip struct {
	Night NightID `json:"night"`
	On    bool    `json:"on,omitzero"`
}

// OpenNight gives a night its event.
type OpenNight struct {
	Night  NightID    `json:"night,omitzero" doc:"If left out, the coming night, or an extra one today if that is open already."`
	Title  string     `json:"title,omitzero"`
	Coming []PersonID `json:"coming,omitempty" doc:"Those who have said yes."`
}

func (SetUsual) Type() record.Type  { return "set-usual" }
func (SetNight) Type() record.Type  { return "set-night" }
func (SwapHosts) Type() record.Type { return "swap-hosts" }
func (Skip) Type() record.Type      { return "skip" }
func (OpenNight) Type() record.Type { return "open-night" }

func (c SetUsual) run(t *Tx) (err error) {
	c.Zone, c.From = cmp.Or(c.Zone, t.Usual.Zone), cmp.Or(c.From, t.Usual.From)
	if t.Usual, err = c.tidy(); err != nil {
		return err
	}
	var dropped []NightID
	for _, n := range t.Ahead() {
		if !n.IsUsual() || n.Moved || t.Started(n) {
			continue
		}
		switch days := t.Usual.days(n.Day, 1); {
		case (days == nil || days[0] < t.Usual.From) && t.Events[n.ID] == nil && len(n.Answers) == 0:
			dropped = append(dropped, n.ID)
		case days != nil && days[0] >= t.Today:
			n.Day, n.Time = days[0], t.Usual.timeOn(days[0])
		}
	}
	t.dropNights(dropped...)
	return nil
}

func (t *Tx) dropNights(ids ...NightID) {
	t.Nights = slices.DeleteFunc(t.Nights, func(n Night) bool { return slices.Contains(ids, n.ID) })
}

func (t *Tx) night(id NightID) (*Night, error) {
	if n := t.Night(id); n != nil {
		return n, nil
	}
	return nil, refusal.NotFound.Say("The club has no such night.")
}

// unstarted returns a night whose plans can still change.
func (t *Tx) unstarted(id NightID) (*Night, error) {
	n, err := t.night(id)
	if err == nil && t.Started(n) {
		err = refusal.Started.Say("Play has started on the night of %s, so that can no longer change.", n.Day.Format("2 January"))
	}
	return n, err
}

func (t *Tx) addNight(day Day) *Night {
	t.Nights = append(t.Nights, Night{ID: NightID("n" + strconv.Itoa(t.nextNumber())), Day: day, Moved: true, Unhosted: true})
	n := &t.Nights[len(t.Nights)-1]
	t.result.Night = n.ID
	return n
}

// readWhen checks a day and a time, as an invitation does.
func (s *State) readWhen(day Day, clock, where string) (invitation.Typed, error) {
	if day == "" {
		return invitation.Typed{}, refusal.Malformed.Say("Please choose the day.")
	}
	read, err := invitation.Read(invitation.Typed{Day: string(day), Time: clock, Zone: string(s.Usual.Zone), Where: where})
	return read.Typed(), err
}

func (c SetNight) run(t *Tx) error {
	when, err := t.readWhen(c.Day, c.Time, c.Where)
	if host := t.Person(c.Host); c.Host != "" && (host == nil || host.Status == Left) {
		err = cmp.Or[error](err, refusal.NoSuchPlayer.Say("That host is not in the club."))
	}
	if err != nil {
		return err
	}
	var n *Night
	if c.Night == "" {
		n = t.addNight(Day(when.Day))
	} else if n, err = t.unstarted(c.Night); err != nil {
		return err
	}
	n.Moved = n.Moved || Day(when.Day) != n.Day || when.Time != n.Time
	n.Chosen = n.Chosen || t.Resolve(c.Host) != t.Resolve(n.Host)
	n.Day, n.Time, n.Where, n.Host, n.Unhosted = Day(when.Day), when.Time, when.Where, t.Resolve(c.Host), c.Host == ""
	return nil
}

func (c SwapHosts) run(t *Tx) error {
	a, err := t.unstarted(c.Night)
	b, errOther := t.unstarted(c.With)
	switch err = cmp.Or(err, errOther); {
	case err != nil:
		return err
	case a == b:
		return refusal.Malformed.Say("Please choose another month to swap with.")
	case c.Was != "" && t.Resolve(c.Was) != t.Resolve(a.Host):
		return refusal.Stale.Say("That night’s host has changed since you saw it.")
	}
	a.Host, b.Host, a.Where, b.Where, a.Unhosted, b.Unhosted = b.Host, a.Host, b.Where, a.Where, b.Unhosted, a.Unhosted
	a.Chosen, b.Chosen = true, true
	return nil
}

func (c Skip) run(t *Tx) error {
	n, err := t.unstarted(c.Night)
	if err != nil {
		return err
	}
	if n.Skipped = c.On; c.On && !n.IsUsual() && t.Events[n.ID] == nil {
		t.dropNights(n.ID)
	}
	return nil
}

func (c OpenNight) run(t *Tx) error {
	n, err := c.find(t)
	if err != nil {
		return err
	}
	if c.Title != "" {
		if n.Title, err = names.Title(c.Title); err != nil {
			return err
		}
	}
	for _, id := range c.Coming {
		if err := (Reply{Night: n.ID, Person: id, Reply: guests.Yes}).run(t); err != nil {
			return err
		}
	}
	if t.Events[n.ID] == nil {
		n.Season = 0 // its earlier event may have been deleted
	}
	t.result.Night = n.ID
	return nil
}

func (c OpenNight) find(t *Tx) (*Night, error) {
	if c.Night != "" {
		n, err := t.night(c.Night)
		switch {
		case err != nil:
			return nil, err
		case !t.Runs(t.by, n):
			return nil, errNotHosting()
		case !n.canOpen():
			return nil, refusal.Stale.Say("That night has been skipped, or typed in from paper.")
		}
		return n, nil
	}
	if err := t.by.MustOrganise(); err != nil {
		return nil, err
	}
	if n := t.Coming(); n != nil && t.Events[n.ID] == nil && n.IsUsual() {
		return n, nil
	}
	return t.addNight(t.Today), nil
}

func (n *Night) canOpen() bool { return len(n.Scores) == 0 && !n.Skipped }

func errNotHosting() error {
	return refusal.NotYours.Say("Only the club’s organiser, or that night’s host, can do that.")
}
