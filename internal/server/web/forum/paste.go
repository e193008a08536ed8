package forum

import (
	"github.com/a-h/templ"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/format/paste"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A pasteView is the box for rolls copied from a forum, or how they were read.
type pasteView struct {
	*ui.Basics
	rolls     []pastedRoll
	rings     bool
	version   int
	target    dice.Face
	tableGrid templ.Component
}

type pastedRoll struct {
	game.Tried
	line               int
	name, worth, table string
}

// pastePage takes rolls copied from a forum. Its form's result is how they read, as a [paste.Paste].
func pastePage(c *ui.Context) (ui.Page, error) {
	if c.Dice != rules.Typed {
		return ui.Page{}, refusal.NotFound.Say("This event’s rolls are not typed in.")
	}
	if err := c.MustHost(); err != nil {
		return ui.Page{}, err
	}
	read, _ := c.FormResult.(paste.Paste)
	v := &pasteView{Basics: c.Basics, rings: read.Rings(), version: c.Game.Version(), tableGrid: templ.NopComponent}
	for _, t := range read.Tried {
		v.target = c.Game.Current().Target
		v.rolls = append(v.rolls, pastedRoll{t, read.Lines[t.Index], c.Name(t.Player), shared.Worth(c, t.Throw, v.target), c.Game.TableName(t.Table)})
	}
	if c.Phase == game.Playing && len(v.rolls) == 0 {
		v.tableGrid = shared.TableGrid(c)
	}
	return ui.Page{Title: "Paste rolls", Tab: ui.HostTab, Body: v.html()}, nil
}

// pasteCard is the box to paste a thread into, for any of the host's pages.
func pasteCard(c *ui.Context) templ.Component { return pasteBox(c.Basics) }

// pasteRolls shows how some lines are read, and saves them once the host has seen that.
func pasteRolls(r *handle.Request, f handle.Form) (string, error) {
	if _, err := r.Host(); err != nil {
		return "", err
	}
	var read paste.Paste
	err := r.Look(func(c *ui.Context) (err error) {
		read, err = paste.Read(c.Game, f.Get("text"))
		return err
	})
	switch {
	case err != nil || f.Has("change"):
		r.FormResult = paste.Paste{}
		return "", err
	case !f.Has("save"):
		r.FormResult = read
		return "", nil
	}
	_, err = r.Do(f, game.Rolls{Rolls: read.Rolls, Seen: f.Seen()})
	return ui.Path(r.Event.ID, "host"), err
}
