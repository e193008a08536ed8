package game

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

// Results is what "bunco replay --json" prints.
type Results struct {
	Finished bool       `json:"finished"`
	Rounds   int        `json:"rounds" doc:"How many rounds are done."`
	Bear     *record.ID `json:"bear" nullable:"true"`
	Players  []Standing `json:"players" doc:"Every person who was ever seated, in sign-up order."`
	Awards   []Award    `json:"awards" doc:"Empty until the event is finished with at least one round done."`
}

// A Standing is one person's card, added up.
type Standing struct {
	ID   record.ID `json:"id"`
	Name string    `json:"name"`
	record.Totals
}

// Results adds up every card and, once the event is finished, the prizes.
func (s *State) Results() Results {
	res := Results{Finished: s.Finished(), Rounds: s.RoundsDone(), Players: s.Standings(), Awards: []Award{}}
	if bear := s.Bear; bear != "" {
		res.Bear = &bear
	}
	if res.Finished && res.Rounds > 0 {
		res.Awards = s.awards(res.Players)
	}
	return res
}

// Placed is someone's line in a ranking.
type Placed struct {
	Standing
	Place int // equal counts share one
}

// Ranking orders everyone by one of their counts, and then by points.
func (res Results) Ranking(by rules.Feat) []Placed {
	rows := make([]Placed, len(res.Players))
	for i, p := range res.Players {
		rows[i] = Placed{p, i}
	}
	count := func(p *Placed) int { return *p.Of(by) }
	slices.SortFunc(rows, func(a, b Placed) int { return cmp.Or(count(&b)-count(&a), b.Points-a.Points, a.Place-b.Place) })
	for i := range rows {
		rows[i].Place = i + 1
		if i > 0 && count(&rows[i]) == count(&rows[i-1]) {
			rows[i].Place = rows[i-1].Place
		}
	}
	return rows
}

// RoundsDone counts the rounds in which every table has its winner.
func (s *State) RoundsDone() int {
	if r := s.Current(); r != nil && !r.Done() {
		return len(s.Rounds) - 1
	}
	return len(s.Rounds)
}

// Standings returns the totals of every person who was ever seated, in sign-up order.
func (s *State) Standings() []Standing {
	totals := make([]record.Totals, len(s.Players))
	of := func(id record.ID) *record.Totals { return &totals[s.byID[id].order] }
	for _, r := range s.Rounds {
		for _, t := range r.Tables {
			t.credit(of)
		}
	}
	for key, card := range s.cards {
		if _, setAside := s.Card(key.player, WholeNight); !setAside || key.game == WholeNight {
			of(key.player).Add(card)
		}
	}
	standings := []Standing{}
	for i, p := range s.Players {
		if p.Played && !p.Ghost {
			standings = append(standings, Standing{p.ID, p.Name, totals[i]})
		}
	}
	return standings
}

// credit adds what happened at the table to the cards of those concerned.
func (t *Table) credit(cardOf func(record.ID) *record.Totals) {
	for _, m := range t.Marks {
		switch card := cardOf(m.Player); m.Mark {
		case rules.Bunco:
			card.Buncos++
		case rules.Triple:
			card.Triples++
		default:
			card.Wipeouts++
		}
	}
	if !t.Done() {
		return
	}
	for seat, id := range t.Finishers {
		card, team := cardOf(id), record.TeamOf(seat)
		card.Points += t.Points[team]
		if team == t.Winner {
			card.Wins++
		} else {
			card.Losses++
		}
	}
}

// A CardLine is what one table in one round added to someone's card.
type CardLine struct {
	Round   *Round
	Table   *Table
	Partner record.ID // empty if they had left the table before it was done
	Against int       // the other team's points, once it is done
	record.Totals
}

// Scorecard returns someone's card round by round, the one in play too.
func (s *State) Scorecard(id record.ID) []CardLine {
	return s.scorecards(func(who record.ID) bool { return who == id })[id]
}

// Scorecards is Scorecard for every person.
func (s *State) Scorecards() map[record.ID][]CardLine {
	return s.scorecards(func(who record.ID) bool { return !s.isGhost(who) })
}

func (s *State) scorecards(wanted func(record.ID) bool) map[record.ID][]CardLine {
	cards := map[record.ID][]CardLine{}
	if s.Dice == rules.Cards {
		return cards
	}
	for _, r := range s.Rounds {
		for _, t := range r.Tables {
			for _, id := range t.sat {
				if !wanted(id) {
					continue
				}
				if line := r.cardLine(t, id); line.Partner != "" || line.Totals != (record.Totals{}) {
					cards[id] = append(cards[id], line)
				}
			}
		}
	}
	return cards
}

func (r *Round) cardLine(t *Table, id record.ID) CardLine {
	line, others, seats := CardLine{Round: r, Table: t}, &record.Totals{}, t.Lineup()
	t.credit(func(who record.ID) *record.Totals {
		if who == id {
			return &line.Totals
		}
		return others
	})
	if seat := seats.Of(id); seat >= 0 {
		line.Partner, line.Against = seats.PartnerOf(id), t.Points[record.TeamOf(seat).Other()]
	}
	return line
}
