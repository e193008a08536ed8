package ledger

import (
	"bytes"
	"slices"

	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// A Balance is an amount that may be below zero.
type Balance int64

// Size is the balance without its sign.
func (b Balance) Size() rules.Amount { return rules.Amount(max(b, -b)) }

// In writes the balance with a way of writing amounts.
func (b Balance) In(money func(rules.Amount) string) string {
	if b < 0 {
		return "−" + money(b.Size())
	}
	return money(b.Size())
}

// MarshalJSON writes a plain decimal number.
func (b Balance) MarshalJSON() ([]byte, error) {
	if b < 0 {
		return []byte("-" + b.Size().String()), nil
	}
	return b.Size().MarshalJSON()
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (b *Balance) UnmarshalJSON(text []byte) error {
	digits, negative := bytes.CutPrefix(text, []byte("-"))
	var size rules.Amount
	err := size.UnmarshalJSON(digits)
	if *b = Balance(size); negative {
		*b = -*b
	}
	return err
}

// CheckPayable refuses an amount with more decimal places than the money has.
func CheckPayable(r *rules.Rules, a rules.Amount) error {
	if r.Share([]rules.Amount{a}, 1) != a {
		return refusal.Malformed.Say("%s has more decimal places than this event’s money, which has %d.", a, r.Decimals)
	}
	return nil
}

// Split parts an amount into n that can be paid, and that add up to it. The last takes what is over.
func Split(r *rules.Rules, a rules.Amount, n int) []rules.Amount {
	each := r.Share([]rules.Amount{a}, n)
	parts := slices.Repeat([]rules.Amount{each}, n)
	parts[n-1] += a - each*rules.Amount(n)
	return parts
}
