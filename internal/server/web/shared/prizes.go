package shared

import (
	"slices"
	"strings"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/ui"
)

// A Prize is one of the rules' prizes, with its winners grouped by place, or in a draw by amount.
type Prize struct {
	rules.Prize
	Places [][]game.Award
}

// Prizes returns the event's prizes in the rules' order.
func Prizes(c *ui.Context) []Prize {
	var prizes []Prize
	for _, prize := range c.Rules.Prizes {
		p := Prize{Prize: prize}
		for _, a := range c.Results().Awards {
			if !a.Of(prize) {
				continue
			}
			if n := len(p.Places); n > 0 && p.Places[n-1][0].Place == a.Place && p.Places[n-1][0].Amount == a.Amount {
				p.Places[n-1] = append(p.Places[n-1], a)
			} else {
				p.Places = append(p.Places, []game.Award{a})
			}
		}
		prizes = append(prizes, p)
	}
	return prizes
}

// HasPlaces reports whether the rules give it a 1st and a 2nd.
func (p Prize) HasPlaces() bool { return p.For.Ranked() && len(p.Amounts) > 1 }

// IconName returns the prize's symbol.
func (p Prize) IconName() string {
	switch p.For {
	case rules.HoldsBear:
		return "bear"
	case rules.Everyone, rules.Draw:
		return "gift"
	default:
		return "cup"
	}
}

// PrizeList shows every prize and who won it, unless that would give a winner away.
func PrizeList(c *ui.Context) templ.Component {
	if !c.IsHost && InSuspense(c) {
		return Withheld(c, "", AllPrizes(c))
	}
	return AllPrizes(c)
}

// AllPrizes shows every prize and who won it.
func AllPrizes(c *ui.Context) templ.Component {
	if c.Results().Rounds == 0 {
		return noPrizes()
	}
	return prizeList(prizeCards(c))
}

type prizeView struct {
	rules.Prize
	icon, name string
	numbered   bool
	places     []placeView
}

type placeView struct {
	place, winners int
	labels         []string
	feat, payout   string
}

func prizeCards(c *ui.Context) templ.Component {
	money := MoneyAmongPrizes(c)
	return templ.Join(ui.Map(Prizes(c), func(p Prize) templ.Component {
		v := &prizeView{Prize: p.Prize, icon: p.IconName(), name: c.Rules.PrizeName(p.Prize), numbered: p.HasPlaces()}
		for _, awards := range p.Places {
			place := placeView{place: awards[0].Place, winners: len(awards), feat: feat(c, p.Prize, awards[0]), payout: eachGets(awards, money)}
			if p.For != rules.Everyone {
				place.labels = ui.Map(awards, func(a game.Award) string { return c.Label(a.Player) })
			}
			v.places = append(v.places, place)
		}
		return v.html()
	})...)
}

// feat says what the winners of a place did for it: "4 wins". It goes on to
// the prize's further counts for as long as they part the winners from someone: "4 wins, 2 Buncos".
func feat(c *ui.Context, prize rules.Prize, a game.Award) string {
	if !prize.For.Ranked() {
		return ""
	}
	nouns := map[rules.Feat]string{
		rules.MostPoints: "point", rules.FewestPoints: "point", rules.MostWins: "win", rules.MostLosses: "loss",
		rules.MostBuncos: c.Rules.Called, rules.MostTriples: "triple", rules.MostWipeouts: "wipe-out",
	}
	counts := append([]rules.Feat{prize.For}, prize.Tiebreaks()...)
	totals, _ := TotalsOf(c, a.Player)
	needed := 1
	for _, other := range c.Results().Players {
		needed = max(needed, 1+slices.IndexFunc(counts, func(count rules.Feat) bool { return *other.Of(count) != *totals.Of(count) }))
	}
	return strings.Join(ui.Map(counts[:needed], func(count rules.Feat) string { return rules.Count(*totals.Of(count), nouns[count]) }), ", ")
}

// eachGets is what each who shares a place gets, if it is money.
func eachGets(place []game.Award, money func(rules.Amount) string) string {
	switch {
	case place[0].Amount == 0:
		return ""
	case len(place) > 1:
		return money(place[0].Amount) + " each"
	}
	return money(place[0].Amount)
}

// MoneyAmongPrizes writes amounts with as many decimals as any prize, or any of the others, needs.
func MoneyAmongPrizes(c *ui.Context, others ...rules.Amount) func(rules.Amount) string {
	amounts := slices.Clone(others)
	for _, a := range c.Results().Awards {
		amounts = append(amounts, a.Amount)
	}
	return c.Rules.MoneyAmong(amounts...)
}
