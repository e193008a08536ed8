package plan

import (
	"bunco/internal/event/invitation"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// An editInvitationView is where the host says when and where, postpones, or cancels.
type editInvitationView struct {
	*ui.Basics
	saved           invitation.Typed
	made, calledOff bool
	capacity        int
	message         shared.Message
}

func editInvitationPage(c *ui.Context) ui.Page {
	v := &editInvitationView{c.Basics, c.Invitation.Typed(), c.Invitation.Made(), c.Invitation.CalledOff, c.Capacity, shared.InvitationMessage(c)}
	return ui.Page{Title: "Date and place", Tab: ui.HostTab, Frame: ui.Wide, Body: v.html()}
}

// messagesPage has every message that is worth sending now.
func messagesPage(c *ui.Context) ui.Page {
	var messages []shared.Message
	switch {
	case c.Finished:
		messages = append(messages, shared.ResultsMessage(c))
	case c.Invitation.CalledOff:
		messages = append(messages, shared.InvitationMessage(c))
	default:
		messages = append(messages, shared.InvitationMessage(c), shared.ReminderMessage(c))
		if shared.HasPotluck(c) {
			messages = append(messages, shared.PotluckMessage(c))
		}
	}
	return ui.Page{Title: "Messages to send", Tab: ui.HostTab, Frame: ui.Wide, Body: messageList(c.Basics, messages), Changed: c.Live.RoomChanged()}
}
