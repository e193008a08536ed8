package api

import (
	"cmp"
	"net/http"
	"strconv"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event/ledger"
	"bunco/internal/refusal"
)

// Standings is one season.
type Standings struct {
	Season  string     `json:"season" doc:"Its name."`
	Members []Standing `json:"members" doc:"The best first. The season that is on has every member and sub, and anyone else who has played in it."`
}

// Standing is one person's finished nights, added up.
type Standing struct {
	ID       club.PersonID `json:"id"`
	Name     string        `json:"name"`
	Events   int           `json:"events"`
	Points   int           `json:"points"`
	Wins     int           `json:"wins"`
	Losses   int           `json:"losses"`
	Buncos   int           `json:"buncos"`
	Winnings rules.Amount  `json:"winnings"`
}

func standingsOf(v clubView, r *http.Request) (Standings, error) {
	asked := cmp.Or(r.URL.Query().Get("season"), "0")
	season, err := strconv.Atoi(asked)
	switch {
	case err != nil || season < 0:
		return Standings{}, refusal.Malformed.Say("A season is a number from 1, not %.20q.", asked)
	case season > len(v.Seasons):
		return Standings{}, refusal.NotFound.Say("The club has no season %d that is over.", season)
	}
	all := Standings{Season: v.SeasonName(season)}
	for _, s := range v.Standings(season) {
		all.Members = append(all.Members, Standing{s.Person, v.Person(s.Person).Name, s.Nights, s.Points, s.Wins, s.Losses, s.Buncos, s.Won})
	}
	return all, nil
}

// Played is one person's night.
type Played struct {
	Member club.PersonID `json:"member"`
	Night  club.NightID  `json:"night"`
	Day    club.Day      `json:"day"`
	Season int           `json:"season" doc:"From 1, or 0 for the one that is on."`
	record.Totals
	Winnings rules.Amount `json:"winnings"`
	Prizes   []string     `json:"prizes"`
	Bear     bool         `json:"bear,omitzero" doc:"She took the Bear home."`
}

func playedOf(nights []club.Played) (all []Played) {
	for _, p := range nights {
		all = append(all, Played{p.Person, p.Night, p.Day, p.Season, p.Totals, p.Won, p.Prizes, p.Bear})
	}
	return all
}

// Records is the best that has been done in one night, over every season.
type Records struct {
	Records   []Record      `json:"records"`
	Bear      club.PersonID `json:"bear,omitzero" doc:"Who holds it."`
	Strangers []Stranger    `json:"strangers" doc:"Those who have played and are not in the club. Once added by that name, they have their history."`
}

// Record is one of a club's records.
type Record struct {
	For     rules.Feat `json:"for" enum:"points,wins,buncos,losses,winnings"`
	Holders []Played   `json:"holders" doc:"The earliest first."`
}

// Stranger is someone whom only a night's host has put down.
type Stranger struct {
	Name   string `json:"name"`
	Nights int    `json:"nights"`
}

func recordsOf(v clubView, _ *http.Request) (Records, error) {
	all := Records{Bear: v.Bear().Person}
	for _, r := range v.Records() {
		all.Records = append(all.Records, Record{r.Feat, playedOf(r.Holders)})
	}
	for _, s := range v.Strangers() {
		all.Strangers = append(all.Strangers, Stranger{s.Name, s.Nights})
	}
	return all, nil
}

// History is one of a club's people, over the years.
type History struct {
	Member
	Nights  []Played        `json:"nights" doc:"The oldest first."`
	Owes    *ledger.Balance `json:"owes,omitzero" doc:"This and charges are for her and an organiser."`
	Charges []club.Charge   `json:"charges,omitempty"`
}

func historyOf(v clubView, r *http.Request) (History, error) {
	p := v.Person(club.PersonID(r.PathValue("member")))
	if p == nil {
		return History{}, refusal.NotFound.Say("That person is not in the club.")
	}
	h := History{Member: v.member(p), Nights: playedOf(v.HistoryOf(p.ID))}
	if v.isOrRuns(p.ID) {
		h.Owes, h.Charges = new(v.Kitty().Owes[p.ID]), v.Kitty().Charges[p.ID]
	}
	return h, nil
}
