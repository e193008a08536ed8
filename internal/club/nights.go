package club

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"bunco/internal/event"
	"bunco/internal/event/invitation"
)

// A NightID is a month, such as 2027-03, for that month's usual night, and otherwise like n12.
type NightID = event.NightID

// A Night is one meeting. Once it is opened it also has an event, whose day, place and replies it follows.
type Night struct {
	ID       NightID  `json:"id"`
	Day      Day      `json:"day"`
	Time     string   `json:"time,omitzero"`
	Host     PersonID `json:"host,omitzero"`
	Unhosted bool     `json:"unhosted,omitzero"` // so it takes no turn from the rota
	Chosen   bool     `json:"chosen,omitzero"`   // its host, by hand, so a newcomer does not take the turn
	Where    string   `json:"where,omitzero"`    // if not the usual place, or its host's
	Title    string   `json:"title,omitzero"`    // if not the club's name with its month
	Skipped  bool     `json:"skipped,omitzero"`
	Moved    bool     `json:"moved,omitzero"`  // by hand, so a new usual day leaves it be
	Moves    int      `json:"moves,omitzero"`  // how often its event has had to follow
	Season   int      `json:"season,omitzero"` // from 1, once its season is over

	Answers []Answer         `json:"answers,omitempty"`
	Sent    map[Topic]string `json:"sent,omitempty"`   // a digest of each message as it was last sent
	Scores  []Score          `json:"scores,omitempty"` // for a night that was typed in from paper
}

// yearAhead is how many nights are planned.
const yearAhead = 12

// Night returns a night, or nil.
func (s *State) Night(id NightID) *Night {
	if i := slices.IndexFunc(s.Nights, func(n Night) bool { return n.ID == id }); i >= 0 {
		return &s.Nights[i]
	}
	return nil
}

// IsUsual reports whether it is a month's own night, and not an extra one.
func (n *Night) IsUsual() bool { return !strings.HasPrefix(string(n.ID), "n") }

// Started reports whether play has begun at a night.
func (s *State) Started(n *Night) bool {
	return len(n.Scores) > 0 || s.Events[n.ID] != nil && s.Events[n.ID].Started
}

// Finished reports whether a night counts in the standings.
func (s *State) Finished(n *Night) bool {
	return len(n.Scores) > 0 || s.Events[n.ID] != nil && s.Events[n.ID].Finished
}

// Ahead lists the nights that are still to come, skipped ones too.
func (s *State) Ahead() (nights []*Night) {
	for i := range s.Nights {
		if n := &s.Nights[i]; n.Day >= s.Today && !s.Finished(n) {
			nights = append(nights, n)
		}
	}
	return nights
}

// Coming returns the night that is being played, or else the next. It is nil if none is planned.
func (s *State) Coming() *Night {
	yesterday := dayOf(s.Today.date().AddDate(0, 0, -1))
	for i := range s.Nights {
		n := &s.Nights[i]
		// A night may run past midnight, and a game that is played over days for weeks.
		stillOn := s.Started(n) && (n.Day >= yesterday || s.Pattern.Rules.TurnTime.Std() >= time.Hour)
		if !n.Skipped && !s.Finished(n) && (n.Day >= s.Today || stillOn) {
			return n
		}
	}
	return nil
}

// Unfinished lists the nights that were started and left, and so do not count yet.
func (s *State) Unfinished() (nights []*Night) {
	coming := s.Coming()
	for i := range s.Nights {
		if n := &s.Nights[i]; n != coming && s.Started(n) && !s.Finished(n) {
			nights = append(nights, n)
		}
	}
	return nights
}

// When is the night's day and time in words.
func (n *Night) When() string { return n.Day.Format("Monday 2 January 2006") + clockWords(n.Time) }

// PlaceOf returns where a night is, or nothing.
func (s *State) PlaceOf(n *Night) string {
	host := s.Person(n.Host)
	if place := cmp.Or(n.Where, s.Usual.Where); place != "" || host == nil {
		return place
	}
	return cmp.Or(host.Place, host.Name+"’s")
}

