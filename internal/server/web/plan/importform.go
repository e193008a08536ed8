package plan

import (
	"slices"
	"strings"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/format/roster"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// readList shows how a guest list is read, and saves nothing.
func readList(r *handle.Request, f handle.Form) (string, error) {
	if _, err := r.Host(); err != nil {
		return "", err
	}
	file, err := r.Upload()
	switch text := strings.TrimSpace(f.Get("text")); {
	case err != nil:
		return "", err
	case len(file) > 0 && text != "":
		return "", refusal.Malformed.Say("There are both pasted names and a file. Please add one, and then the other.")
	case len(file) == 0:
		file = []byte(text)
	}
	list, err := r.Limits.ReadList(r.HTTP, file)
	d := &draft{Nonce: access.NewToken()}
	if err := d.read(list, err); err != nil {
		return "", err
	}
	r.FormResult = d
	return "", r.Look(func(c *ui.Context) error {
		// Otherwise a corrected list would turn everyone who is yet to reply into a yes.
		if c.Guests.Count().Invited > 0 {
			d.reply = guests.Invited
		}
		return nil
	})
}

// read takes a reader's answer. A table that makes no list is kept, so that the host can say which column is what.
func (d *draft) read(list roster.List, err error) error {
	if err != nil && len(list.Columns) == 0 {
		return err
	}
	d.fill(list)
	if err != nil {
		d.trouble = err.Error()
	}
	return nil
}

// changeList carries out any of the preview's buttons. Only Save changes the event.
func changeList(r *handle.Request, f handle.Form) (string, error) {
	if _, err := r.Host(); err != nil {
		return "", err
	}
	d, err := readDraft(f)
	if err != nil {
		return "", err
	}
	r.FormResult = d
	// Columns that were changed count on any press, so that Save never ignores them.
	if roles := d.chosenRoles(f); roles != nil {
		return "", d.read(r.Limits.ReadColumns(r.HTTP, d.Table, roles))
	}
	d.press(f)
	if !f.Has("save") {
		return "", nil
	}
	var ready bool
	err = r.Look(func(c *ui.Context) error {
		plan, err := c.PlanImport(d.command())
		ready = d.ready(plan)
		return err
	})
	if err != nil || !ready {
		return "", err
	}
	_, err = r.Do(f, d.command())
	return ui.Path(r.Event.ID, "people") + "?saved=list", err
}

// chosenRoles returns the columns' roles, or nil if the host has changed none.
func (d *draft) chosenRoles(f handle.Form) []roster.Role {
	was := ui.Map(d.Columns, func(column roster.Column) roster.Role { return column.Role })
	now := ui.Map(f.Values["column"], func(role string) roster.Role { return roster.Role(role) })
	if len(now) != len(was) {
		return nil
	}
	if answer := roster.Role(f.Get("amounts")); answer != "" && d.Unsure > 0 && d.Unsure <= len(now) {
		now[d.Unsure-1] = answer
	} else if slices.Equal(was, now) {
		return nil
	}
	return now
}

// ready reports whether the draft has rows, and none of them is in doubt.
func (d *draft) ready(plan []event.ImportRow) bool {
	rows := d.kept()
	for i, planned := range plan {
		if doubtOf(rows[i], planned) != "" {
			return false
		}
	}
	return len(plan) > 0 && d.Unsure == 0
}

// readListedAs is how people whom the host lists are put down.
func readListedAs(f handle.Form) guests.Reply {
	if f.Get("reply") == string(guests.Invited) {
		return guests.Invited
	}
	return guests.Yes
}
