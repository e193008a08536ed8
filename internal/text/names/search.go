package names

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// Matches reports whether a name holds every word of a search, in any order.
func Matches(name, search string) bool {
	key := Key(name)
	for word := range strings.FieldsSeq(Key(search)) {
		if !strings.Contains(key, word) {
			return false
		}
	}
	return true
}

// Sort puts items in the alphabetical order of their names, and "Ann 9" before "Ann 10".
func Sort[T any](items []T, name func(T) string) {
	type keyed struct {
		key  []byte
		item T
	}
	order, buffer := collate.New(language.Und, collate.Numeric), new(collate.Buffer)
	all := make([]keyed, len(items))
	for i, item := range items {
		all[i] = keyed{order.KeyFromString(buffer, name(item)), item}
	}
	slices.SortStableFunc(all, func(a, b keyed) int { return bytes.Compare(a.key, b.key) })
	for i := range all {
		items[i] = all[i].item
	}
}
