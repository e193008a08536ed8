package event

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

func init() {
	register(Spec{Who: server, Doc: "Brings a club's night up to date with its club."}, FollowClub.run)
}

// A MemberID names one of a club's people.
type MemberID string

// A NightID names one of a club's nights.
type NightID string

// A ClubTie is what a club has last told one of its nights. It is empty for an event that has no club.
type ClubTie struct {
	ID        access.EventID `json:"id"`
	Name      string         `json:"name"`
	Night     NightID        `json:"night"`
	AbsentPay bool           `json:"absent_pay,omitzero"`
	// The tokens that the club hands out are kept apart from the event's own, so that only the club can cancel them.
	Hosts  []access.Hash `json:"hosts"`          // the organisers'
	Turn   []access.Hash `json:"turn,omitempty"` // of the member whose turn it is to host
	People []ClubGuest   `json:"people"`

	// Each counts the club's changes. The night takes a change once, and what its host does afterwards stands.
	Moves    int `json:"moves,omitzero"`
	Patterns int `json:"patterns,omitzero"`
	// Digest stands for all that the club said, so that it can tell when there is more to say.
	Digest string `json:"digest"`
}

// A ClubGuest is one of a club's people at one of its nights.
type ClubGuest struct {
	Member  MemberID    `json:"member"`
	Guest   record.ID   `json:"guest,omitzero"`
	Name    string      `json:"name"`
	Hash    access.Hash `json:"hash"`
	Sub     bool        `json:"sub,omitzero"`
	For     MemberID    `json:"for,omitzero"` // whom a sub stands in for
	Answers int         `json:"answers,omitzero"`
}

// FollowClub says how a night should be. Sent again, it changes nothing.
type FollowClub struct {
	ClubTie
	Started   bool // as far as the club knows, so it has left out all that follows
	When      invitation.Typed
	CalledOff bool
	Pattern   Pattern
	Replies   map[MemberID]guests.Reply
	Merged    map[MemberID]MemberID // entries that the club has made one, and whom each is now
}

func (FollowClub) Type() record.Type { return "follow-club" }

// run does as much as it can. A step that the night refuses, as when it is full, is left out.
func (c FollowClub) run(t *Tx) error {
	was := t.Club
	if was.ID != "" && was.ID != c.ID {
		return refusal.Stale.Say("This event is already a night of the club “%s”.", was.Name)
	}
	sender := t.by
	t.by.Identity = access.Identity{Role: access.Host}
	defer func() { t.by = sender }()

	tie := c.ClubTie
	if c.Started = c.Started || t.Game.Started(); c.Started {
		tie.AbsentPay, tie.Patterns = was.AbsentPay, was.Patterns
	} else {
		c.followPlans(t, was)
		c.dropPeople(t, was)
	}
	tie.People = slices.Clone(c.People)
	for i := range tie.People {
		c.followPerson(t, was, tie.People[:i], &tie.People[i])
	}
	for _, old := range was.People {
		if c.Started && c.person(old.Member).Member == "" { // play began while the club was deciding
			old.Hash = access.Hash{}
			tie.People = append(tie.People, old)
		}
	}
	t.edit().Club, t.change.Play.Room, t.change.GuestList = tie, true, true
	t.loadClubGrants()
	t.settle()
	return nil
}

func (c FollowClub) followPlans(t *Tx, was ClubTie) {
	if c.Patterns != was.Patterns {
		t.usePattern(c.Pattern)
	}
	if c.Moves != was.Moves {
		c.When.Note = t.Invitation.Note
		_ = SetInvitation{Title: t.Plan.Title, Typed: c.When, Capacity: t.Capacity}.run(t)
		_ = CallOff{c.CalledOff}.run(t)
		t.Stage = GettingReady // the club's own page has the messages
	}
}

