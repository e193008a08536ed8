package shared

import (
	"slices"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/lan"
	"bunco/internal/server/web/ui"
)

// A Message is ready to paste into a group text. It is useful with no link, and has one only if that may open from people's homes.
type Message struct {
	ID, Name, Text string
	Copy           string // its button's label
	Warning        string // about its link, or its lack of one
}

// mostNamed keeps a message short enough to read on a phone.
const mostNamed = 30

type draft struct {
	Message
	lines []string
}

func newDraft(id, name, copyLabel, first string) *draft {
	return &draft{Message{ID: "message-" + id, Name: name, Copy: copyLabel}, []string{first}}
}

func (d *draft) add(lead, text string) {
	if text != "" {
		d.lines = append(d.lines, lead+text)
	}
}

// link ends the message with an address, or else with what to say in its place.
func (d *draft) link(c *ui.Context, lead, path, otherwise string) {
	switch reach := c.Origin().Reach(); reach {
	case lan.Anywhere, lan.Perhaps:
		d.add("\n"+lead, c.Origin().URL(path))
		if reach == lan.Perhaps {
			d.Warning = "The link may not open from people’s homes. Try it on a phone with its Wi-Fi turned off, and take it out if it won’t."
		}
	default:
		d.add("\n", otherwise)
	}
}

func (d *draft) done() Message {
	d.Text = strings.Join(d.lines, "\n")
	return d.Message
}

// InvitationMessage invites people, or tells them of a new date or that it is cancelled.
func InvitationMessage(c *ui.Context) Message {
	i := c.Invitation
	d := newDraft("invitation", "The invitation", "Copy the invitation", "You’re invited to "+c.Title+"!")
	switch {
	case i.CalledOff:
		which := c.Title
		if when := When(c); !i.Starts.IsZero() {
			which += ", on " + when + ","
		}
		return newDraft("invitation", "To say that it’s cancelled", "Copy the message", "Sorry, everyone: "+which+" is cancelled. I hope we can play another time.").done()
	case !i.Was.IsZero() && i.Starts.IsZero():
		return newDraft("invitation", "To say that it’s postponed", "Copy the message", "Sorry, everyone: "+c.Title+", on "+i.WhenItWas()+", is postponed. I’ll send the new date as soon as I have it.").done()
	case !i.Was.IsZero():
		d = newDraft("invitation", "To say that it has moved", "Copy the message", "Change of plan! "+c.Title+" has moved from "+i.WhenItWas()+".")
	}
	d.add("When: ", When(c))
	d.add("Where: ", i.Where)
	d.add(costLabel(c)+": ", TicketWords(c))
	d.add("Potluck: ", Gaps(c))
	d.add("\n", i.Note)
	if i.Was.IsZero() {
		d.link(c, "Can you come? Tell me, or reply here: ", c.InvitationPath(), ReplyToHost(c))
	} else {
		d.link(c, "Can you still come? Tell me, or reply here: ", c.InvitationPath(), "Please let me know if you can still come.")
	}
	switch {
	case c.Origin().MayReachHomes():
	case c.Dice == rules.Rolled:
		d.Warning = "Bunco is running on a computer that can’t be reached from people’s homes, so there is no link. To play, they will have to be on its Wi-Fi."
	default:
		d.Warning = "Bunco is running on a computer that can’t be reached from people’s homes, so there is no link. They answer you, and you tick them off."
	}
	return d.done()
}

// ReminderMessage says who is coming, and who has yet to say.
func ReminderMessage(c *ui.Context) Message {
	d := newDraft("reminder", "A reminder", "Copy the reminder", "Don’t forget "+c.Title+"!")
	d.add("When: ", When(c))
	d.add("Where: ", c.Invitation.Where)
	d.add(costLabel(c)+": ", TicketWords(c))
	d.add("\nComing: ", namesWho(c, func(g *guests.Guest) bool { return g.Reply == guests.Yes && !g.Waiting }))
	d.add("Still to hear from: ", namesWho(c, func(g *guests.Guest) bool { return g.Reply == guests.Invited || g.Reply == guests.Maybe }))
	if playing := c.Guests.Count().Playing; playing%4 != 0 {
		d.add("", ui.Number(4-playing%4)+" more would fill the tables.")
	}
	d.add("Potluck: ", Gaps(c))
	d.link(c, "If your plans change, tell me, or say so here: ", c.InvitationPath(), "If your plans change, please let me know.")
	return d.done()
}

func namesWho(c *ui.Context, wanted func(*guests.Guest) bool) string {
	var ids []record.ID
	for _, g := range c.Guests.All {
		if wanted(g) {
			ids = append(ids, g.ID)
		}
	}
	return fewNames(c, c.SortByName(ids))
}

func fewNames(c *ui.Context, ids []record.ID) string {
	if len(ids) > mostNamed {
		return rules.Count(len(ids), "person")
	}
	return c.Names(ids...)
}

// PotluckMessage says who brings what, and what is still wanted.
func PotluckMessage(c *ui.Context) Message {
	d := newDraft("potluck", "Who brings what", "Copy who brings what", "Who’s bringing what to "+c.Title)
	for _, course := range Courses(c) {
		if len(course.Offers) > 0 && len(c.Wanted) > 0 {
			d.add("\n", CourseName(course))
		}
		for _, o := range course.Offers {
			d.add("• ", o.By.Name()+": "+DishName(o))
		}
	}
	d.add("\n", Gaps(c))
	d.add("", "Tell me what you’d like to bring.")
	return d.done()
}

// ResultsMessage says who won what.
func ResultsMessage(c *ui.Context) Message {
	d := newDraft("results", "The results", "Copy the results", "The winners at "+c.Title+"\n")
	money := MoneyAmongPrizes(c)
	for _, prize := range Prizes(c) {
		for _, place := range prize.Places {
			winners := "everyone"
			if prize.For != rules.Everyone {
				winners = fewNames(c, ui.Map(place, func(a game.Award) record.ID { return a.Player }))
			}
			if notes := slices.DeleteFunc([]string{feat(c, prize.Prize, place[0]), eachGets(place, money)}, func(note string) bool { return note == "" }); len(notes) > 0 {
				winners += " (" + strings.Join(notes, ", ") + ")"
			}
			d.add(c.Game.AwardName(place[0])+": ", winners)
		}
	}
	if raised := c.Accounts().Raised; c.Books.Shown.Raised && raised > 0 {
		d.add("\n", "Together we raised "+raised.In(c.Rules.Money)+KeptFor(c)+".")
	}
	d.add("\n", "Thank you all for playing!")
	d.link(c, "Everyone’s scores: ", access.LinkPath(c.ID, RoleToken(c, access.Watcher)), "")
	return d.done()
}
