package rules

import (
	"fmt"
	"strconv"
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

func (ps *Prizes) set(v value) *fault {
	items, ok := v.([]value)
	if !ok {
		return mustBe(v, `a list of prizes, such as [{for = "wins", amounts = [20, 10]}]`)
	}
	prizes := Prizes{}
	for i, item := range items {
		var p Prize
		f := p.set(item)
		if f == nil && prizes.Has(p.For) {
			f = &fault{[]string{"for"}, fmt.Sprintf("is %q again, but each may be used only once", p.For)}
		}
		if f != nil {
			return f.under(strconv.Itoa(i + 1))
		}
		prizes = append(prizes, p)
	}
	*ps = prizes
	return nil
}

func (p *Prize) set(v value) *fault {
	values, ok := v.(map[string]value)
	if !ok {
		return mustBe(v, `a prize, such as {for = "wins", amounts = [20, 10]}`)
	}
	required := []setting{{"for", oneOf(&p.For, Feats()...)}, {"amounts", amounts(&p.Amounts)}}
	if f := setAll(append(required, setting{"name", label(&p.Name, 0, 200)}), values); f != nil {
		return f
	}
	if f := requireAll(required, values); f != nil {
		return f
	}
	if !p.For.Ranked() && len(p.Amounts) != 1 {
		return mustBe(values["amounts"], fmt.Sprintf("one amount in a prize for %q", p.For)).under("amounts")
	}
	return nil
}
