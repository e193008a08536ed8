package page

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"bunco/internal/bunco/odds"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/format/calendar"
	"bunco/internal/refusal"
)

func (s Scene) invitationPath() string { return "/i/" + string(s.JoinCode) }

// Invitation is what a guest is sent: what, when and where, and a form to reply with.
func Invitation(s Scene, asked Asked) Page {
	details := s.Invitation
	summary := strings.Join(slices.DeleteFunc([]string{"You’re invited!", details.When(), details.Where}, func(p string) bool { return p == "" }), " · ")
	return Page{Title: "You’re invited", Body: s.invitation(asked), Head: s.linkPreview(summary)}
}

// Asked is what a page that anyone may open needs for its form.
type Asked struct {
	Nonce    access.Token // makes the form safe to send twice
	Namesake bool         // the name is on the list already, so the form asks whose it is
}

// Calendar returns the invitation as a calendar file.
func (s Scene) Calendar() (string, error) {
	if s.Invitation.Starts.IsZero() {
		return "", refusal.NotFound.Say("This event has no date yet.")
	}
	length := time.Hour
	if !s.Game.ByPost() {
		length = s.length().Longest.Truncate(30*time.Minute) + 30*time.Minute
	}
	return calendar.File(s.Invitation, string(s.ID), s.Game.Title, s.Origin().url(s.invitationPath()), length, s.Now), nil
}

func (s Scene) length() odds.Length {
	return odds.LengthOf(s.Game.Rules, s.Game.Dice, s.Game.ByPost(), (len(s.Starters())+3)/4)
}

// EditInvitation is where the host writes the invitation, and gets it to send.
func EditInvitation(s Scene) (Page, error) {
	return Page{Title: "Invitation", Tab: hostTab, Frame: wide, Body: s.editInvitation()}, s.mustHost()
}

// invitationText is the invitation for pasting into an e-mail.
func (s Scene) invitationText() string {
	details := s.Invitation
	lines := []string{"You’re invited to " + s.Game.Title + "!"}
	add := func(lead, text string) {
		if text != "" {
			lines = append(lines, lead+text)
		}
	}
	add("When: ", details.When())
	add("Where: ", details.Where)
	add("Buy-in: ", s.buyIn())
	add("Potluck: ", s.gaps())
	add("\n", details.Note)
	if s.Origin().mayReachHomes() {
		add("\nPlease reply here: ", s.Origin().url(s.invitationPath()))
	} else {
		add("\n", s.replyToHost())
	}
	return strings.Join(lines, "\n")
}

func (s Scene) replyToHost() string {
	if len(s.Wanted) > 0 {
		return "Please let me know if you can come, who you’re bringing, and which dish."
	}
	return "Please let me know if you can come, and who you’re bringing."
}

func (s Scene) buyIn() string {
	if s.Pot.BuyIn == 0 {
		return ""
	}
	return s.rules().Money(s.Pot.BuyIn) + " for each player"
}

func (s Scene) placesLeft() string {
	count := s.Guests.Count()
	switch left := s.Capacity - count.Coming(); {
	case s.Capacity == 0:
		return ""
	case left <= 0 || count.Waiting > 0:
		return "It’s full for now. Reply yes to join the waiting list, which moves up by itself."
	default:
		return rules.Count(left, "place") + " left."
	}
}

// ChangeReply is a party's reply, for them or for the host. The host also enters new ones here.
func ChangeReply(s Scene) (Page, error) {
	if s.Game.Started() {
		return Page{}, refusal.Started.Say("Play has started, so replies are closed.")
	}
	if s.Request.PathValue("player") == "" {
		return Page{Title: "Enter a reply", Tab: hostTab, Body: s.changeReply(nil)}, s.mustHost()
	}
	g, err := s.guest()
	if err != nil {
		return Page{}, err
	}
	// Someone who was brought along is answered for by their party, unless they have only their own link.
	if s.isHost() || s.isMine(g.Leader()) {
		g = s.Guests.Get(g.Leader())
	} else if !s.isMine(g.ID) {
		return Page{}, refusal.NotYours.Say("This page is for %s and the host.", s.name(g.ID))
	}
	return Page{Title: "Your reply", Tab: playTab, Body: s.changeReply(s.Guests.Party(g.ID))}, nil
}

// PartyField names a field of the ith person in a reply.
func PartyField(i int, name string) string { return name + "-" + number(i) }

// replyValues is what a reply's form starts with: what was just refused, or else what is saved.
func (s Scene) replyValues(party []*guests.Guest) url.Values {
	if s.Request.PostForm.Has(PartyField(0, "name")) {
		return s.Request.PostForm
	}
	values := url.Values{"answer": {"yes"}}
	for i, g := range party {
		values.Set(PartyField(i, "id"), string(g.ID))
		values.Set(PartyField(i, "name"), g.Name)
		values.Set(PartyField(i, "relation"), string(g.Relation))
		if g.OnlyEating {
			values.Set(PartyField(i, "eating"), "on")
		}
	}
	if len(party) > 0 {
		values.Set("email", s.emailOf(party[0]))
		if reply := party[0].Reply; reply == guests.Maybe || reply == guests.No {
			values.Set("answer", string(reply))
		}
	}
	return values
}

// emailOf returns a guest's address to the host, and to that guest if they gave
// it themselves: anyone with the invitation can say that a listed name is theirs.
func (s Scene) emailOf(g *guests.Guest) string {
	if s.isHost() || s.isMine(g.ID) && !g.FromHost {
		return string(g.Email)
	}
	return ""
}

// filledRows counts a reply's rows up to the last that has a name.
func filledRows(values url.Values) int {
	n := guests.MaxParty
	for n > 1 && values.Get(PartyField(n-1, "name")) == "" {
		n--
	}
	return n
}

// standing says how someone's reply stands.
func (v playView) standing() string {
	switch g := v.Guests.Get(v.me); {
	case g.Reply == guests.No:
		return "Sorry you can’t come, " + v.name(v.me)
	case g.Reply == guests.Maybe:
		return "You’re down as a maybe, " + v.name(v.me)
	case g.Reply == guests.Invited:
		return "You’re invited, " + v.name(v.me) + "!"
	case g.Waiting:
		return "You’re on the waiting list, " + v.name(v.me)
	}
	return "You’re in, " + v.name(v.me) + "!"
}

func (v playView) partyNames() string {
	var others []record.ID
	for _, g := range v.Guests.Party(v.Guests.Get(v.me).Leader()) {
		if g.ID != v.me {
			others = append(others, g.ID)
		}
	}
	return v.names(others...)
}

// placeBeforePlay is someone's party's place among those that wait, from 1.
func (s Scene) placeBeforePlay(id record.ID) int {
	place := 0
	for _, party := range s.Guests.Line() {
		if party[len(party)-1].Waiting {
			place++
		}
		if party[0].Leader() == s.Guests.Get(id).Leader() {
			break
		}
	}
	return place
}
