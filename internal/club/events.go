package club

import (
	"slices"

	"github.com/go-json-experiment/json"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
)

// followEvents takes in what has been changed on each night's own pages. If the club
// has a change that the event has not had yet, the club's stands.
func (s *State) followEvents() {
	for i := range s.Nights {
		n := &s.Nights[i]
		e := s.Events[n.ID]
		if e == nil {
			continue
		}
		if e.Moves == n.Moves {
			n.Skipped = e.CalledOff
			if day := Day(e.When.Day); day != "" && (day != n.Day || e.When.Time != n.Time) {
				n.Day, n.Time, n.Moved = day, e.When.Time, true
			}
			if e.When.Where != s.PlaceOf(n) {
				n.Where = e.When.Where
			}
		}
		for _, row := range e.Rows {
			if a, _ := s.answerOf(n, s.Resolve(row.Member)); row.Member != "" && a.Count == row.Answers && a.Reply != row.Reply && !e.Finished {
				a.Reply = row.Reply
				n.put(a)
			}
		}
	}
}

// EventID returns the id that a night's event has, or will have.
func (s *State) EventID(n *Night) access.EventID {
	if e := s.Events[n.ID]; e != nil {
		return e.Event
	}
	return s.Key.Derive("night " + string(n.ID)).EventID()
}

// Behind returns what must be sent to each event that has not heard of some change. Any later
// command sends it again, so an event that could not be told at once catches up.
func (s *State) Behind() map[access.EventID]event.FollowClub {
	behind := map[access.EventID]event.FollowClub{}
	for i := range s.Nights {
		if e := s.Events[s.Nights[i].ID]; e != nil {
			if follow := s.Follow(&s.Nights[i]); follow.Digest != e.Digest {
				behind[e.Event] = follow
			}
		}
	}
	return behind
}

// Follow says how a night's event should be. Of a night that has started it says only what can still change: names and links.
func (s *State) Follow(n *Night) event.FollowClub {
	c := event.FollowClub{
		ClubTie: event.ClubTie{ID: s.ID, Name: s.Name, Night: n.ID, Moves: n.Moves, Hosts: hostHashes(s.organisersNightToken(n))},
		Replies: map[PersonID]guests.Reply{}, Merged: map[PersonID]PersonID{},
	}
	if host := s.Person(n.Host); host != nil && host.Status != Left {
		c.Turn = hostHashes(s.hostsNightToken(n))
	}
	if s.Started(n) {
		s.followHistory(n, &c)
	} else {
		s.followPlans(n, &c)
	}
	text, _ := json.Marshal(c.ClubTie) // it always marshals
	c.Digest = digest(text)
	return c
}

func (s *State) guestOf(n *Night, id PersonID) event.ClubGuest {
	p := s.Person(id)
	g := event.ClubGuest{Member: id, Name: p.Name}
	if p.Status != Left {
		g.Hash = s.PlayersToken(n, id).Hash()
	}
	if e := s.Events[n.ID]; e != nil {
		if i := slices.IndexFunc(e.Rows, func(row event.NightRow) bool { return row.Member == id }); i >= 0 && e.Digest == "" {
			g.Guest = e.Rows[i].Guest // it is only now becoming the club's
		}
	}
	return g
}

func (s *State) followHistory(n *Night, c *event.FollowClub) {
	c.Started = true
	rows := s.Events[n.ID].Rows
	for _, row := range rows {
		if s.Person(row.Member) != nil {
			g := s.guestOf(n, row.Member)
			if !row.Played && slices.ContainsFunc(rows, func(other event.NightRow) bool {
				return other.Played && s.Resolve(other.Member) == s.Resolve(row.Member)
			}) {
				g.Hash = access.Hash{} // of two merged entries, her link opens the one that played
			}
			g.Answers, g.Sub, g.For = row.Answers, row.Sub, row.For
			c.People = append(c.People, g)
		}
	}
}

func (s *State) followPlans(n *Night, c *event.FollowClub) {
	when := s.planOf(n)
	c.When, c.CalledOff, c.Pattern, c.Patterns, c.AbsentPay = when.Typed, when.skipped, s.Pattern, s.Patterns, s.AbsentPay
	for _, p := range s.People {
		a, answered := s.answerOf(n, p.ID)
		switch {
		case p.MergedInto != "":
			c.Merged[p.ID] = s.Resolve(p.ID)
		case p.Status == Regular || p.Status == Sub && answered:
			g := s.guestOf(n, p.ID)
			g.Answers, g.Sub, g.For = a.Count, p.Status == Sub, s.Resolve(a.For)
			c.People, c.Replies[p.ID] = append(c.People, g), a.Reply
		}
	}
	// Sign-up order is the order in which they said yes.
	order := func(g event.ClubGuest) int {
		if c.Replies[g.Member] != guests.Yes {
			return s.Last + 1
		}
		return g.Answers
	}
	slices.SortStableFunc(c.People, func(a, b event.ClubGuest) int { return order(a) - order(b) })
}

// PlanOf returns the event to make for a night.
func (s *State) PlanOf(n *Night) event.Plan {
	follow := s.Follow(n)
	return event.Plan{Title: s.TitleOf(n), Dice: s.Pattern.Dice, Rules: s.Pattern.Rules, When: follow.When, Club: &follow}
}

// PictureFrom returns the latest night's event that has a picture, or nothing.
func (s *State) PictureFrom() access.EventID {
	for _, n := range slices.Backward(s.Nights) {
		if e := s.Events[n.ID]; e != nil && e.HasPicture {
			return e.Event
		}
	}
	return ""
}
