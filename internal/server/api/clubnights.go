package api

import (
	"net/http"

	"bunco/internal/club"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

// Nights is a club's calendar.
type Nights struct {
	Nights []Night `json:"nights"`
}

// Night is one meeting of a club.
type Night struct {
	ID       club.NightID   `json:"id"`
	Title    string         `json:"title"`
	Day      club.Day       `json:"day"`
	Time     string         `json:"time,omitzero" doc:"In the club's time zone."`
	Host     club.PersonID  `json:"host,omitzero"`
	Where    string         `json:"where,omitzero"`
	Skipped  bool           `json:"skipped"`
	Started  bool           `json:"started"`
	Finished bool           `json:"finished"`
	Season   int            `json:"season" doc:"From 1, or 0 for the one that is on."`
	Event    access.EventID `json:"event,omitzero" doc:"Once the night has been opened."`
}

func nightsOf(v clubView, _ *http.Request) (all Nights, _ error) {
	for i := range v.Nights {
		all.Nights = append(all.Nights, v.night(&v.Nights[i]))
	}
	return all, nil
}

func (v clubView) night(n *club.Night) Night {
	night := Night{
		ID: n.ID, Title: v.TitleOf(n), Day: n.Day, Time: n.Time, Host: v.Resolve(n.Host), Where: v.PlaceFor(v.by, n),
		Skipped: n.Skipped, Started: v.Started(n), Finished: v.Finished(n), Season: n.Season,
	}
	if e := v.Events[n.ID]; e != nil {
		night.Event = e.Event
	}
	return night
}

// NightList is one night, with who is coming to it.
type NightList struct {
	Night
	Members  []Answer       `json:"members" doc:"By name."`
	Subs     []Answer       `json:"subs" doc:"The least recently asked first."`
	Gaps     int            `json:"gaps" doc:"How many subs are still needed."`
	Messages []club.Message `json:"messages" doc:"Those that are true now, ready to paste into a group text."`
	Scores   []Played       `json:"scores" doc:"Empty until the night is finished."`

	HostToken   access.Token `json:"host_token,omitzero" doc:"For its event, if it has one and the caller runs the night."`
	PlayerToken access.Token `json:"player_token,omitzero" doc:"For its event, if the caller is on that event's list."`
}

// Answer is what one person has said of a night.
type Answer struct {
	Member    club.PersonID `json:"member"`
	Name      string        `json:"name"`
	Reply     guests.Reply  `json:"reply" enum:"yes,maybe,no,invited"`
	With      club.PersonID `json:"with,omitzero" doc:"A member's sub, or whom a sub stands in for."`
	Asked     bool          `json:"asked,omitzero" doc:"A sub has been asked to this night."`
	LastAsked club.Day      `json:"last_asked,omitzero" doc:"The latest other night that a sub was asked to."`
}

func nightListOf(v clubView, r *http.Request) (NightList, error) {
	n := v.Night(club.NightID(r.PathValue("night")))
	if n == nil {
		return NightList{}, refusal.NotFound.Say("The club has no such night.")
	}
	l := v.ListOf(n)
	list := NightList{Night: v.night(n), Members: answersOf(l.Members), Subs: answersOf(l.Subs), Gaps: l.Gaps(), Scores: playedOf(v.ResultsOf(n.ID))}
	if v.PlaceFor(v.by, n) == v.PlaceOf(n) || list.Finished { // until then they say where it is
		list.Messages = v.Messages(n)
	}
	if list.Event == "" {
		return list, nil
	}
	if v.Runs(v.by, n) {
		list.HostToken = v.NightTokens(v.by, n)[0]
	}
	for _, p := range v.playersAt(n, []club.PersonID{v.by.Person}) {
		list.PlayerToken = p.Token
	}
	return list, nil
}

func answersOf(places []club.Place) (answers []Answer) {
	for _, p := range places {
		answers = append(answers, Answer{p.ID, p.Name, p.Reply, p.Other, p.Asked, p.LastAsked})
	}
	return answers
}
