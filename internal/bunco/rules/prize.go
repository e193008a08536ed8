package rules

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Prizes are settled in the order listed.
type Prizes []Prize

// A Prize is what is paid for one feat, by place.
type Prize struct {
	For     Feat     `json:"for"`
	Amounts []Amount `json:"amounts"`
	Name    string   `json:"name,omitzero"`
	Then    []Feat   `json:"then,omitempty" doc:"Counts that order, highest first, people who are level."`
	Shares  []Amount `json:"shares,omitempty" doc:"Per cents of the pot, by place, each instead of that place's amount. Never in a record."`
}

// Same reports whether two prizes cannot both be in one list.
func (p Prize) Same(other Prize) bool {
	if p.For.Given() {
		return other.For.Given() && p.Name == other.Name
	}
	return p.For == other.For
}

// Uses reports whether the prize looks at a count.
func (p Prize) Uses(count Feat) bool {
	return p.For == count || p.For.Ranked() && slices.Contains(p.Then, count)
}

// MaxPlaces is the most that one prize has.
const MaxPlaces = maxList

// A Feat is what a prize is for.
type Feat string

// The feats.
const (
	MostPoints   Feat = "points"
	MostWins     Feat = "wins"
	MostLosses   Feat = "losses"
	MostBuncos   Feat = "buncos"
	MostTriples  Feat = "triples"
	MostWipeouts Feat = "wipeouts"
	FewestPoints Feat = "fewest-points"
	HoldsBear    Feat = "bear"
	Everyone     Feat = "everyone"
	Named        Feat = "named" // the host says who won
	Draw         Feat = "draw"  // drawn among those who won nothing
)

// Feats lists everything that a prize can be for.
func Feats() []Feat {
	return []Feat{MostPoints, MostWins, MostLosses, MostBuncos, MostTriples, MostWipeouts, FewestPoints, HoldsBear, Everyone, Named, Draw}
}

// Valid reports whether a prize can be for this.
func (f Feat) Valid() bool { return slices.Contains(Feats(), f) }

// Ranked reports whether people are put in order for it.
func (f Feat) Ranked() bool { return f != HoldsBear && f != Everyone && !f.Given() }

// Given reports whether an award entry says who wins, and not the cards.
func (f Feat) Given() bool { return f == Named || f == Draw }

// HasPlaces reports whether a prize for it may have more than one amount.
func (f Feat) HasPlaces() bool { return f.Ranked() || f == Draw }

// Has reports whether there is a prize for the feat.
func (ps Prizes) Has(f Feat) bool {
	return slices.ContainsFunc(ps, func(p Prize) bool { return p.For == f })
}

// Uses reports whether any prize looks at a count, if only to settle a tie.
func (ps Prizes) Uses(count Feat) bool {
	return slices.ContainsFunc(ps, func(p Prize) bool { return p.Uses(count) })
}

// Given returns the named or draw prize of a name.
func (ps Prizes) Given(name string) (Prize, bool) {
	if i := slices.IndexFunc(ps, Prize{For: Named, Name: name}.Same); i >= 0 {
		return ps[i], true
	}
	return Prize{}, false
}

// HasShares reports whether any prize has shares of the pot.
func (ps Prizes) HasShares() bool {
	return slices.ContainsFunc(ps, func(p Prize) bool { return len(p.Shares) > 0 })
}

// WithoutShares returns the prizes as a record holds them.
func (ps Prizes) WithoutShares() Prizes {
	ps = slices.Clone(ps)
	for i := range ps {
		ps[i].Shares = nil
	}
	return ps
}

// An Amount is money, or whatever a club pays in, as a whole number of
// millionths so that sums are exact.
type Amount int64

// One is a whole unit of the currency.
const One Amount = 1_000_000

const maxAmount = 1e12

func amountOf(f float64) (Amount, bool) {
	if !(f >= 0 && f <= maxAmount) { // written this way round to refuse NaN
		return 0, false
	}
	if f == 0 {
		return 0, true
	}
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(f, 'f', -1, 64), ".")
	n, err := strconv.ParseInt(whole+(fraction + "000000")[:6], 10, 64)
	return Amount(n), err == nil
}

func (a Amount) String() string {
	return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%d.%06d", a/One, a%One), "0"), ".")
}

// MarshalJSON writes a plain decimal number.
func (a Amount) MarshalJSON() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalJSON reads what MarshalJSON wrote.
func (a *Amount) UnmarshalJSON(text []byte) error {
	f, err := strconv.ParseFloat(string(text), 64)
	amount, ok := amountOf(f)
	if err != nil || !ok {
		return fmt.Errorf("%s is not an amount", text)
	}
	*a = amount
	return nil
}

// Share is what each of n people gets of the amounts together, rounded down.
func (r *Rules) Share(amounts []Amount, n int) Amount {
	sum := new(big.Int)
	for _, a := range amounts {
		sum.Add(sum, big.NewInt(int64(a)))
	}
	each := Amount(sum.Quo(sum, big.NewInt(int64(n))).Int64())
	return each - each%r.coin()
}

// coin is the smallest amount that can be paid.
func (r *Rules) coin() Amount {
	coin := One
	for range r.Decimals {
		coin /= 10
	}
	return coin
}

// Money writes an amount with the club's currency: "$12.50", "1,500 B".
func (r *Rules) Money(a Amount) string { return r.money(a, false) }

// MoneyAmong is Money for a list, in which all have decimals if any needs them.
func (r *Rules) MoneyAmong(list ...Amount) func(Amount) string {
	decimals := slices.ContainsFunc(list, func(a Amount) bool { return a%One/r.coin() != 0 })
	return func(a Amount) string { return r.money(a, decimals) }
}

func (r *Rules) money(a Amount, decimals bool) string {
	number := strconv.FormatInt(int64(a/One), 10)
	for i := len(number) - 3; i > 0; i -= 3 {
		number = number[:i] + "," + number[i:]
	}
	if cents := a % One / r.coin(); cents != 0 || decimals {
		number += fmt.Sprintf(".%0*d", r.Decimals, cents)
	}
	last, _ := utf8.DecodeLastRuneInString(r.Currency)
	if r.Currency == "" || unicode.Is(unicode.Sc, last) {
		return r.Currency + number
	}
	return number + "\u00a0" + r.Currency
}

// Counts are the numbers on a card, in their usual order.
func Counts() []Feat {
	return []Feat{MostPoints, MostWins, MostLosses, MostBuncos, MostTriples, MostWipeouts}
}

// CardCounts are the counts that the prizes need from a paper card, so that nobody keeps or types any other.
func (r *Rules) CardCounts() []Feat {
	var counts []Feat
	for _, feat := range Counts() {
		ranksFewest := feat == MostPoints || feat == MostWins || feat == MostLosses
		if r.Prizes.Uses(feat) || ranksFewest && r.Prizes.Has(FewestPoints) {
			counts = append(counts, feat)
		}
	}
	if len(counts) == 0 {
		return []Feat{MostPoints}
	}
	return counts
}
