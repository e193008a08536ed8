package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/names"
)

// importPage takes a pasted or uploaded guest list, and shows how it was read before it is saved.
func importPage(c *ui.Context) (ui.Page, error) {
	if err := c.MustHost(); err != nil {
		return ui.Page{}, err
	}
	if question, asked := shared.SeveralPage(c); asked && c.FormResult == nil {
		return question, nil
	}
	d, read := c.FormResult.(*draft)
	if !read {
		return ui.Page{Title: "Add a list", Tab: ui.HostTab, Body: askForList(c.Basics, lastImport(c))}, nil
	}
	v, err := newPreview(c, d)
	return ui.Page{Title: "Check the list", Tab: ui.HostTab, Frame: ui.Wide, Body: v.html()}, err
}

// lastImport says what the latest list did, with the button that takes it back.
func lastImport(c *ui.Context) templ.Component {
	if c.LastImport == 0 {
		return templ.NopComponent
	}
	var added, updated int
	for _, g := range c.Guests.All {
		switch {
		case g.Import == nil || g.Import.Number != c.LastImport:
		case g.Import.Was == nil:
			added++
		default:
			updated++
		}
	}
	return undoImport(c.LastImport, "The last list added "+rules.Count(added, "person")+" and updated "+ui.Number(updated)+".")
}

// An outcome is what saving would do with a row. The table is in this order.
type outcome int

const (
	inDoubt outcome = iota
	isNew
	updated
	unchanged
	leftOut
)

func (o outcome) String() string {
	return [...]string{"In doubt", "New", "Updated", "Unchanged", "Left out"}[o]
}

// maxOpenRows keeps a long list of doubts quick to draw, and its form within what a server reads.
const maxOpenRows = 30

// A preview is a draft, with what saving it would do.
type preview struct {
	*ui.Basics
	*draft
	lines     []previewLine
	counts    [leftOut + 1]int
	asksReply bool
	takings   takings
	canPass   bool // some doubt needs no more than the host's word
}

type previewLine struct {
	draftRow
	outcome outcome
	remark  string
	bought  string      // what it adds to the books
	matches []ui.Option // whom the row could be
}

func newPreview(c *ui.Context, d *draft) (*preview, error) {
	v := &preview{Basics: c.Basics, draft: d}
	plan, err := c.PlanImport(d.command())
	if err != nil {
		return v, err
	}
	for i, row := range d.kept() {
		planned := plan[i]
		v.lines = append(v.lines, lineFor(c, row, planned))
		v.asksReply = v.asksReply || row.Reply == "" && len(row.Tickets) == 0 && (planned.Guest == nil && !planned.Repeat || planned.Guest != nil && planned.Guest.Reply == guests.Invited)
		v.takings.add(planned.Bought)
		v.canPass = v.canPass || row.Doubt != ""
	}
	for _, row := range d.Rows {
		if row.Dropped {
			v.lines = append(v.lines, previewLine{draftRow: row, outcome: leftOut})
		}
	}
	slices.SortStableFunc(v.lines, func(a, b previewLine) int { return int(a.outcome - b.outcome) })
	for i := range v.lines {
		line := &v.lines[i]
		v.counts[line.outcome]++
		line.Open = line.Open || line.outcome == inDoubt && i < maxOpenRows
	}
	return v, nil
}

func lineFor(c *ui.Context, row *draftRow, planned event.ImportRow) previewLine {
	line := previewLine{draftRow: *row, remark: doubtOf(row, planned), matches: matches(c, row, planned)}
	switch {
	case line.remark != "":
	case planned.Repeat:
		line.outcome, line.remark = leftOut, "The same person as another row."
	case planned.Guest == nil:
		line.outcome = isNew
	case planned.Changes():
		line.outcome, line.remark = updated, changes(planned.Guest, &planned.After)
	default:
		line.outcome = unchanged
	}
	var t takings
	t.add(planned.Bought)
	line.bought, line.remark = t.words(c.Rules), strings.TrimSpace(line.remark+" "+planned.Warning)
	if planned.Joins > 0 {
		line.bought = joined(line.bought, "In their order’s party")
	}
	return line
}

// matches returns the choices of who a row is, if there is a choice to make or to change.
func matches(c *ui.Context, row *draftRow, planned event.ImportRow) []ui.Option {
	candidates := slices.Concat(planned.Unsure, planned.Like)
	if row.Match != "" {
		candidates = lookalikes(c, &guests.Guest{Name: row.Name})
		if planned.Guest != nil && !slices.Contains(candidates, planned.Guest) {
			candidates = append(candidates, planned.Guest)
		}
	}
	if len(candidates) == 0 && !planned.Repeat {
		return nil
	}
	return append(ui.Map(candidates, func(g *guests.Guest) ui.Option {
		return ui.Option{Value: string(g.ID), Label: "The same person as " + joined(names.InSentence(g.Label), string(g.Email))}
	}), ui.Option{Value: string(guests.NoMatch), Label: "Someone else"})
}

// doubtOf says why the host must look at a row, if she must.
func doubtOf(row *draftRow, planned event.ImportRow) string {
	switch {
	case planned.Problem != nil:
		return cmp.Or(row.Doubt, planned.Problem.Error())
	case row.Doubt == "" && len(planned.Like) > 0:
		return "This may be " + names.InSentence(planned.Like[0].Label) + ", who is on the list already. Please choose."
	}
	return row.Doubt
}

// changes says what is new about a guest.
func changes(was, now *guests.Guest) string {
	var said []string
	say := func(changed bool, what string) {
		if changed {
			said = append(said, what)
		}
	}
	say(was.Name != now.Name, "Was "+names.InSentence(was.Name)+".")
	say(was.Email != now.Email && was.Email != "", "E-mail was "+string(was.Email)+".")
	say(was.Email != now.Email && was.Email == "", "New e-mail.")
	say(was.Reply != now.Reply, "Now "+strings.ToLower(replyWords(now.Reply))+".")
	say(!guests.SameDishes(was.Dishes, now.Dishes), "New dish.")
	say(was.Listing.Phone != now.Listing.Phone, "New phone number.")
	say(was.Listing.Note != now.Listing.Note, "New note.")
	say(now.Paid && !was.Paid, "Now paid.")
	return strings.Join(said, " ")
}

func replyWords(reply guests.Reply) string {
	return map[guests.Reply]string{guests.Yes: "Coming", guests.Maybe: "Maybe", guests.No: "Not coming"}[reply]
}

// details is the rest of what a row says.
func (line previewLine) details() []string {
	details := []string{replyWords(line.Reply.Reply(guests.Invited)), line.Email, line.Phone, line.Dish, line.Note, line.bought}
	if line.Paid && len(line.Tickets) == 0 {
		details = append(details, "Paid")
	}
	return slices.DeleteFunc(details, func(detail string) bool { return detail == "" })
}

func joined(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// summary counts the rows: "1 in doubt · 12 new".
func (v *preview) summary() string {
	var parts []string
	for o, n := range v.counts {
		if n > 0 {
			parts = append(parts, ui.Number(n)+" "+strings.ToLower(outcome(o).String()))
		}
	}
	return joined(parts...)
}

func (v *preview) saveLabel() string {
	switch added, changed := v.counts[isNew]+v.takings.places, v.counts[updated]; {
	case added+changed == 0:
		return "Save the list"
	case changed == 0:
		return "Add " + rules.Count(added, "person")
	case added == 0:
		return "Update " + rules.Count(changed, "person")
	default:
		return "Add " + rules.Count(added, "person") + " and update " + ui.Number(changed)
	}
}
