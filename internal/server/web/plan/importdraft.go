package plan

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/format/roster"
	"bunco/internal/server/limit"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/tagged"
)

// A draft is a guest list that has been read and not yet saved. It travels in
// the preview's form, so the server keeps nothing of a list that is abandoned.
type draft struct {
	Rows    []draftRow      `json:"rows"`
	Notes   []string        `json:"notes,omitempty"`
	Columns []roster.Column `json:"columns,omitempty"`
	Table   string          `json:"table,omitzero"`
	Unsure  int             `json:"unsure,omitzero"` // the column, from 1, whose amounts the host must explain
	Nonce   access.Token    `json:"nonce"`           // makes Save safe to press twice
	Keys    int             `json:"keys"`            // how many have been given out

	reply   guests.Reply // for those whose row does not say
	trouble string       // why the columns, as they are, make no list
}

type draftRow struct {
	guests.Listed
	Key     int    `json:"key"` // names the row's fields, whatever is split or dropped around it
	Doubt   string `json:"doubt,omitzero"`
	Written string `json:"written,omitzero"` // kept only with a doubt
	Open    bool   `json:"open,omitzero"`
	Dropped bool   `json:"dropped,omitzero"`
}

func (row draftRow) field(name string) string { return name + "-" + ui.Number(row.Key) }

// fill replaces the draft's rows with a list's.
func (d *draft) fill(list roster.List) {
	d.Rows, d.Notes, d.Columns, d.Table = d.newRows(list.People), list.Notes, list.Columns, list.Table
	d.Unsure = list.Unsure
}

func (d *draft) newRows(people []roster.Person) []draftRow {
	return ui.Map(people, func(p roster.Person) draftRow {
		d.Keys++
		row := draftRow{Listed: p.Listed, Key: d.Keys, Doubt: p.Doubt}
		if p.Doubt != "" {
			row.Written = p.Text
		}
		return row
	})
}

// readDraft reads the preview's form: the draft, and whatever was typed in its open rows.
func readDraft(f handle.Form) (*draft, error) {
	d, text := new(draft), []byte(f.Get("draft"))
	if err := limit.Values(text); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, d); err != nil {
		return nil, tagged.Explain(err, "list")
	}
	d.reply = readListedAs(f)
	for i := range d.Rows {
		d.Rows[i].takeEdits(f)
	}
	return d, nil
}

func (row *draftRow) takeEdits(f handle.Form) {
	if !f.Has(row.field("name")) {
		return
	}
	typed := func(name string) string { return strings.TrimSpace(f.Get(row.field(name))) }
	edited := guests.Listed{
		Name: typed("name"), Email: typed("email"), Dish: typed("dish"), Reply: guests.Said(typed("reply")),
		Phone: typed("phone"), Note: typed("note"), Paid: typed("paid") != "", Match: row.Match,
		Guests: f.Hidden(row.field("guests")), Party: row.Party, Tickets: row.Tickets,
	}
	if edited.Name != row.Name {
		row.Doubt, edited.Match = "", "" // a corrected name needs no second tap, and may be someone else's
	}
	if match := record.ID(typed("match")); match != "" {
		edited.Match = match
	}
	row.Listed = edited
}

// A rowStep is what one of a row's buttons does. It is that button's name, and its value is the row's key.
type rowStep string

const (
	openRow    rowStep = "open"
	keepRow    rowStep = "keep"
	splitRow   rowStep = "split"
	dropRow    rowStep = "drop"
	restoreRow rowStep = "restore"
)

func (d *draft) press(f handle.Form) {
	// This takes the host's word for how the rows were read. Only a row's own choice says who it is.
	if f.Has("keep-all") {
		for _, row := range d.kept() {
			row.Doubt = ""
		}
	}
	for _, step := range []rowStep{openRow, keepRow, splitRow, dropRow, restoreRow} {
		key := f.Hidden(string(step))
		i := slices.IndexFunc(d.Rows, func(row draftRow) bool { return row.Key == key })
		if i < 0 {
			continue
		}
		switch row := &d.Rows[i]; step {
		case openRow:
			row.Open = true
		case keepRow:
			row.Open, row.Doubt = false, ""
		case splitRow:
			row.Match = ""
			d.Rows = slices.Replace(d.Rows, i, i+1, d.newRows(roster.Split(roster.Person{Listed: row.Listed, Doubt: row.Doubt, Text: row.Written}))...)
		case dropRow, restoreRow:
			row.Open, row.Dropped = false, step == dropRow
		}
	}
}

// kept returns the rows that have not been dropped.
func (d *draft) kept() (rows []*draftRow) {
	for i := range d.Rows {
		if !d.Rows[i].Dropped {
			rows = append(rows, &d.Rows[i])
		}
	}
	return rows
}

func (d *draft) command() event.Import {
	return event.Import{Reply: d.reply, People: ui.Map(d.kept(), func(row *draftRow) guests.Listed { return row.Listed })}
}
