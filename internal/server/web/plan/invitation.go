package plan

import (
	"slices"
	"time"

	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/format/calendar"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/static"
	"bunco/internal/server/web/ui"
)

// An invitationView is what a guest is sent: what, when and where, and a form to reply with.
type invitationView struct {
	*ui.Basics
	nonce                              access.Token // makes the form safe to send twice
	closed, calledOff                  bool
	hasParticulars                     bool
	when                               string
	mine                               []ui.Person
	placesLeft                         string
	going, particulars, calendarButton templ.Component
	ruleSheet                          templ.Component
}

func showInvitation(r *handle.Request) error { return r.ShowPublic(invitationPage, nil) }

func invitationPage(c *ui.Context) (ui.Page, error) {
	if question, asked := shared.NamesakePage(c); asked {
		return question, nil
	}
	v := &invitationView{
		Basics: c.Basics, nonce: access.NewToken(), closed: c.SignupsClosed, mine: c.People(c.Mine...),
		calledOff: c.Invitation.CalledOff, when: ui.ShortWhen(c.Invitation), going: shared.Going(c),
		hasParticulars: c.Invitation.Made() || shared.When(c) != "" || shared.TicketWords(c) != "" || shared.HasPotluck(c),
		placesLeft:     placesLeft(c), particulars: shared.Particulars(c), calendarButton: shared.CalendarButton(c), ruleSheet: shared.Explained(c, 0),
	}
	summary := joined("You’re invited!", c.Invitation.When(), c.Invitation.Where)
	p := ui.Page{Title: "You’re invited", Frame: ui.Festive, Body: v.html()}
	if v.calledOff {
		p.Title, summary = "Cancelled", shared.Cancelled
	}
	p.Head = v.linkPreview(summary)
	return p, nil
}

// previewPath is the picture that a chat app shows with the link.
func (v *invitationView) previewPath() string {
	if v.Decor.Picture.Exists() {
		return v.PicturePath()
	}
	if v.calledOff {
		return static.URL("preview.png") // the themes' own say "You're invited!"
	}
	return static.URL(string(v.Decor.Theme.OrParty()) + "-preview.png")
}

func placesLeft(c *ui.Context) string {
	count := c.Guests.Count()
	switch left := c.Capacity - count.Coming(); {
	case c.Capacity == 0:
		return ""
	case left <= 0 || count.Waiting > 0:
		return "It’s full for now. Reply yes to join the waiting list, which moves up by itself."
	default:
		return rules.Count(left, "place") + " left."
	}
}

func firstReply(r *handle.Request) error {
	f := r.Form()
	reply := event.FirstReply{Reply: readReply(f)}
	var err error
	if own, replied := repliedHere(r, f, reply.People[0]); replied {
		if err = sendAnswer(r, own, reply.Answer, reply.People[1:]...); err == nil {
			return r.Redirect(ui.Landing(r.Event.ID, own.Identity))
		}
	} else {
		err = r.SignUp(reply.People[0], reply)
	}
	if err != nil {
		return r.ShowPublic(invitationPage, err)
	}
	return nil
}

// repliedHere returns whoever is replying, if this browser holds their link: they
// have said which guest they are, or have gone back to the form that they first sent.
func repliedHere(r *handle.Request, f handle.Form, p event.Replier) (event.Caller, bool) {
	r.IdentifyVisitor()
	if p.Namesake == event.IfUnclaimed && !f.Has("another") {
		_ = r.Look(func(c *ui.Context) error { // if this fails, so will what follows
			same, _ := c.Guests.Like(p.Name)
			if i := slices.IndexFunc(same, func(g *guests.Guest) bool { return c.IsMine(g.ID) }); i >= 0 {
				p.ID = same[i].ID
			}
			return nil
		})
	}
	return r.Holds(p.ID)
}

func downloadCalendar(r *handle.Request) error {
	var file string
	err := r.Look(func(c *ui.Context) (err error) {
		file, err = calendarFile(c)
		return err
	})
	if err == nil {
		r.SendFile("bunco.ics", "text/calendar; charset=utf-8", []byte(file))
	}
	return err
}

// calendarFile returns the invitation as a calendar file.
func calendarFile(c *ui.Context) (string, error) {
	if c.Invitation.Starts.IsZero() {
		return "", refusal.NotFound.Say("This event has no date yet.")
	}
	length := time.Hour
	if !c.Game.ByPost() {
		length = playTime(c.Basics, shared.TablesIn(c)).Longest.Truncate(30*time.Minute) + 30*time.Minute
	}
	return calendar.File(c.Invitation, string(c.ID), c.Game.Title, c.Origin().URL(c.InvitationPath()), length, c.Now), nil
}
