package hall

import (
	"cmp"

	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// beforePlay is the Host page from the invitation to the door.
func beforePlay(c *ui.Context) moment {
	switch stage := c.HostsStage(); {
	case c.Invitation.CalledOff:
		return calledOff(c)
	case c.OnOwnForum():
		return gathering(c) // its sign-up call is its invitation
	case stage == event.Inviting:
		return inviting(c)
	case stage == event.TakingReplies:
		return takingReplies(c)
	case stage == event.GettingReady:
		return gettingReady(c)
	case c.Dice.ByRoll():
		return gathering(c)
	}
	return atTheDoor(c)
}

func calledOff(c *ui.Context) moment {
	m := shared.InvitationMessage(c)
	return moment{
		step: stepInvite, heading: "It’s cancelled", line: "Nobody has been told yet, so send them this. Your list is kept.",
		large: largeCopy(m), beside: []templ.Component{m.Bubble(), backOnButton()},
	}
}

func inviting(c *ui.Context) moment {
	i, m := c.Invitation, shared.InvitationMessage(c)
	now := moment{step: stepInvite, heading: "Send the invitation", line: "Copy it, and paste it into your group text or an e-mail.", large: copyAndGoOn(m)}
	now.beside = []templ.Component{m.Bubble(), invitationChanges(c), backButton(event.TakingReplies, "Skip this")}
	switch {
	case i.Starts.IsZero() && i.Was.IsZero():
		now.heading, now.line, now.large = "When is it?", "Choose the day, and the invitation will be ready to send.", largeLink(c.Path("invitation"), "Choose the day")
		now.beside = []templ.Component{stageButton(event.GettingReady, "We’re playing now")}
	case i.Starts.IsZero():
		now.heading, now.large = "Tell them it’s postponed", largeCopy(m)
		now.beside = []templ.Component{m.Bubble(), smallLink(c.Path("invitation"), "Choose the new day")}
	case !i.Was.IsZero():
		now.heading = "Tell them it has moved"
	}
	return now
}

// invitationChanges leads to all that the invitation can say.
func invitationChanges(c *ui.Context) templ.Component {
	var m menuGroup
	m.add(c, true, "Date and place", "calendar", "invitation")
	m.add(c, true, "What it costs", "gift", "money")
	m.add(c, !c.Dice.ByRoll(), "What to bring", "dish", "potluck")
	m.add(c, true, "Choose a theme", "die", "look")
	return ui.Menu("Change the invitation", m.links)
}

func takingReplies(c *ui.Context) moment {
	next := largeStageButton(event.GettingReady, "Next: get ready", "")
	if c.Dice.ByRoll() {
		next = largeStageButton(event.AtTheDoor, "Next: gather to play", "")
	}
	messages := templ.Join(shared.InvitationMessage(c).Card())
	if len(c.Guests.All) > 0 {
		messages = templ.Join(shared.ReminderMessage(c).Card(), messages)
	}
	return moment{
		step: stepInvite, heading: "Who’s coming?", line: shared.Replies(c), large: next,
		below: []templ.Component{columns(guestCard(c, replyRows), stack(messages))},
	}
}

func gettingReady(c *ui.Context) moment {
	now := moment{
		step: stepGetReady, heading: "Get ready", line: shared.SeatingPlan(c),
		large:  largeStageButton(event.AtTheDoor, "Print everything for the night", "print/night"),
		beside: []templ.Component{sideBySide(stageButton(event.AtTheDoor, "No need to print"), smallLink(c.Path("seating"), "Plan who sits where"))},
	}
	if len(c.Guests.All) == 0 && c.Dice == rules.Cards {
		now.heading, now.line, now.large = "Who’s playing?", "Type or paste everyone’s names, and yours if you’re playing.", largeLink(c.Path("import"), "Add the players’ names")
		now.beside = []templ.Component{stageButton(event.AtTheDoor, "I’ll add them as they arrive")}
		return now
	}
	if c.Club.ID != "" && c.Guests.Count().Invited > 0 {
		now.heading, now.line, now.large = "Who’s coming?", shared.Replies(c), restAreComing(c.Guests.Count())
		now.beside = []templ.Component{stageButton(event.AtTheDoor, "I’ll tick them off as they arrive")}
		now.below = []templ.Component{guestCard(c, replyRows)}
		return now
	}
	var aside templ.Component
	switch {
	case c.Invitation.Starts.IsZero() && c.Dice == rules.Tallied:
		aside = scanToJoin(c.Basics)
	case c.Invitation.Starts.IsZero():
	case shared.HasPotluck(c):
		aside = shared.PotluckMessage(c).Card()
	default:
		aside = shared.ReminderMessage(c).Card()
	}
	now.below = []templ.Component{columns(guestCard(c, nil), aside), backTo(c, event.TakingReplies, "Back to the replies")}
	return now
}

// backTo is for an event that had an invitation.
func backTo(c *ui.Context, stage event.Stage, label string) templ.Component {
	if c.Invitation.Starts.IsZero() {
		return nil
	}
	return backButton(stage, label)
}

func atTheDoor(c *ui.Context) moment {
	now := moment{step: stepDoor, heading: "Start when everyone’s here", line: shared.WhoPlays(c), large: shared.NextStepForHostPage(c, true)}
	screen, door := smallLink(c.Path("screen"), "Big screen"), smallLink(c.Path("door"), "Check people in")
	switch {
	case now.large != nil:
	case c.Club.ID != "" && c.Guests.Count().Invited > 0:
		now.large = restAreComing(c.Guests.Count())
	case len(c.Guests.All) > 0 || c.Dice == rules.Cards:
		now.heading, now.large, door = "Let people in", largeLink(c.Path("door"), "Check people in"), nil
	default:
		now.heading, now.large, screen = "Let people in", largeLink(c.Path("screen"), "Show the big screen"), nil
	}
	now.beside = []templ.Component{sideBySide(screen, door)}
	if empty := c.GhostTables(); len(empty) > 0 && len(c.Starters()) > 0 {
		now.beside = append(now.beside, ghostTables(c.Basics, empty))
	}
	rows := doorRows
	if c.CheckIn {
		rows = nil // the door's own page has them
	}
	var joining templ.Component
	if c.Dice == rules.Tallied {
		joining = scanToJoin(c.Basics)
	}
	now.below = []templ.Component{columns(guestCard(c, rows), joining), backButton(event.GettingReady, "Back to getting ready")}
	return now
}

// gathering is the door of a game that is played on phones, or on a forum.
func gathering(c *ui.Context) moment {
	now := moment{step: stepInvite, heading: "Invite your players", line: shared.SeatingPlan(c), large: shared.NextStepForHostPage(c, true)}
	v := &gatheringView{
		Basics: c.Basics, signups: c.Signups, tables: cmp.Or((c.Capacity+3)/4, (len(c.Guests.All)+3)/4, 1),
		headCount: shared.HeadCount(c), arrivals: shared.Arrivals(c, 48), onForum: c.OnOwnForum(),
	}
	switch {
	case now.large != nil:
		now.heading, v.offersCopy = "Start when everyone’s in", true
	case c.Club.ID != "" && c.Guests.Count().Invited > 0:
		now.heading, now.large, v.offersCopy = "Who’s playing?", restAreComing(c.Guests.Count()), true
	case v.onForum:
		now.heading, now.large = "Who’s playing?", largeLink(c.Path("import"), "Add the players’ names")
	default:
		now.large = copyLinkButton()
	}
	now.below = []templ.Component{v.html()}
	if v.onForum {
		now.beside = []templ.Component{smallLink(c.Path("forum"), "Post the sign-up call")}
	} else {
		now.below = append(now.below, backTo(c, event.TakingReplies, "Back to the replies"))
	}
	return now
}

type gatheringView struct {
	*ui.Basics
	signups, tables     int
	headCount           string
	onForum, offersCopy bool
	arrivals            templ.Component
}
