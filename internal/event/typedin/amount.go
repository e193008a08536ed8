package typedin

import (
	"regexp"
	"strings"

	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// maxUnits is the most that a prize in the rules can be.
const maxUnits int64 = 1_000_000_000_000

var (
	// Before the digits, the digits, and after them. "5,-" is how much of Europe writes a round sum.
	amountParts = regexp.MustCompile(`^([^\d.,]*|\pL+\. ?)([.,]?\d(?:[\d.,' ]*\d)?)(?:[.,]-{0,2})?(\D*)$`)
	negative    = regexp.MustCompile(`^\D*-\D*\d|^\(.*\d.*\)$`)
	pointOrMark = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)
	// Thousands, with one kind of mark throughout. India groups by twos above the first thousand.
	grouped = regexp.MustCompile(`^(\d*|[1-9]\d{0,2}((,\d{3})+|(\.\d{3})+|( \d{3})+|('\d{3})+)|[1-9]\d?(,\d\d)+,\d{3})$`)
)

// Amount reads money, with or without its currency: "$5", "5,00", "1,500 B".
func Amount(text string) (rules.Amount, error) {
	const hint = "Write it like 5 or 12.50."
	typed := tidy(text)
	if typed == "" {
		return 0, refusal.Malformed.Say("The amount is missing. %s", hint)
	}
	if negative.MatchString(typed) {
		return 0, refuse(text, "is less than nothing. Write an amount of 0 or more.")
	}
	parts := amountParts.FindStringSubmatch(typed)
	if parts == nil {
		return 0, refuse(text, "is not an amount. %s", hint)
	}
	before, digits, after := strings.TrimSpace(parts[1]), parts[2], parts[3]
	whole, cents, ok := splitNumber(digits)
	switch unit := strings.Trim(after, " ."); {
	case before == "" && isCents(unit) && ok && cents == "":
		padded := "00" + whole
		whole, cents = padded[:len(padded)-2], padded[len(padded)-2:]
	case unit == "c" || unit == "p":
		return 0, refuse(text, "could be small change or a currency of its own. Write it like 0.50 or 50.")
	case !ok || before != "" && !isCurrency(before) || !isLabel(after):
		return 0, refuse(text, "is not an amount. %s", hint)
	}
	if pointOrMark.MatchString(digits) {
		return 0, refuse(text, "could have a decimal point or a mark for thousands. Write %s, or use two decimal places, like %s.",
			strings.ReplaceAll(digits, ".", ""), digits[:len(digits)-1])
	}
	if len(strings.TrimRight(cents, "0")) > 2 {
		return 0, refuse(text, "has more than two decimal places. %s", hint)
	}
	units, hundredths := int64(number(whole)), number((cents + "00")[:2])
	if units > maxUnits || units == maxUnits && hundredths > 0 {
		return 0, refuse(text, "is too much. Write an amount up to a trillion.")
	}
	return rules.Amount(units)*rules.One + rules.Amount(hundredths)*(rules.One/100), nil
}

// splitNumber finds the digits on each side of the decimal mark, if there is one.
func splitNumber(digits string) (whole, fraction string, ok bool) {
	whole = digits
	if !grouped.MatchString(digits) {
		at := strings.LastIndexAny(digits, ".,")
		if at < 0 {
			return "", "", false
		}
		whole, fraction = digits[:at], digits[at+1:]
		if !grouped.MatchString(whole) || strings.ContainsAny(fraction, " '") || strings.Contains(whole, digits[at:at+1]) {
			return "", "", false
		}
		// "1234,500" may as well be a misplaced mark for thousands.
		if len(fraction) == 3 && len(whole) > 3 && !strings.ContainsAny(whole, ".,' ") {
			return "", "", false
		}
	}
	return withoutMarks.Replace(whole), fraction, true
}

var withoutMarks = strings.NewReplacer(",", "", ".", "", " ", "", "'", "")
