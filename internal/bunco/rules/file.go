package rules

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"bunco/internal/refusal"
	"bunco/internal/text/textfile"
)

// MaxFile is the largest rules file, in bytes.
const MaxFile = 64 << 10

// ReadFile reads a rules file: TOML that names a preset and gives what differs.
// The JSON that "bunco rules --json" prints is read too.
func ReadFile(file []byte) (Rules, error) { return ReadFileAt(file, nil) }

// ReadFileAt is ReadFile with a pace, if not nil, in place of the preset's.
func ReadFileAt(file []byte, pace *Pace) (Rules, error) {
	if len(file) > MaxFile {
		return Rules{}, refusal.TooLarge.Say("A rules file can have at most %d KB.", MaxFile>>10)
	}
	text, err := textfile.Decode(file)
	if err != nil {
		return Rules{}, err
	}
	var values map[string]value
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		if values, err = jsonObject(text); err != nil {
			return Rules{}, err
		}
		r, f := fromPreset(values, pace)
		return r, f.refusal()
	}
	if err := checkDepth(text); err != nil {
		return Rules{}, err
	}
	if err := toml.Unmarshal(text, &values); err != nil {
		return Rules{}, notTOML(text, err)
	}
	r, f := fromPreset(values, pace)
	if f != nil {
		return Rules{}, refusal.BadRules.Say("line %d: %s", lineOf(text, f.path), f)
	}
	return r, nil
}

func fromPreset(values map[string]value, pace *Pace) (Rules, *fault) {
	preset := ClassicPreset
	if v, given := values["preset"]; given {
		if f := oneOf(&preset, HallPreset, ForumPreset, ClassicPreset)(v); f != nil {
			return Rules{}, f.under("preset")
		}
		delete(values, "preset")
	}
	r, _ := preset.Rules()
	if pace != nil {
		r.Pace = *pace
	}
	f := r.change(values)
	return r, f
}

var keyAndValue = regexp.MustCompile(`^\s*(\w+)\s*=\s*(.*?)\s*$`)

// notTOML explains a line that cannot be parsed. The usual cause is a word
// without its quotes, so it says what the line's key would take.
func notTOML(text []byte, err error) error {
	decodeErr, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return refusal.BadRules.Say("This is not a TOML file: %v.", err)
	}
	row, _ := decodeErr.Position()
	lines := strings.Split(string(text), "\n")
	line := lines[min(max(row, 1), len(lines))-1]
	detail := fmt.Sprintf("cannot read %s: %s.", show(strings.TrimSpace(line)), strings.TrimPrefix(err.Error(), "toml: "))
	if strings.ContainsAny(line, "“”‘’") {
		detail += ` Use straight quotes ("), not curly ones.`
	}
	if strings.Contains(line, "\u00a0") {
		detail += " It has a no-break space, as text copied from a web page may. Type a plain space there."
	}
	if m := keyAndValue.FindStringSubmatch(line); m != nil {
		if _, f := fromPreset(map[string]value{m[1]: nil}, nil); f != nil {
			if _, allowed, found := strings.Cut(f.problem, "must be "); found {
				detail += fmt.Sprintf(" %s is given once, as %s.", m[1], allowed)
			}
		}
	}
	return refusal.BadRules.Say("line %d: %s", row, detail)
}

// lineOf finds the line of a key in valid TOML, or of the nearest key above it.
func lineOf(text []byte, path []string) int {
	var p unstable.Parser
	p.Reset(text)
	lines := map[string]int{}
	note := func(at string, n *unstable.Node) {
		if lines[at] == 0 {
			lines[at] = p.Shape(n.Raw).Start.Line
		}
	}
	keyed := func(at string, n *unstable.Node) string {
		for key := n.Key(); key.Next() && strings.Count(at, "/") < len(path); {
			at += step(string(key.Node().Data))
			note(at, key.Node())
		}
		return at
	}
	var walk func(at string, n *unstable.Node)
	walk = func(at string, n *unstable.Node) {
		if n.Kind == unstable.KeyValue {
			walk(keyed(at, n), n.Value())
			return
		}
		for i, child := 1, n.Children(); child.Next(); i++ {
			if n.Kind == unstable.InlineTable {
				walk(at, child.Node())
			} else if item := at + "/" + strconv.Itoa(i); child.Node().Kind == unstable.InlineTable {
				note(item, child.Node())
				walk(item, child.Node())
			}
		}
	}
	table, seen := "", map[string]int{}
	for p.NextExpression() {
		n := p.Expression()
		if n.Kind == unstable.KeyValue {
			walk(table, n)
			continue
		}
		table = keyed("", n)
		if n.Kind == unstable.ArrayTable {
			seen[table]++
			table += "/" + strconv.Itoa(seen[table])
			key := n.Key()
			key.Next()
			note(table, key.Node())
		}
	}
	for ; len(path) > 0; path = path[:len(path)-1] {
		var at strings.Builder
		for _, key := range path {
			at.WriteString(step(key))
		}
		if line := lines[at.String()]; line != 0 {
			return line
		}
	}
	return 1
}

// step is one key of a path. It is cut short, since every key below repeats it.
func step(key string) string { return fmt.Sprintf("/%.50s", strings.ReplaceAll(key, "/", " ")) }
