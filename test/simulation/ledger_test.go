package simulation

import (
	"bytes"
	"cmp"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event"
)

// told is all that the server has acknowledged, and so all that it may hold.
type told struct {
	lines    map[string]int
	guests   []event.Joined
	messages []string
	rolledAt map[[2]int]bool // a table and its version
	renaming map[record.ID]bool
}

func newTold(guests []event.Joined) told {
	return told{
		guests: guests, lines: map[string]int{},
		rolledAt: map[[2]int]bool{}, renaming: map[record.ID]bool{},
	}
}

func (t *told) find(id record.ID) int {
	return slices.IndexFunc(t.guests, func(g event.Joined) bool { return g.ID == id })
}

// settle follows the last that will be heard of a request, but for repeats of its answer.
func (t *told) settle(r *request) {
	if a, ok := r.action.(game.Rename); ok && !r.settled {
		delete(t.renaming, a.Player)
	}
	r.settled = true
}

// acknowledge notes a request's first answer, which must be on disk already.
func (p *party) acknowledge(r *request, got event.Result) {
	t := &p.told
	lines, err := record.Append(nil, got.Entries...)
	p.must(err)
	if bytes.LastIndex(p.disk.record.Bytes(), lines) < 0 {
		p.failf("this was acknowledged, and is not on disk:\n%s", lines)
	}
	for line := range bytes.Lines(lines) {
		t.lines[string(line)]++
	}
	switch a := r.action.(type) {
	case event.AddPlayer, event.Join:
		t.guests = append(t.guests, *got.Player)
	case event.RemovePlayer:
		t.guests = slices.DeleteFunc(t.guests, func(g event.Joined) bool { return g.ID == a.Player })
	case game.Rename:
		if i := t.find(a.Player); i >= 0 {
			t.guests[i].Name = a.Name
		}
	case event.Say:
		t.messages = append(t.messages, a.Text)
	}
}

// checkLedger wants on disk what was acknowledged, once, and otherwise only what
// the clocks did. So whatever was refused has left nothing.
func (p *party) checkLedger() {
	all, byPeople := map[string]int{}, map[string]int{}
	for i, l := range p.disk.lines {
		all[l.text]++
		if !l.byClock {
			if byPeople[l.text]++; byPeople[l.text] > p.told.lines[l.text] {
				p.failf("nobody was told of line %d: %s", i+1, l.text)
			}
		}
	}
	for text, n := range p.told.lines {
		if all[text] < n {
			p.failf("this was acknowledged %d times, and is on disk %d: %s", n, all[text], text)
		}
	}

	var guests []event.Joined
	for _, g := range p.disk.rows.Guests {
		guests = append(guests, event.Joined{ID: g.ID, Name: g.Name, Token: p.as(g.ID).Token})
	}
	byID := func(a, b event.Joined) int { return cmp.Compare(a.ID, b.ID) }
	p.wantSame("the guests acknowledged and on disk", slices.SortedFunc(slices.Values(p.told.guests), byID), slices.SortedFunc(slices.Values(guests), byID))

	var messages []string
	for _, m := range p.disk.rows.Messages {
		messages = append(messages, m.Text)
	}
	p.wantSame("the messages acknowledged and on disk", slices.Sorted(slices.Values(p.told.messages)), slices.Sorted(slices.Values(messages)))
}
