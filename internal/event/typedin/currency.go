package typedin

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/currency"
)

var (
	sign = regexp.MustCompile(`^(\p{Sc}|(a|au|c|ca|hk|mx|nt|nz|r|s|us)\$)$`)
	word = regexp.MustCompile(`^ \pL[\pL\pM]*\.?$|^ ?\p{So}\x{FE0F}?$`)

	shortNames = strings.Fields("b r kr fr rs rp rm zł kč ft lei 円 元 원")
	// These would make the number mean something else, so they cannot be passed over as a currency.
	scales = strings.Fields(`k m mm mn mil mio bn g e x o oo l hundred thousand grand million billion trillion
		lakh crore dozen half halves third quarter dime nickel cent pence penny pennie ct c p percent pc pct 万 千`)
)

func isCents(unit string) bool {
	return slices.Contains([]string{"¢", "cent", "cents", "pence"}, unit)
}

// isCurrency knows signs such as "US$", codes such as "EUR", and short names such as "kr".
func isCurrency(name string) bool {
	name = strings.TrimSuffix(name, ".")
	if _, err := currency.ParseISO(name); err == nil {
		return true
	}
	return sign.MatchString(name) && name != "¢" || slices.Contains(shortNames, name)
}

// isLabel reports whether what follows a number only names a currency. A club
// may pay in "beans", but letters that touch the digits are more likely a slip: "5O".
func isLabel(after string) bool {
	name := strings.Trim(after, " .")
	if name == "" || isCurrency(name) {
		return true
	}
	return word.MatchString(after) && !slices.Contains(scales, name) && !slices.Contains(scales, strings.TrimSuffix(name, "s"))
}
