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
