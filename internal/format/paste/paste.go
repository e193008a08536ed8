// Package paste reads rolls that a host has copied from a forum: a "name: dice"
// on each line, from any of the tables.
package paste

import (
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// MaxRolls is the most in one paste.
const MaxRolls = 2000

// maxText leaves room for that many lines with the longest names.
const maxText = 1 << 20

// maxProxyName bounds "Bea for Ann", in bytes, since each "for" in it costs another search.
const maxProxyName = 10 * names.MaxName

// maxErrors is how many unreadable lines are named at once.
const maxErrors = 5

// A Paste is some rolls, all of which are legal.
type Paste struct {
	Rolls []game.NamedRoll // as written
	Tried []game.Tried     // in the order that they will be saved
	Lines []int            // the line that each of Rolls came from
}

// Read works out what a text's rolls come to, and changes nothing. If one cannot
// be read or is out of turn, the refusal names its line.
func Read(g *game.State, text string) (Paste, error) {
	if len(text) > maxText {
		return Paste{}, refusal.TooLarge.Say("Please paste at most %d MB at a time.", maxText>>20)
	}
	var p Paste
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(text)
	lines, seated := strings.Split(text, "\n"), seatedByName(g)
	lineError := func(n int, err error) error {
		return refusal.From(err).Say("Line %d, “%.60s”: %v", n, names.OneLine(lines[n-1]), err)
	}
	var unreadable []error
	for i, line := range lines {
		if strings.TrimSpace(line) == "" || len(unreadable) == maxErrors {
			continue
		}
		rolls, err := seated.readLine(line)
		if err != nil {
			unreadable = append(unreadable, lineError(i+1, err))
		}
		if len(p.Rolls)+len(rolls) > MaxRolls {
			return Paste{}, refusal.TooLarge.Say("Please paste at most %d rolls at a time.", MaxRolls)
		}
		p.Rolls, p.Lines = append(p.Rolls, rolls...), append(p.Lines, slices.Repeat([]int{i + 1}, len(rolls))...)
	}
	if len(unreadable) > 0 {
		return Paste{}, refusal.From(unreadable[0]).Say("%v", errors.Join(unreadable...))
	}
	if len(p.Rolls) == 0 {
		return Paste{}, refusal.Malformed.Say("Paste some rolls first, one to a line, such as “Ann: 4 4 2”.")
	}
	var err error
	p.Tried, err = g.TryRolls(p.Rolls)
	if bad, ok := errors.AsType[*game.RollError](err); ok {
		return Paste{}, lineError(p.Lines[bad.Index], bad.Err)
	}
	return p, err
}

// Rings reports whether the paste rings the bell while other tables are playing.
func (p Paste) Rings() bool {
	return slices.ContainsFunc(p.Tried, func(t game.Tried) bool { return t.Rings })
}

// A directory finds seated players by their label: as it is, or else without a
// forum's markup, or else by its first word.
type directory struct {
	game               *game.State
	exact, bare, first map[string][]record.ID
}

func exact(name string) string { return names.Key(names.OneLine(name)) }

// bare also undoes the curling of an apostrophe by a phone or a forum.
func bare(name string) string {
	return strings.Trim(strings.ReplaceAll(exact(name), "’", "'"), `@*_:"“” `)
}

func seatedByName(g *game.State) directory {
	d := directory{g, map[string][]record.ID{}, map[string][]record.ID{}, map[string][]record.ID{}}
	for _, seats := range g.Tables() {
		for _, id := range seats {
			whole, plain := exact(g.Names(id)), bare(g.Names(id))
			first, _, _ := strings.Cut(plain, " ")
			d.exact[whole], d.bare[plain], d.first[first] = append(d.exact[whole], id), append(d.bare[plain], id), append(d.first[first], id)
		}
	}
	return d
}

func (d directory) find(name string) (record.ID, error) {
	found := d.exact[exact(name)]
	if found == nil {
		found = d.bare[bare(name)]
	}
	if _, whom, proxy := strings.Cut(name, " for "); found == nil && proxy && len(name) <= maxProxyName {
		return d.find(whom) // "Bea for Ann" is Ann's roll
	}
	if found == nil {
		found = d.first[bare(name)]
	}
	switch len(found) {
	case 0:
		return "", refusal.NoSuchPlayer.Say("Nobody at the tables is called %.40s.", names.OneLine(name))
	case 1:
		return found[0], nil
	}
	return "", refusal.Malformed.Say("That could be any of %s. Please write the whole name.", d.game.Names(found[:min(len(found), 4)]...))
}

// readLine takes one name with one roll or several.
func (d directory) readLine(line string) ([]game.NamedRoll, error) {
	line = strings.TrimSpace(width.Fold.String(line))
	colon := strings.LastIndexByte(line, ':')
	if colon < 0 {
		colon = strings.IndexByte(line, '\t') // a row of a spreadsheet
	}
	if colon < 0 {
		return nil, refusal.Malformed.Say("It needs a name, a colon and the dice, such as “Ann: 4 4 2”.")
	}
	id, err := d.find(line[:colon])
	if err != nil {
		return nil, err
	}
	faces, err := dice.ReadFaces(line[colon+1:])
	if err != nil {
		return nil, err
	}
	if len(faces) == 0 || len(faces)%3 != 0 {
		return nil, refusal.Malformed.Say("A roll is three dice, and this has %d.", len(faces))
	}
	var rolls []game.NamedRoll
	for roll := range slices.Chunk(faces, 3) {
		rolls = append(rolls, game.NamedRoll{Player: id, Dice: [3]dice.Face(roll)})
	}
	return rolls, nil
}
