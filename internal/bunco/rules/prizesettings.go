package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func amounts(to *[]Amount) func(value) *fault {
	return listOf(to, "a list of one or more amounts from 0 to a trillion, by place, such as [20, 10]",
		func(amount *Amount) func(value) *fault {
			return func(v value) *fault {
				n, isNumber := asNumber(v)
				a, inRange := amountOf(n)
				if !isNumber || !inRange {
					return mustBe(v, "an amount")
				}
				*amount = a
				return nil
			}
		})
}

// WholePot is a share of a hundred per cent.
const WholePot = 100 * One

// MaxPrizes is the most that one list has.
const MaxPrizes = maxList

// MaxPrizeName is the most characters that a prize's name has.
const MaxPrizeName = 200

func shares(to *[]Amount) func(value) *fault {
	return func(v value) *fault {
		if amounts(to)(v) != nil || slices.Max(*to) > WholePot {
			return mustBe(v, "a list of one or more per cents of the pot from 0 to 100, by place, such as [50, 25]")
		}
		return nil
	}
}

func counts(to *[]Feat) func(value) *fault {
	return func(v value) *fault {
		items, isList := v.([]value)
		if !isList || len(items) > maxList {
			return mustBe(v, `a list of counts, such as ["buncos", "points"]`)
		}
		for _, item := range items {
			var count Feat
			if f := oneOf(&count, Counts()...)(item); f != nil {
				return f
			}
			*to = append(*to, count)
		}
		return nil
	}
}

func (ps *Prizes) set(v value) *fault {
	items, ok := v.([]value)
	if !ok || len(items) > MaxPrizes {
		return mustBe(v, fmt.Sprintf(`a list of up to %d prizes, such as [{for = "wins", amounts = [20, 10]}]`, MaxPrizes))
	}
	prizes := Prizes{}
	for i, item := range items {
		var p Prize
		f := p.set(item)
		if f == nil {
			f = prizes.roomFor(p)
		}
		if f != nil {
			return f.under(strconv.Itoa(i + 1))
		}
		prizes = append(prizes, p)
	}
	*ps = prizes
	return nil
}

// roomFor refuses a prize that cannot follow these.
func (ps Prizes) roomFor(p Prize) *fault {
	var shared Amount
	for _, prize := range append(slices.Clip(ps), p) {
		for _, share := range prize.Shares {
			shared += share
		}
	}
	switch again := slices.ContainsFunc(ps, p.Same); {
	case again && p.For.Given():
		return &fault{[]string{"name"}, fmt.Sprintf("is %s again, but each named or draw prize needs a name of its own", show(p.Name))}
	case again:
		return &fault{[]string{"for"}, fmt.Sprintf("is %q again, but each may be used only once", p.For)}
	case shared > WholePot:
		return &fault{[]string{"shares"}, fmt.Sprintf("bring the shares to %s%%, which is more than the whole pot", shared)}
	}
	return nil
}

func (p *Prize) set(v value) *fault {
	values, ok := v.(map[string]value)
	if !ok {
		return mustBe(v, `a prize, such as {for = "wins", amounts = [20, 10]}`)
	}
	settings := []setting{
		{"for", oneOf(&p.For, Feats()...)},
		{"amounts", amounts(&p.Amounts)},
		{"name", label(&p.Name, 0, MaxPrizeName)},
		{"then", counts(&p.Then)},
		{"shares", shares(&p.Shares)},
	}
	if f := setAll(settings, values); f != nil {
		return f
	}
	required := settings[:2]
	if p.Shares != nil {
		required = settings[:1]
	}
	if f := requireAll(required, values); f != nil {
		return f
	}
	switch {
	case p.For.Given() && strings.TrimSpace(p.Name) == "":
		return &fault{[]string{"name"}, fmt.Sprintf(`is missing. A %s prize needs one, such as "Best costume"`, p.For)}
	case !p.For.HasPlaces() && len(p.Amounts) > 1:
		return mustBe(values["amounts"], fmt.Sprintf("one amount in a prize for %q", p.For)).under("amounts")
	case !p.For.HasPlaces() && len(p.Shares) > 1:
		return mustBe(values["shares"], fmt.Sprintf("one share in a prize for %q", p.For)).under("shares")
	case p.For == Everyone && p.Shares != nil && p.Shares[0] > 0:
		return &fault{[]string{"shares"}, "cannot be given. What everyone gets is a fixed amount"}
	}
	// Until there is a pot, a share comes to nothing.
	p.Amounts = append(p.Amounts, make([]Amount, max(len(p.Shares)-len(p.Amounts), 0))...)
	return nil
}
