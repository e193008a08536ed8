package compat

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"bunco/internal/event/pot"
	"bunco/internal/live"
	"bunco/internal/store"
)

type fields = map[string]any

// describe is all that people put into an event outside its record. It names each
// field itself, so that a change in how one is stored cannot change both sides.
func (n *night) describe() (all fields) {
	worth := func(w pot.Worth) string { return fmt.Sprintf("%s and %s%%", w.Amount, w.Percent) }
	n.read(func(v live.View) {
		var wanted, prizes, people, messages, lines []any
		for _, l := range v.Ledger() {
			lines = append(lines, fmt.Sprintf("%s of %s by %s, %q from %q, void %t", l.Kind, l.Amount, l.Method, l.Ticket, l.Who, l.Void))
		}
		for _, c := range v.Wanted {
			wanted = append(wanted, fmt.Sprint(c.Count, " ", c.Name))
		}
		money, when := v.Pot, v.Invitation
		for _, p := range money.Prizes {
			for _, w := range p.Places {
				prizes = append(prizes, fmt.Sprintf("%s %q: %s", p.For, p.Name, worth(w)))
			}
		}
		for _, g := range v.Guests.All {
			var dishes []any
			for _, d := range g.Dishes {
				dishes = append(dishes, fmt.Sprintf("%s (%s): %s", d.Name, d.Course, d.Notes()))
			}
			people = append(people, fields{
				"id": g.ID, "name": g.Name, "label": g.Label, "computer": g.Computer, "email": g.Email,
				"reply": string(g.Reply), "turn": g.ReplyOrder, "with": g.BroughtBy, "relation": g.Relation, "only eating": g.OnlyEating,
				"waiting": g.Waiting, "present": g.Present, "paid": g.Paid, "dishes": dishes,
			})
		}
		for _, m := range v.Threads.Messages {
			messages = append(messages, fmt.Sprintf("%d at table %d after line %d, %s, removed %t, %s: %s", m.ID, m.Table, m.After, m.At.UTC().Format(time.RFC3339), m.Removed, m.Author, m.Text))
		}
		all = fields{
			"title": v.Game.Title, "dice": v.Game.Dice, "rules": v.Game.Rules, "phase": v.Game.Phase(), "seats": v.Game.Tables(), "results": v.Results(),
			"sign-ups": v.Signups, "capacity": v.Capacity, "check-in": v.CheckIn, "ceremony": v.Ceremony,
			"invitation": []any{when.Starts.UTC(), when.Timed, when.Zone, when.Where, when.Note},
			"theme":      v.Look.Theme.OrParty(), "plan": []any{v.Seats.Tables, v.Seats.Stay}, "ledger": lines, "raffle": fmt.Sprint(v.Books.Raffle),
			"wanted": wanted, "guests": people, "messages": messages, "prizes": prizes,
			"buy-in": money.BuyIn, "kept": []any{worth(money.Kept), money.KeptFor},
		}
	})
	return all
}

// describeContacts is what only the server that holds an event knows of its guests.
func (n *night) describeContacts() (all []any) {
	var to []store.Addressee
	n.read(func(v live.View) {
		for _, g := range v.Guests.All {
			to = append(to, store.Addressee{Event: v.ID, Guest: g.ID})
			all = append(all, fmt.Sprintf("%s: linked %t, address from host %t, mail %q in %q, asked %d", g.ID, !g.Unlinked, g.FromHost, g.Mail, g.Zone, g.Asks))
		}
	})
	for _, guest := range to {
		letters, _, err := n.db.Letters(n.Context(), guest, time.Now())
		n.must(err)
		var due []string
		for _, l := range letters {
			due = append(due, fmt.Sprintf("%s is due %s about %q at %s", l.Guest, l.Kind, l.About, l.Due.UTC().Format(time.RFC3339)))
		}
		for _, letter := range slices.Sorted(slices.Values(due)) {
			all = append(all, letter)
		}
	}
	return all
}

// wantAll compares with what was kept. A later release may have more fields.
func wantAll[T any](t *testing.T, what string, got T, kept any) {
	t.Helper()
	var plain any
	text, err := json.Marshal(got)
	if err == nil {
		err = json.Unmarshal(text, &plain)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range differences(what, plain, kept) {
		t.Error(d)
	}
}

func differences(where string, got, want any) (found []string) {
	switch want := want.(type) {
	case fields:
		got, _ := got.(fields)
		for _, key := range slices.Sorted(maps.Keys(want)) {
			found = append(found, differences(where+", "+key, got[key], want[key])...)
		}
		return found
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range want {
				found = append(found, differences(fmt.Sprint(where, " ", i+1), got[i], want[i])...)
			}
			return found
		}
	default:
		if got == want {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s is %v, and was %v", where, got, want)}
}