// TitleOf returns what a night's event is called.
func (s *State) TitleOf(n *Night) string {
	if e := s.Events[n.ID]; e != nil {
		return e.Title
	}
	return cmp.Or(n.Title, fmt.Sprintf("%.170s, %s", s.Name, n.Day.Format("January 2006")))
}

// A plan is all that a night's event is told of when and where it is.
type plan struct {
	invitation.Typed
	skipped bool
}

func (s *State) planOf(n *Night) plan {
	return plan{invitation.Typed{Day: string(n.Day), Time: n.Time, Zone: string(s.Usual.Zone), Where: s.PlaceOf(n)}, n.Skipped}
}

// InvitationOf returns when and where a night is.
func (s *State) InvitationOf(n *Night) (invitation.Invitation, error) {
	i, err := invitation.Read(s.planOf(n).Typed)
	i.CalledOff = n.Skipped
	return i, err
}

// planYear keeps a year of nights ahead, each with its host. It depends only on the details and the
// day, so a page shows the same year that the next command will save.
func (s *State) planYear() {
	ahead, last := 0, NightID("")
	for _, n := range s.Ahead() {
		if n.IsUsual() {
			ahead, last = ahead+1, max(last, n.ID)
		}
	}
	from := max(s.Today, s.Usual.From)
	// Some months' nights may have been played already.
	for _, day := range s.Usual.days(from, yearAhead+1+len(s.Nights)-ahead) {
		if ahead >= yearAhead && day.month() > last || len(s.Nights) >= MaxNights {
			break
		}
		if day >= from && s.Night(day.month()) == nil {
			s.Nights = append(s.Nights, Night{ID: day.month(), Day: day, Time: s.Usual.timeOn(day)})
			ahead++
		}
	}
	slices.SortStableFunc(s.Nights, func(a, b Night) int { return cmp.Compare(a.Day, b.Day) })
	for _, n := range s.Ahead() {
		if n.Host == "" && !n.Unhosted && !n.Skipped && !s.Started(n) {
			n.Host = s.nextHost(n.Day)
		}
	}
}

// nextHost returns whoever's turns are furthest from a day. Of several, it is the first to have joined.
func (s *State) nextHost(day Day) (next PersonID) {
	nearest := map[PersonID]time.Duration{}
	for _, n := range s.Nights {
		host, gap := s.Resolve(n.Host), n.Day.date().Sub(day.date()).Abs()
		if was, hosts := nearest[host]; !n.Skipped && (!hosts || gap < was) {
			nearest[host] = gap
		}
	}
	furthest := time.Duration(-1)
	for i := range s.People {
		p := &s.People[i]
		gap, hosts := nearest[p.ID]
		switch {
		case !p.takesTurns():
		case !hosts:
			return p.ID
		case gap > furthest:
			next, furthest = p.ID, gap
		}
	}
	return next
}

// dropTurns leaves someone's coming nights for planYear to give to others.
func (t *Tx) dropTurns(id PersonID) {
	for _, n := range t.Ahead() {
		if t.Resolve(n.Host) == id && !t.Started(n) {
			n.Host, n.Where, n.Chosen = "", "", false
		}
	}
}

func (s *State) onRota() (count int) {
	for i := range s.People {
		if s.People[i].takesTurns() {
			count++
		}
	}
	return count
}

// dropSecondTurns makes room in the year for someone new, or a club whose people
// are added one by one would meet at the first one's house all year.
func (t *Tx) dropSecondTurns() {
	hosts := map[PersonID]bool{}
	for _, n := range t.Ahead() {
		host := t.Resolve(n.Host)
		if settled := n.Chosen || n.Where != "" || len(n.Sent) > 0 || t.Events[n.ID] != nil; hosts[host] && !settled {
			n.Host = ""
		}
		hosts[host] = hosts[host] || !n.Skipped
	}
}
