package club

import (
	"cmp"
	"slices"
	"sync"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/text/people"
)

// A Score is one person's night.
type Score struct {
	Person PersonID `json:"person"`
	record.Totals
	Won  rules.Amount `json:"won,omitzero"`
	Bear bool         `json:"bear,omitzero"`
}

// A Played is a Score, with the night that it was made.
type Played struct {
	Score
	Night  NightID
	Day    Day
	Season int
	Prizes []string
}

// A Standing is one person's nights, added up.
type Standing struct {
	Person PersonID
	Nights int
	record.Totals
	Won rules.Amount
}

// A Stranger played at a night, and is not one of the club's people.
type Stranger struct {
	Name   string
	Nights int
}

// history is all that follows from the finished nights.
type history struct {
	people    map[PersonID][]Played // the oldest first
	nights    map[NightID][]Played
	seasons   map[int]map[PersonID]Standing
	who       map[NightID][]PersonID // for each row of a night's event; empty for a stranger
	strangers []Stranger
	records   []Record
	bear      Played
}

func (s *State) readHistory() history {
	h := history{people: map[PersonID][]Played{}, nights: map[NightID][]Played{}, seasons: map[int]map[PersonID]Standing{}, who: map[NightID][]PersonID{}}
	byName := sync.OnceValue(s.byName)
	for i := range s.Nights {
		n := &s.Nights[i]
		for _, score := range n.Scores {
			score.Person = s.Resolve(score.Person)
			h.add(Played{Score: score, Night: n.ID, Day: n.Day, Season: n.Season})
		}
		e := s.Events[n.ID]
		if e == nil {
			continue
		}
		h.who[n.ID] = s.whoAt(n.Day, e, byName)
		for i, row := range e.Rows {
			switch id := h.who[n.ID][i]; {
			case !e.Finished || !row.Played || row.Nobody:
			case id == "":
				h.addStranger(row.Name)
			default:
				h.add(Played{Score{id, row.Totals, row.Won, row.Bear}, n.ID, n.Day, n.Season, row.Prizes})
			}
		}
	}
	h.records = h.findRecords(s.Nights)
	return h
}

// namesakes are the people who have had each name, in the order that they were added.
type namesakes map[string][]*Person

func (s *State) byName() namesakes {
	found := namesakes{}
	for _, p := range s.People {
		for _, name := range append([]string{p.Name}, p.Former...) {
			if key, now := people.Parse(name).Key(), s.Person(p.ID); !slices.Contains(found[key], now) {
				found[key] = append(found[key], now)
			}
		}
	}
	return found
}

// on returns whom a name meant on a day, or nobody if two had it. A namesake who comes later changes nothing.
func (all namesakes) on(day Day, name string) PersonID {
	found := all[people.Parse(name).Key()]
	if len(found) == 0 || slices.ContainsFunc(found[1:], func(p *Person) bool { return p.Since <= day }) {
		return ""
	}
	return found[0].ID
}

// whoAt says who each of a night's rows is. Someone whom that night's host added is known by name, unless the club's own is playing too.
func (s *State) whoAt(day Day, e *event.ClubNight, byName func() namesakes) []PersonID {
	who, taken := make([]PersonID, len(e.Rows)), map[PersonID]bool{}
	for i, row := range e.Rows {
		if p := s.Person(row.Member); p != nil {
			who[i], taken[p.ID] = p.ID, taken[p.ID] || row.Played
		}
	}
	for i, row := range e.Rows {
		if who[i] == "" && !row.Nobody {
			if id := byName().on(day, row.Name); !taken[id] {
				who[i], taken[id] = id, row.Played
			}
		}
	}
	return who
}

