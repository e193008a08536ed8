package club

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

func init() {
	register(anyone, "Answers for one person and one night. For a sub, invited means that she has been asked.", Reply.run)
	register(anyone, "Says that a member cannot come, and who will play in her place.", NameSub.run)
}

// An Answer is what one person has said of one night.
type Answer struct {
	Person PersonID     `json:"person"`
	Reply  guests.Reply `json:"reply"`
	For    PersonID     `json:"for,omitzero"`   // whom a sub stands in for
	Named  bool         `json:"named,omitzero"` // by that member, and not only matched to her
	Count  int          `json:"count,omitzero"` // orders the answers, so that the night's event takes each once
}

// answerOf returns someone's latest answer, under any of their merged entries. It reports false if they have none.
func (s *State) answerOf(n *Night, id PersonID) (latest Answer, found bool) {
	latest = Answer{Person: id, Reply: guests.Invited}
	for _, a := range n.Answers {
		if s.Resolve(a.Person) == id && (!found || a.Count > latest.Count) {
			latest, found = a, true
		}
	}
	return latest, found
}

func (n *Night) put(a Answer) {
	if i := slices.IndexFunc(n.Answers, func(old Answer) bool { return old.Person == a.Person }); i >= 0 {
		n.Answers[i] = a
	} else {
		n.Answers = append(n.Answers, a)
	}
}

// A Place is one person on a night's list.
type Place struct {
	*Person
	Reply guests.Reply
	Asked bool     // for a sub: about this night
	Other PersonID // a member's sub, or whom a sub stands in for
	// LastAsked is the latest other night that a sub was asked to, or nothing.
	LastAsked Day
}

// A List is who is coming to a night.
type List struct {
	Members []Place // by name
	Subs    []Place // the least recently asked first
	Guests  int     // who are coming, and are only on the night's own list
}

// ListOf returns a night's list. The subs' order leaves that night out, so that asking one moves nobody.
func (s *State) ListOf(n *Night) (l List) {
	subFor := map[PersonID]PersonID{}
	for _, p := range s.With(Sub) {
		a, asked := s.answerOf(n, p.ID)
		place := Place{Person: p, Reply: a.Reply, Asked: asked, LastAsked: s.lastAsked(p.ID, n)}
		if member := s.Person(a.For); a.Reply == guests.Yes && member != nil && member.Status == Regular && subFor[member.ID] == "" {
			if absent, _ := s.answerOf(n, member.ID); absent.Reply == guests.No {
				place.Other, subFor[member.ID] = member.ID, p.ID
			}
		}
		l.Subs = append(l.Subs, place)
	}
	slices.SortStableFunc(l.Subs, func(a, b Place) int { return cmp.Compare(a.LastAsked, b.LastAsked) })
	for _, p := range s.With(Regular) {
		a, _ := s.answerOf(n, p.ID)
		l.Members = append(l.Members, Place{Person: p, Reply: a.Reply, Other: subFor[p.ID]})
	}
	if e := s.Events[n.ID]; e != nil {
		l.Guests = len(slices.DeleteFunc(slices.Clone(e.Rows), func(row event.NightRow) bool { return row.Member != "" || row.Reply != guests.Yes }))
	}
	return l
}

func (s *State) lastAsked(id PersonID, except *Night) (last Day) {
	for i := range slices.Backward(s.Nights) {
		n := &s.Nights[i]
		if _, asked := s.answerOf(n, id); asked && n != except {
			last = n.Day
			break
		}
	}
	if played := s.history.people[id]; len(played) > 0 { // she may have been let in at the door
		last = max(last, played[len(played)-1].Day)
	}
	return last
}

// Who returns those on the list, subs too, who have given a reply.
func (l List) Who(reply guests.Reply) []Place {
	return slices.DeleteFunc(slices.Concat(l.Members, l.Subs), func(p Place) bool { return p.Reply != reply || p.Status == Sub && !p.Asked })
}

// Uncovered returns the members who cannot come, and have no sub.
func (l List) Uncovered() []Place {
	return slices.DeleteFunc(slices.Clone(l.Members), func(p Place) bool { return p.Reply != guests.No || p.Other != "" })
}

// Gaps is how many subs are still needed. A sub who stands in for nobody in particular fills one too.
func (l List) Gaps() int {
	spare := slices.DeleteFunc(slices.Clone(l.Subs), func(p Place) bool { return p.Reply != guests.Yes || p.Other != "" })
	return max(len(l.Uncovered())-len(spare)-l.Guests, 0)
}

// Reply answers for one person. A member answers for herself, and whoever runs the night for anyone.
type Reply struct {
	Night  NightID      `json:"night"`
	Person PersonID     `json:"person"`
	Reply  guests.Reply `json:"reply" enum:"yes,maybe,no,invited"`
}

