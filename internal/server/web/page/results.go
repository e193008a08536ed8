package page

import (
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
)

// Results is who won what.
func Results(s Scene) (Page, error) {
	return Page{Title: "Results", Tab: scoresTab, Body: s.results(), Changed: s.RoomChanged()}, nil
}

// underWraps reports whether this is a hall whose host has not given out the prizes yet.
func (s Scene) underWraps() bool { return !s.Game.Dice.ByRoll() && !s.ceremony().prizesGiven() }

// A prizeView is one prize, with its winners grouped by place.
type prizeView struct {
	rules.Prize
	places [][]game.Award
	most   int // names to list for one place, or 0 for all
}

// naming shortens a wide tie, for where there is no scrolling.
func (p prizeView) naming(most int) prizeView {
	p.most = most
	return p
}

// named parts a place's winners into those to list and a count of the rest, which is never 1.
func (p prizeView) named(place []game.Award) (listed []game.Award, others int) {
	if p.most == 0 || len(place) <= p.most {
		return place, 0
	}
	return place[:p.most-1], len(place) - p.most + 1
}

func (s Scene) prizeViews() []prizeView {
	var views []prizeView
	for _, prize := range s.rules().Prizes {
		view := prizeView{Prize: prize}
		for _, a := range s.Results().Awards {
			if a.For != prize.For {
				continue
			}
			if n := len(view.places); n > 0 && view.places[n-1][0].Place == a.Place {
				view.places[n-1] = append(view.places[n-1], a)
			} else {
				view.places = append(view.places, []game.Award{a})
			}
		}
		views = append(views, view)
	}
	return views
}

func (p prizeView) icon() string {
	switch p.For {
	case rules.HoldsBear:
		return "bear"
	case rules.Everyone:
		return "gift"
	default:
		return "cup"
	}
}

// feat says what the winners of a place did for it: "4 wins".
func (s Scene) feat(a game.Award) string {
	totals, _ := s.totalsOf(a.Player)
	noun := map[rules.Feat]string{
		rules.MostPoints: "point", rules.FewestPoints: "point", rules.MostWins: "win", rules.MostLosses: "loss",
		rules.MostBuncos: s.rules().Called, rules.MostTriples: "triple", rules.MostWipeouts: "wipe-out",
	}[a.For]
	if noun == "" {
		return ""
	}
	return rules.Count(*totals.Of(a.For), noun)
}

// prizeMoney writes the amount of one of the prizes, like all the rest.
func (s Scene) prizeMoney(a rules.Amount) string {
	if s.likePrizes == nil { // a page may list thousands
		s.likePrizes = s.moneyAmongPrizes()
	}
	return s.likePrizes(a)
}

func (s Scene) moneyAmongPrizes(others ...rules.Amount) func(rules.Amount) string {
	amounts := append([]rules.Amount{s.doorWon().Amount}, others...)
	for _, a := range s.Results().Awards {
		amounts = append(amounts, a.Amount)
	}
	return s.rules().MoneyAmong(amounts...)
}

// eachGets is what each who shares a place gets, if it is money.
func (s Scene) eachGets(place []game.Award) string {
	switch {
	case place[0].Amount == 0:
		return ""
	case len(place) > 1:
		return s.prizeMoney(place[0].Amount) + " each"
	}
	return s.prizeMoney(place[0].Amount)
}

func (s Scene) awardInWords(a game.Award) string {
	words := s.Game.AwardName(a)
	if len(a.Tied) > 1 {
		words += " (tied)"
	}
	return game.Won{Name: words, Amount: a.Amount}.Words(s.prizeMoney)
}
