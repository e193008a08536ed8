package roster

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/ledger"
	"bunco/internal/text/lazy"
)

var (
	count    = lazy.Compile(`^(\d{1,4})(?:[.,]0+)?$`)
	currency = lazy.Compile(`^(?:[A-Z]{1,3} ?)?\p{Sc} ?|^[A-Z]{3} | ?\p{Sc}(?: ?[A-Z]{2,3})?$| [A-Z]{3}$`)
	// Three digits after a lone point could be thousands or thousandths, so neither of these takes them.
	withPoint = lazy.Compile(`^(\d{1,9}|[1-9]\d{0,2}(?:[, '’]\d{3}){1,2})(?:\.(\d\d?))?$`)
	withComma = lazy.Compile(`^(\d{1,9}|[1-9]\d{0,2}(?:[. ]\d{3}){1,2}),(\d\d?)$`)
)

func readCount(cell string) (int, bool) {
	found := count.FindStringSubmatch(width.Fold.String(clip(cell)))
	if found == nil {
		return 0, false
	}
	n, err := strconv.Atoi(found[1])
	return n, err == nil
}

// readMoney reads an amount as a shop or a spreadsheet writes it, such as $1,250.50 or 12,50 €.
func readMoney(cell string) (amount rules.Amount, ok bool) {
	if strings.EqualFold(cell, "free") {
		return 0, true
	}
	cell = currency.ReplaceAllString(width.Fold.String(clip(cell)), "")
	found := withPoint.FindStringSubmatch(cell)
	if found == nil {
		found = withComma.FindStringSubmatch(cell)
	}
	if found == nil {
		return 0, false
	}
	whole := strings.Join(strings.FieldsFunc(found[1], func(r rune) bool { return !unicode.IsDigit(r) }), "")
	if amount.UnmarshalJSON([]byte(whole+"."+found[2]+"0")) != nil || amount > ledger.MaxAmount {
		return 0, false
	}
	return amount, true
}
