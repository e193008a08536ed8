package forum

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/format/paste"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A draft is a paste with the host's answers so far. The preview's form carries it, and nothing of it is stored.
type draft struct {
	page    paste.Page
	answers paste.Answers
	given   []string // those answers as the form holds them: a roll's key, a verb, and perhaps a value
	version int      // of the game that the preview showed
}

// pasteCard is the box to paste a thread into, for any of the host's pages.
func pasteCard(c *ui.Context) templ.Component { return pasteBox(c.Basics, "") }

// pastePage is the box or, in answer to its form, how the paste reads.
func pastePage(c *ui.Context) (ui.Page, error) {
	if c.Dice != rules.Typed {
		return ui.Page{}, refusal.NotFound.Say("This event’s rolls are not typed in.")
	}
	if err := c.MustHost(); err != nil {
		return ui.Page{}, err
	}
	page := ui.Page{Title: "Paste rolls", Tab: ui.HostTab}
	if d, ok := c.FormResult.(*draft); ok {
		if plan, err := d.page.Plan(c.Game, c.SkippedRolls, d.answers); err == nil {
			page.Body = newPreview(c, d, plan).html()
			return page, nil
		}
	}
	tableGrid := templ.Component(templ.NopComponent)
	if c.Game.Current() != nil {
		tableGrid = shared.TableGrid(c)
	}
	page.Body = pasteAlone(c.Basics, tableGrid, handlesFold(c))
	return page, nil
}

// handlesFold lists the names that the host has been asked about, so that a wrong answer can be taken back.
func handlesFold(c *ui.Context) templ.Component {
	return handleList(ui.Map(c.Handles, func(h event.Handle) ui.Option {
		return ui.Option{Value: h.Name, Label: cmp.Or(c.Label(h.Player), "not a player")}
	}))
}

// pasteRolls shows how a paste reads, takes an answer to a doubt, or saves what the host has seen.
func pasteRolls(r *handle.Request, f handle.Form) (string, error) {
	if _, err := r.Host(); err != nil {
		return "", err
	}
	if f.Has("change") {
		r.FormResult = draft{}
		return "", nil
	}
	errHandle := rememberHandle(r, f)
	var who *paste.Names
	var version int
	err := r.Look(func(c *ui.Context) error {
		details := c.Details
		details.PostStyle = c.FullPostStyle()
		who, version = paste.NamesOf(c.Game, details), c.Game.Version()
		_, err := c.Game.Try()
		return err
	})
	if err != nil {
		return "", err
	}
	d := &draft{version: f.Hidden("version")}
	if d.page, err = r.Limits.ReadPaste(r.HTTP, f.Get("text"), f.Get("pasted.html"), who); err != nil {
		return "", err
	}
	// The answers are dropped, since a roll that she called new may have been saved meanwhile.
	if r.FormResult = d; f.Has("version") && d.version != version {
		return "", errMovedOn()
	}
	typed, err := d.readAnswers(f)
	// Dice that were typed just before Save have not been seen in the preview yet.
	if err = cmp.Or(errHandle, err); err != nil || typed || !f.Has("save") {
		return "", err
	}
	result, err := r.Do(f, event.Paste{Text: d.page.Text, Reader: d})
	return ui.Path(r.Event.ID, "forum") + "?saved=" + ui.Number(len(slices.DeleteFunc(result.Entries, isNoThrow))), err
}

func isNoThrow(e record.Entry) bool {
	switch e.Fact.(type) {
	case record.Roll, record.Tiebreak:
		return false
	}
	return true
}

// rememberHandle takes the answer to "Who is this?", which is a player's id, a space and the handle.
func rememberHandle(r *handle.Request, f handle.Form) error {
	id, name, answered := strings.Cut(cmp.Or(f.Get("handle"), f.Get("nickname")), " ")
	if !answered {
		return nil
	}
	_, err := r.Do(handle.Form{}, event.SetHandle{Handle: name, Player: record.ID(id), Nickname: f.Has("nickname")})
	return err
}

// readAnswers takes the buttons that have been pressed, and reports whether any dice have just been typed.
func (d *draft) readAnswers(f handle.Form) (typed bool, err error) {
	d.answers, d.given = paste.Answers{}, slices.Clone(f.Values["answer"])
	for name, values := range f.Values {
		key, isDice := strings.CutPrefix(name, "dice.")
		if !isDice || strings.TrimSpace(values[0]) == "" {
			continue
		}
		if _, bad := dice.ReadExactly(diceUnder(key), values[0]); bad != nil {
			err = bad
		} else {
			d.given, typed = append(d.given, key+" dice "+values[0]), true
		}
	}
	for _, given := range d.given {
		key, rest, _ := strings.Cut(given, " ")
		verb, value, _ := strings.Cut(rest, " ")
		a := d.answers[key]
		switch a.Skip = verb == "skip"; verb {
		case "count":
			a.Count = true
		case "for":
			a.Player = record.ID(value)
		case "dice":
			if faces, bad := dice.ReadExactly(diceUnder(key), value); bad == nil {
				a.Dice = faces
			}
		case "undo":
			a = paste.Answer{}
		}
		d.answers[key] = a
	}
	return typed, err
}

func diceUnder(key string) int {
	if strings.HasPrefix(key, "tie-") {
		return 1
	}
	return 3
}

// NewIn saves the rolls that the preview showed, and leaves out those still in doubt.
func (d *draft) NewIn(s *event.State) (event.Pasted, error) {
	if d.version != s.Game.Version() {
		d.answers, d.given = nil, nil
		return event.Pasted{}, errMovedOn()
	}
	plan, err := d.page.Plan(s.Game, s.SkippedRolls, d.answers)
	return plan.Pasted, err
}

func errMovedOn() error {
	return refusal.Stale.Say("The game has moved on since you pasted this. Here is how it reads now.")
}
