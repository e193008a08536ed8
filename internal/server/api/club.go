package api

import (
	"net/http"

	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
)

// Club is a club as its caller may see it.
type Club struct {
	ID club.ID `json:"id"`
	club.Settings
	Usual    club.Usual    `json:"usual"`
	Pattern  event.Pattern `json:"pattern" doc:"What each night starts from."`
	Role     club.Role     `json:"role" enum:"organiser,member" doc:"The caller's. A sub's is member."`
	You      club.PersonID `json:"you,omitzero"`
	Members  []Member      `json:"members" doc:"With the subs, and those who have left, in the order that they joined."`
	Coming   club.NightID  `json:"coming,omitzero" doc:"The night that is being played, or else the next."`
	Seasons  []club.Season `json:"seasons" doc:"Those that are over, from season 1."`
	Calendar string        `json:"calendar" doc:"The path of the club's calendar feed, which needs no token."`
	Mails    bool          `json:"mails" doc:"Whether this server can send e-mail."`
}

// Member is one of a club's people.
type Member struct {
	ID     club.PersonID   `json:"id"`
	Name   string          `json:"name"`
	Label  string          `json:"label" doc:"The name, told apart from anyone else's."`
	Status club.Status     `json:"status" enum:"member,sub,left"`
	Hosts  bool            `json:"hosts" doc:"She takes her turn to host, while she is a member."`
	Merged []club.PersonID `json:"merged,omitempty" doc:"The entries that were merged into this one."`

	Email guests.Email `json:"email,omitzero" doc:"This, phone and place are for her and an organiser, and for all if the club shares addresses."`
	Phone string       `json:"phone,omitzero"`
	Place string       `json:"place,omitzero" doc:"Where she hosts."`

	Mail   guests.MailState `json:"mail,omitzero" enum:"asked,subscribed" doc:"This and unsent are for her and an organiser."`
	Unsent string           `json:"unsent,omitzero" doc:"Why the latest mail to her did not go."`
}

func (a *api) clubOf(v clubView, _ *http.Request) (Club, error) {
	c := Club{
		ID: v.ID, Settings: v.Settings, Usual: v.Usual, Pattern: v.Pattern, Role: v.by.Role, You: v.by.Person,
		Seasons: v.Seasons, Calendar: v.FeedPath(v.by), Mails: a.events.Mails(),
	}
	if n := v.Coming(); n != nil {
		c.Coming = n.ID
	}
	for i := range v.People {
		if p := &v.People[i]; p.MergedInto == "" {
			c.Members = append(c.Members, v.member(p))
		}
	}
	return c, nil
}

func (v clubView) member(p *club.Person) Member {
	m := Member{ID: p.ID, Name: p.Name, Label: v.Label(p.ID), Status: p.Status, Hosts: !p.NoHosting}
	for _, other := range v.People {
		if other.MergedInto != "" && v.Resolve(other.ID) == p.ID {
			m.Merged = append(m.Merged, other.ID)
		}
	}
	if v.isOrRuns(p.ID) {
		m.Mail, m.Unsent = p.Mail, p.Unsent
	}
	if v.SeesAddress(v.by, p) {
		m.Email, m.Phone, m.Place = p.Email, p.Phone, p.Place
	}
	return m
}

// ClubLinks is what an organiser hands round, and what she keeps.
type ClubLinks struct {
	Members []club.Joined `json:"members" doc:"Members and subs. A link is /c/CLUB/go/TOKEN."`
	WayBack access.Code   `json:"way_back" doc:"Typed on the home page, it lets the caller in again."`
}

func clubLinksOf(v clubView) ClubLinks {
	return ClubLinks{tokensOf(v.State), v.Code + v.by.Token.RecoveryCode()}
}

func tokensOf(s *club.State) (people []club.Joined) {
	for _, p := range s.People {
		if p.MergedInto == "" && p.Status != club.Left {
			people = append(people, club.Joined{ID: p.ID, Name: p.Name, Token: s.TokenOf(p.ID)})
		}
	}
	return people
}

// Kitty is the club's money.
type Kitty struct {
	Balance ledger.Balance `json:"balance"`
	Kept    rules.Amount   `json:"kept" doc:"Out of the nights' pots, and so part of the balance."`
	Lines   []club.Line    `json:"lines" doc:"The oldest first. They add up to the balance."`
	Owes    []Debt         `json:"owes" doc:"Everyone who is not square."`
}

// Debt is what one person owes.
type Debt struct {
	Member club.PersonID  `json:"member"`
	Amount ledger.Balance `json:"amount" doc:"Below zero, she has paid ahead."`
}

func kittyOf(v clubView) Kitty {
	k := v.Kitty()
	kitty := Kitty{Balance: k.Balance, Kept: k.Kept, Lines: k.Lines}
	for _, p := range v.People {
		if k.Owes[p.ID] != 0 {
			kitty.Owes = append(kitty.Owes, Debt{p.ID, k.Owes[p.ID]})
		}
	}
	return kitty
}
