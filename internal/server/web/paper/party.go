package paper

import (
	"github.com/a-h/templ"

	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

func invitation(c *ui.Context) templ.Component {
	return invitationSheet(c.Basics, shared.Particulars(c), shared.ReplyToHost(c))
}

func potluckList(c *ui.Context) templ.Component { return potluckSheet(c.Basics, shared.Courses(c)) }

func dishLabels(c *ui.Context) templ.Component { return labelSheet(shared.Offers(c)) }

func recovery(c *ui.Context) templ.Component {
	return recoveryCard(c.Basics, shared.RecoveryCode(c), c.Token(ui.AsHost))
}
