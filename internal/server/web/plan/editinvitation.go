package plan

import (
	"strings"

	"bunco/internal/event/invitation"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// An editInvitationView is where the host writes the invitation, and gets it to send.
type editInvitationView struct {
	*ui.Basics
	saved          invitation.Typed
	made           bool
	capacity       int
	invitationText string
}

func editInvitationPage(c *ui.Context) ui.Page {
	v := &editInvitationView{c.Basics, c.Invitation.Typed(), c.Invitation.Made(), c.Capacity, invitationText(c)}
	return ui.Page{Title: "Invitation", Tab: ui.HostTab, Frame: ui.Wide, Body: v.html()}
}

// invitationText is the invitation for pasting into an e-mail.
func invitationText(c *ui.Context) string {
	details := c.Invitation
	lines := []string{"You’re invited to " + c.Game.Title + "!"}
	add := func(lead, text string) {
		if text != "" {
			lines = append(lines, lead+text)
		}
	}
	add("When: ", details.When())
	add("Where: ", details.Where)
	add("Buy-in: ", shared.BuyIn(c))
	add("Potluck: ", shared.Gaps(c))
	add("\n", details.Note)
	if c.Origin().MayReachHomes() {
		add("\nPlease reply here: ", c.Origin().URL(c.InvitationPath()))
	} else {
		add("\n", shared.ReplyToHost(c))
	}
	return strings.Join(lines, "\n")
}
