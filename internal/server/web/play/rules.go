package play

import (
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// rulesPage is the event's own rules in plain words.
func rulesPage(c *ui.Context) (ui.Page, error) {
	return ui.Page{Title: "How we play", Tab: ui.RulesTab, Body: howWePlay(c.Basics, shared.Explained(c, shared.TablesIn(c)), diceNote(c)), Changed: c.Following()}, nil
}