// add joins two entries' cards for one night, once they are merged.
func (h *history) add(p Played) {
	if h.seasons[p.Season] == nil {
		h.seasons[p.Season] = map[PersonID]Standing{}
	}
	total := h.seasons[p.Season][p.Person]
	total.Person, total.Won = p.Person, total.Won+p.Won
	total.Add(p.Totals)
	own := h.people[p.Person]
	if last := len(own) - 1; last >= 0 && own[last].Night == p.Night {
		p.Add(own[last].Totals)
		p.Won, p.Bear, p.Prizes, own = p.Won+own[last].Won, p.Bear || own[last].Bear, slices.Concat(own[last].Prizes, p.Prizes), own[:last]
		h.nights[p.Night] = slices.DeleteFunc(h.nights[p.Night], func(other Played) bool { return other.Person == p.Person })
	} else {
		total.Nights++
	}
	h.seasons[p.Season][p.Person], h.people[p.Person], h.nights[p.Night] = total, append(own, p), append(h.nights[p.Night], p)
	if p.Bear {
		h.bear = p
	}
}

func (h *history) addStranger(name string) {
	key := people.Parse(name).Key()
	i := slices.IndexFunc(h.strangers, func(other Stranger) bool { return people.Parse(other.Name).Key() == key })
	switch {
	case i >= 0:
		h.strangers[i].Nights++
	case len(h.strangers) < MaxPeople:
		h.strangers = append(h.strangers, Stranger{name, 1})
	}
}

// Standings adds up a season's finished nights, with 0 for the one that is on. It has
// every member and sub, and anyone else who played, the best first.
func (s *State) Standings(season int) (all []Standing) {
	for _, p := range s.People {
		total := s.history.seasons[season][p.ID]
		if total.Person = p.ID; total.Nights > 0 || season == 0 && p.Status != Left && p.MergedInto == "" {
			all = append(all, total)
		}
	}
	by := s.RankedBy()
	slices.SortStableFunc(all, func(a, b Standing) int {
		return cmp.Or(*b.Of(by)-*a.Of(by), b.Buncos-a.Buncos, b.Points-a.Points, b.Nights-a.Nights)
	})
	return all
}

// RankedBy is points if the club has a prize for them and none for wins, and otherwise wins.
func (s *State) RankedBy() rules.Feat {
	if prizes := s.Pattern.Rules.Prizes; prizes.Has(rules.MostPoints) && !prizes.Has(rules.MostWins) {
		return rules.MostPoints
	}
	return rules.MostWins
}

// HistoryOf returns someone's nights, the oldest first. It may be kept, but not changed.
func (s *State) HistoryOf(id PersonID) []Played { return s.history.people[s.Resolve(id)] }

// ResultsOf returns the club's people's scores at a finished night. It may be kept, but not changed.
func (s *State) ResultsOf(id NightID) []Played { return s.history.nights[id] }

// Strangers lists those who have played, and would have a history if they were added.
func (s *State) Strangers() []Stranger { return s.history.strangers }

// Bear returns the latest night at which someone took the Bear home. Its Person is empty if nobody has.
func (s *State) Bear() Played { return s.history.bear }

// A Record is the best that anyone has done in one night.
type Record struct {
	Feat    rules.Feat // or Winnings
	Best    int64      // a count, or an amount
	Holders []Played   // the earliest first
}

// Winnings is the Feat of the record for money won.
const Winnings rules.Feat = "winnings"

// Records lists those that anyone has set, over every season.
func (s *State) Records() []Record { return s.history.records }

func (h *history) findRecords(nights []Night) (records []Record) {
	for _, feat := range []rules.Feat{rules.MostPoints, rules.MostWins, rules.MostBuncos, rules.MostLosses, Winnings} {
		r := Record{Feat: feat, Best: 1}
		for _, n := range nights {
			for _, p := range h.nights[n.ID] {
				count := int64(*p.Of(feat))
				if feat == Winnings {
					count = int64(p.Won)
				}
				if count > r.Best {
					r.Best, r.Holders = count, nil
				}
				if count == r.Best {
					r.Holders = append(r.Holders, p)
				}
			}
		}
		if len(r.Holders) > 0 {
			records = append(records, r)
		}
	}
	return records
}
