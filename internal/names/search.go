package names

import "strings"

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
