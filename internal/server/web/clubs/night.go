package clubs

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event/guests"
	"bunco/internal/server/web/ui"
)

// A nightView is one night, with who is coming and the messages about it.
type nightView struct {
	*visit
	n    *club.Night
	list club.List
	mine *club.Place // the visitor's own, if she is a member or a sub
}

// comingPage is where every link leads.
func comingPage(v *visit) (ui.Page, error) {
	body := v.nothingPlanned()
	if n := v.Coming(); n != nil {
		body = v.newNightView(n).html()
	}
	return ui.Page{Title: "The next night", Tab: nextTab, Frame: ui.Wide, Script: polls, Body: templ.Join(v.unfinished(), body, v.lastTime())}, nil
}

func nightPage(v *visit) (ui.Page, error) {
	n, err := v.night()
	if err != nil {
		return ui.Page{}, err
	}
	if v.Finished(n) {
		return ui.Page{Title: n.When(), Tab: seasonTab, Script: polls, Body: v.pastNight(n)}, nil
	}
	return ui.Page{Title: n.When(), Tab: nextTab, Frame: ui.Wide, Script: polls, Body: v.newNightView(n).html()}, nil
}

func (v *visit) newNightView(n *club.Night) *nightView {
	view := &nightView{visit: v, n: n, list: v.ListOf(n)}
	for _, p := range slices.Concat(view.list.Members, view.list.Subs) {
		if p.ID == v.me {
			view.mine = &p
		}
	}
	return view
}

// hostAndPlace is "Bea is hosting, at 12 Elm Street."
func (v *visit) hostAndPlace(n *club.Night) string {
	place, host := v.place(n), v.Person(n.Host)
	switch {
	case host == nil && place == "":
		return "No host yet."
	case host == nil:
		return "At " + place + "."
	case place == host.Name+"’s":
		return v.name(host.ID) + " is hosting."
	}
	return v.name(host.ID) + " is hosting, at " + place + "."
}

// standing is short, so that the rows below it stay where they are.
func (v *nightView) standing() string {
	coming := len(v.list.Who(guests.Yes)) + v.list.Guests
	words := ui.Number(coming) + " coming"
	if unsure := len(v.list.Who(guests.Invited)) + len(v.list.Who(guests.Maybe)); unsure > 0 {
		words += ", " + ui.Number(unsure) + " yet to say"
	}
	if gaps := v.list.Gaps(); gaps > 0 {
		words += ", " + rules.Count(gaps, "sub") + " needed"
	}
	return words + "."
}

// takesReplies reports whether anyone can still answer.
func (v *nightView) takesReplies() bool { return !v.n.Skipped && !v.Started(v.n) }

// inviting reports whether the next thing to do is to tell people of the night.
func (v *nightView) inviting() (club.Message, bool) {
	m, due := v.MessageOn(v.n.ID, club.Invitation)
	return m, due && (v.n.Skipped || v.n.Day > v.Today && !v.Sent(m))
}

// otherMessages are those that the large button does not copy.
func (v *nightView) otherMessages() []club.Message {
	first, inviting := v.inviting()
	return slices.DeleteFunc(v.Messages(v.n), func(m club.Message) bool { return m.Topic == club.NeedSubs || inviting && m == first })
}

func (v *visit) copyLabel(m club.Message) string {
	label := map[club.Topic]string{
		club.Invitation: "Copy the invitation", club.Reminder: "Copy the reminder", club.NeedSubs: "Copy the call for subs", club.Results: "Copy the results",
	}[m.Topic]
	if v.Night(m.Night).Skipped {
		label = "Copy the message"
	}
	if readers := len(v.Readers(m)); v.r.Events.Mails() && readers > 0 && !v.Sent(m) {
		label += ", and e-mail it to " + ui.Number(readers)
	}
	return label
}

func messageID(m club.Message) string { return "message-" + string(m.Topic) }

// note says how things stand with someone on the list.
func (v *nightView) note(p club.Place) string {
	switch {
	case p.Status == club.Regular && p.Other != "":
		return "Sub: " + v.name(p.Other)
	case p.Status == club.Regular && p.Reply == guests.No:
		return "Can’t come"
	case p.Status == club.Regular && p.ID == v.Resolve(v.n.Host):
		return "Hosting"
	case p.Status == club.Regular:
		return ""
	case p.Other != "":
		return "For " + v.name(p.Other)
	case p.Reply == guests.Yes:
		return "Coming, though nobody is away"
	case p.Asked && p.Reply != guests.No:
		return "Asked, and yet to say"
	case p.LastAsked == "":
		return "Never asked before"
	}
	return "Last asked for " + p.LastAsked.Format("2 Jan 2006")
}

// freeSubs are those whom a member may name.
func (v *nightView) freeSubs() []club.Place {
	return slices.DeleteFunc(slices.Clone(v.list.Subs), func(p club.Place) bool { return p.Other != "" || p.Reply == guests.No })
}

func (v *nightView) names(places []club.Place) string {
	return rules.List(ui.Map(places, func(p club.Place) string { return v.name(p.ID) }), "and")
}

// pressing returns the reply that a row's button gives. Pressing the one that is chosen takes it back.
func pressing(p club.Place, reply guests.Reply) string {
	if p.Reply == reply {
		reply = guests.Invited
	}
	text, _ := reply.MarshalText()
	return string(text)
}

// latestNight returns the finished night that was played last, or nil.
func (v *visit) latestNight() *club.Night {
	for i := range slices.Backward(v.Nights) {
		if n := &v.Nights[i]; v.Finished(n) {
			return n
		}
	}
	return nil
}
