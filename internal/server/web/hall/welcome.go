package hall

import (
	"github.com/a-h/templ"

	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// welcomeStage is the big screen before play.
func welcomeStage(c *ui.Context, showsJoining bool) templ.Component {
	return welcome(c.Basics, showsJoining, len(shared.Expected(c)), shared.Arrivals(c, 16))
}
