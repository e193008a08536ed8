package people

import (
	_ "embed"
	"strings"
	"sync"
)

// Each line is an English first name, and then its other forms.
//
//go:embed nicknames.txt
var nicknamesFile string

var nicknames = sync.OnceValue(func() map[string][]string {
	full := map[string][]string{}
	for line := range strings.Lines(nicknamesFile) {
		forms := strings.Fields(line)
		for _, form := range forms {
			full[form] = append(full[form], forms[0])
		}
	}
	return full
})

// fullNames returns what a first name may be short for, or else itself.
func fullNames(first string) []string {
	if full := nicknames()[first]; full != nil {
		return full
	}
	return []string{first}
}
