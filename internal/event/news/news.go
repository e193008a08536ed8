package news

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

const (
	// maxMoments is how many lines about rounds, Buncos and bells can wait. Older ones are dropped.
	maxMoments = 200
	// maxListed is the most tables whose teams are listed at a round's start.
	maxListed = 25
)

// A Line is one piece of news, as plain text. None starts with anything that a person typed.
type Line struct {
	Text     string
	Heading  bool
	Deadline time.Time // zero if it has none

	note func(*Told)
}

// Told is how far a channel has got. Its size is bounded by the number of tables.
type Told struct {
	Tests int `json:"tests,omitzero"`

	Seq   int `json:"seq,omitzero"`   // the place in the record of the latest moment
	Lines int `json:"lines,omitzero"` // how many lines of that place

	Turns map[int]digest `json:"turns,omitempty"` // the latest for each table

	Results     digest `json:"results,omitzero"`
	ResultLines int    `json:"result_lines,omitzero"`
	Corrected   bool   `json:"corrected,omitzero"` // those results replace earlier ones
}

// A digest tells whether some text has changed, without keeping it.
type digest uint32

func digestOf(text string) digest { return digest(crc32.ChecksumIEEE([]byte(text))) }

// After returns how far the channel has got once it has been told the first few of [Untold]'s lines.
func (t Told) After(lines []Line) Told {
	turns := map[int]digest{}
	maps.Copy(turns, t.Turns)
	t.Turns = turns
	for _, l := range lines {
		l.note(&t)
	}
	return t
}

// Untold returns what a channel has still to be told, in order.
func Untold(g *game.State, results func() game.Results, c Channel, told Told) (lines []Line) {
	if c.Tests > told.Tests {
		lines = append(lines, Line{
			Text: fmt.Sprintf("👋 This is a test. News of “%s” will be posted here.", g.Title),
			note: func(t *Told) { t.Tests = c.Tests },
		})
	}
	lines = append(lines, moments(g, c.Since, told)...)
	switch {
	case g.Finished():
		return append(lines, untoldResults(g, results(), told)...)
	case g.ByPost() && !g.Paused():
		return append(lines, turns(g, told)...)
	}
	return lines
}

// A moment is a line about something that happened at one place in the record.
type moment struct {
	seq int
	Line
}

// moments returns the rounds' starts, Buncos and bells that still stand, after a version of the game.
func moments(g *game.State, since int, told Told) (lines []Line) {
	var all []moment
	add := func(seq int, heading bool, format string, args ...any) {
		if seq > since && seq >= told.Seq {
			all = append(all, moment{seq, Line{Text: fmt.Sprintf(format, args...), Heading: heading}})
		}
	}
	for _, r := range g.Rounds {
		add(r.Opened(), true, "🎲 Round %d of “%s” begins: roll for %ds.", r.Number, g.Title, r.Target)
		for _, t := range r.Tables {
			if r == g.Current() && len(r.Tables) <= maxListed {
				add(r.Opened(), false, "• %s: %s play %s.", g.TableName(t.Number), g.TeamName(t.Seats, 0), g.TeamName(t.Seats, 1))
			}
			for _, b := range buncos(t) {
				add(b.Seq, false, "🎉 %s for %s, at %s in round %d!", g.Rules.Called, g.Names(b.Player), g.AtTable(t.Number), r.Number)
			}
		}
		if t := g.RungByBunco(r); t != nil {
			add(r.Bell, false, "🔔 The %s at %s has rung the bell in round %d.", g.Rules.Called, g.AtTable(t.Number), r.Number)
		} else {
			add(r.Bell, false, "🔔 The bell has rung in round %d.", r.Number)
		}
	}
	slices.SortStableFunc(all, func(a, b moment) int { return cmp.Compare(a.seq, b.seq) })

	var at Told
	for _, m := range all {
		if m.seq != at.Seq {
			at = Told{Seq: m.seq}
		}
		at.Lines++
		if nth := at.Lines; m.seq > told.Seq || nth > told.Lines {
			m.note = func(t *Told) { t.Seq, t.Lines = m.seq, nth }
			lines = append(lines, m.Line)
		}
	}
	return lines[max(len(lines)-maxMoments, 0):]
}

// buncos returns those on people's cards, and a ghost's recent ones that are on nobody's.
func buncos(t *game.Table) (found []game.Marked) {
	for _, m := range t.Marks {
		if m.Mark == rules.Bunco {
			found = append(found, m)
		}
	}
	for _, throw := range t.Recent {
		if throw.Mark == rules.Bunco && !slices.ContainsFunc(found, func(m game.Marked) bool { return m.Seq == throw.Seq }) {
			found = append(found, game.Marked{Mark: rules.Bunco, Player: throw.Player, Seq: throw.Seq})
		}
	}
	return found
}

// turns says whom each table is waiting for, once for each turn. One that has been played already is never told.
func turns(g *game.State, told Told) (lines []Line) {
	add := func(table int, about string, deadline time.Time, text string) {
		if turn := digestOf(about); told.Turns[table] != turn {
			lines = append(lines, Line{Text: "👉 " + g.TableName(table) + ": " + text, Deadline: deadline, note: func(t *Told) { t.Turns[table] = turn }})
		}
	}
	if p := g.Picking; p != nil {
		deadline, _ := g.PickBy()
		for _, t := range p.Tables {
			if !t.Settled {
				add(t.Number, fmt.Sprint("pick ", p.Round, g.Dropped), deadline, fmt.Sprintf("%s, pick your partners for round %d.", g.Names(t.Seats[:]...), p.Round))
			}
		}
	} else if g.Phase() == game.Playing {
		r := g.Current()
		for _, t := range r.Tables {
			if t.Done() || !waitsForAPerson(g, t) {
				continue
			}
			clock, waiting := g.TurnClock(t), g.WaitingFor(t)
			if clock.Deputy != "" && !g.Player(t.Holder()).Ghost {
				waiting += ", or " + g.Names(clock.Deputy) + " may roll instead"
			}
			text := fmt.Sprintf("%s. Rolling for %ds, and the score is %d to %d.%s", waiting, r.Target, t.Points[0], t.Points[1], t.OwedTurnNote())
			add(t.Number, fmt.Sprint(r.Opened(), t.Turns, waiting), clock.Deadline, text)
		}
	}
	return lines
}

// waitsForAPerson is false while the server is about to roll. Typed dice are always a person's to throw.
func waitsForAPerson(g *game.State, t *game.Table) bool {
	ghost := func(id record.ID) bool { return g.Player(id).Ghost }
	byServer := g.TurnClock(t).Next == game.ComputerRolls || ghost(t.Holder()) && ghost(t.Seats.PartnerOf(t.Holder()))
	return g.Dice != rules.Rolled || !byServer
}
