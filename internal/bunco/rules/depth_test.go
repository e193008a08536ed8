package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"bunco/internal/bunco/rules"
	"bunco/test/testmemory"
)

func TestNoRulesFileTakesMuchMemory(t *testing.T) {
	const room = rules.MaxFile - 100
	fill := func(part string, size int) string { return strings.Repeat(part, size/len(part)) }
	var keys strings.Builder
	for i := 0; keys.Len() < room/2; i++ {
		fmt.Fprintf(&keys, "k%x=1\n", i)
	}
	for name, c := range map[string]struct{ file, want string }{
		"a dotted key":            {"goal = 5\n" + fill("a.", room) + "a=1", "line 2: this goes too deep"},
		"a key of quoted parts":   {fill(`"a" . `, room) + "a=1", "too deep"},
		"a dotted table":          {"[" + fill("a.", room) + "a]", "too deep"},
		"lists in lists":          {"prizes=" + fill("[", room), "too deep"},
		"tables in tables":        {"prizes=" + fill("{a=", room), "too deep"},
		"after a string":          {"x = {y = '''it's'''', z = \"\\\"\", " + fill("a.", room) + "a=1}", "too deep"},
		"keys under a long name":  {"[" + fill("a", room/2) + "]\n" + keys.String(), "not a known key"},
		"a list with a long name": {fill("a", room/2) + "=[" + fill("{},", room/2) + "]", "not a known key"},
		"JSON lists in lists":     {`{"prizes":` + fill("[", room/2) + fill("]", room/2) + "}", "JSON object"},
	} {
		t.Run(name, func(t *testing.T) {
			testmemory.Within(t, 20<<20, func() {
				_, err := rules.ReadFile([]byte(c.file))
				wantRefusal(t, err, c.want)
			})
		})
	}
}

func TestDotsAndBracketsInWordsAreNotDepth(t *testing.T) {
	const words = "[[[[[[[[[.........{"
	file := "# " + words + "\nprizes = [{for = 'wins', name = '" + words + "', amounts = [" + strings.Repeat("1.5, ", 20) + "]},\n" +
		`{for = "points", name = "\"` + words + `", amounts = [1]}, {for = "buncos", name = """"` + words + `""", amounts = [1]}]`
	if r, err := rules.ReadFile([]byte(file)); err != nil || len(r.Prizes) != 3 {
		t.Errorf("got %v, %v", r.Prizes, err)
	}
}

func TestARecordsPrizesCannotHaveMillionsOfParts(t *testing.T) {
	text := []byte("[" + strings.Repeat(`{"":0},`, 500_000) + "0]")
	testmemory.Within(t, 20<<20, func() {
		if err := new(rules.Prizes).UnmarshalJSON(text); err == nil || !strings.Contains(err.Error(), "too many parts") {
			t.Errorf("got %v", err)
		}
	})
}