// dropPeople takes off those who have left the club, and joins those whom it has merged.
func (c FollowClub) dropPeople(t *Tx, was ClubTie) {
	for _, old := range was.People {
		if c.person(old.Member).Member != "" {
			continue
		}
		switch into, g := c.Merged[old.Member], t.Guests.Get(old.Guest); {
		case c.person(into).Member == "" && g != nil && g.HasPaid(): // her buy-in would go with her
			_ = TickOff{g.ID, guests.No}.run(t)
		case c.person(into).Member == "":
			_ = RemovePlayer{old.Guest}.run(t)
		case was.person(into).Guest != "":
			_ = Merge{Player: was.person(into).Guest, With: old.Guest}.run(t)
		}
	}
}

func (c FollowClub) followPerson(t *Tx, was ClubTie, placed []ClubGuest, p *ClubGuest) {
	old, merged := was.person(p.Member), false
	for _, other := range was.People {
		if c.Merged[other.Member] == p.Member && !c.Started {
			old, merged = cmp.Or(old, other), true
		}
	}
	p.Guest = cmp.Or(old.Guest, p.Guest)
	if c.Started && old.Member != "" { // who was a sub that night is history
		p.Sub, p.For = old.Sub, old.For
	}
	reply, told := c.Replies[p.Member]
	answered := told && (merged || p.Answers != old.Answers || old.Member == "" && p.Guest == "")
	switch g := t.Guests.Current(p.Guest); {
	case g == nil && answered:
		p.Guest = t.clubGuest(c, slices.Concat(was.People, placed), p.Name, reply)
	case g != nil && old.Member != "" && old.Name != p.Name:
		_ = rename(game.Rename{Player: g.ID, Name: p.Name}, t)
	}
	if g := t.Guests.Current(p.Guest); g != nil && answered {
		_ = TickOff{g.ID, reply}.run(t)
	}
}

// clubGuest finds one of the club's people on the list, if the host has put them there by name, or else adds them.
func (t *Tx) clubGuest(c FollowClub, placed []ClubGuest, name string, reply guests.Reply) record.ID {
	same, _ := t.Guests.Like(name)
	same = slices.DeleteFunc(same, func(g *guests.Guest) bool {
		return slices.ContainsFunc(placed, func(p ClubGuest) bool { return t.Guests.Current(p.Guest) == g })
	})
	namesakes := slices.DeleteFunc(slices.Clone(c.People), func(p ClubGuest) bool { return names.Key(p.Name) != names.Key(name) })
	if len(same) == 1 && len(namesakes) == 1 {
		return same[0].ID
	}
	if t.Game.Finished() || len(t.Guests.All) >= guests.Max {
		return ""
	}
	// With real dice few use their link, and anyone who joins by the code should get her place without waiting.
	return t.putGuest(t.newGuest(guests.Guest{Name: name, Reply: reply, Unlinked: t.Game.Dice != rules.Rolled})).ID
}

func (tie ClubTie) person(id MemberID) ClubGuest {
	if i := slices.IndexFunc(tie.People, func(p ClubGuest) bool { return p.Member == id }); i >= 0 {
		return tie.People[i]
	}
	return ClubGuest{}
}

func (s *State) loadClubGrants() {
	s.clubGrants = nil
	if s.Club.ID == "" {
		return
	}
	s.clubGrants = map[access.Hash]access.Identity{}
	for _, hash := range slices.Concat(s.Club.Hosts, s.Club.Turn) {
		s.clubGrants[hash] = access.Identity{Role: access.Host}
	}
	for _, p := range s.Club.People {
		if s.Guests.Current(p.Guest) != nil {
			s.clubGrants[p.Hash] = access.AsPlayer(p.Guest)
		}
	}
}

// checkOutlastsTurn keeps a night's host from what the club could not take back: deleting it, or making a host's link.
func (t *Tx) checkOutlastsTurn() error {
	if slices.Contains(t.Club.Turn, t.by.Token.Hash()) {
		return refusal.NotYours.Say("This night is part of the club’s history, so only the club’s organiser can do that.")
	}
	return nil
}