// NameSub gives an absent member's place to a sub.
type NameSub struct {
	Night    NightID  `json:"night"`
	Person   PersonID `json:"person" doc:"Who cannot come."`
	Sub      PersonID `json:"sub,omitzero" doc:"One of the club's subs. Give this, or name."`
	Name     string   `json:"name,omitzero" doc:"Someone who is added as a sub, unless she is one."`
	Namesake bool     `json:"namesake,omitzero" doc:"This is someone new, though the name is like one in the club."`
}

func (Reply) Type() record.Type   { return "reply" }
func (NameSub) Type() record.Type { return "name-sub" }

func (t *Tx) replier(night NightID, id PersonID) (*Night, *Person, error) {
	n, err := t.unstarted(night)
	if n != nil && !t.Runs(t.by, n) && t.Resolve(id) != t.by.Person {
		return nil, nil, errNotHosting()
	}
	p, errPerson := t.person(id)
	switch err = cmp.Or(err, errPerson); {
	case err != nil:
	case p.Status == Left:
		err = refusal.NoSuchPlayer.Say("%s has left the club.", names.InSentence(t.Label(id)))
	case n.Skipped:
		err = refusal.Closed.Say("The night of %s is off.", n.Day.Format("2 January"))
	}
	return n, p, err
}

func (c Reply) run(t *Tx) error {
	n, p, err := t.replier(c.Night, c.Person)
	if err != nil {
		return err
	}
	if !slices.Contains([]guests.Reply{guests.Yes, guests.Maybe, guests.No, guests.Invited}, c.Reply) {
		return refusal.Malformed.Say("A reply is yes, maybe, no or invited, not %.20q.", string(c.Reply))
	}
	t.answer(n, p.ID, c.Reply, "")
	t.matchSubs(n)
	return nil
}

func (t *Tx) answer(n *Night, id PersonID, reply guests.Reply, standsFor PersonID) {
	a, _ := t.answerOf(n, id)
	named := standsFor != ""
	if reply == guests.Yes && !named {
		standsFor, named = a.For, a.Named
	}
	n.put(Answer{id, reply, standsFor, named, t.nextNumber()})
}

// matchSubs gives each sub who is coming the place of a member who is not, while there are any.
func (t *Tx) matchSubs(n *Night) {
	l := t.ListOf(n)
	absent := l.Uncovered()
	for _, sub := range l.Subs {
		if a, _ := t.answerOf(n, sub.ID); sub.Reply == guests.Yes && sub.Other == "" {
			if a.For, a.Named = "", false; len(absent) > 0 {
				a.For, absent = absent[0].ID, absent[1:]
			}
			n.put(a)
		}
	}
}

func (c NameSub) run(t *Tx) error {
	n, absent, err := t.replier(c.Night, c.Person)
	if err != nil {
		return err
	}
	if absent.Status != Regular {
		return refusal.Malformed.Say("Only a member has a sub.")
	}
	id := absent.ID
	sub, err := c.find(t)
	if err != nil {
		return err
	}
	for _, other := range t.ListOf(n).Subs {
		switch a, _ := t.answerOf(n, other.ID); {
		case other.ID == sub.ID && other.Other != "" && other.Other != id:
			return refusal.AlreadySeated.Say("%s is already standing in for %s.", names.InSentence(t.Label(sub.ID)), names.InSentence(t.Label(other.Other)))
		case other.ID == sub.ID || other.Other != id:
		case a.Named: // she has changed her mind about who
			t.answer(n, other.ID, guests.Invited, "")
		default: // someone who said yes to the organiser is still coming
			a.For = ""
			n.put(a)
		}
	}
	t.answer(n, id, guests.No, "")
	t.answer(n, sub.ID, guests.Yes, id)
	t.matchSubs(n)
	return nil
}

func (c NameSub) find(t *Tx) (*Person, error) {
	if c.Sub == "" {
		switch same, similar := t.Like(c.Name); {
		case c.Namesake || len(same)+len(similar) == 0:
			return t.add(c.Name, Sub)
		case len(same) == 1:
			c.Sub = same[0].ID
		default:
			return nil, t.askWho(slices.Concat(same, similar))
		}
	}
	sub, err := t.person(c.Sub)
	switch {
	case err != nil:
	case sub.Status == Regular:
		err = refusal.AlreadySeated.Say("%s is a member, and has a place of her own.", names.InSentence(t.Label(sub.ID)))
	case sub.Status == Left && t.by.Role != Organiser: // or any member could make her link work again
		err = refusal.NotYours.Say("%s has left the club. Please ask the organiser to put her down as a sub.", names.InSentence(t.Label(sub.ID)))
	default:
		sub.Status = Sub
	}
	return sub, err
}
