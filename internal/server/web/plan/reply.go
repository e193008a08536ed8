package plan

import (
	"net/url"
	"slices"
	"strings"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// replyPage is a party's reply, for them or for the host. The host also enters new ones here.
func replyPage(c *ui.Context) (ui.Page, error) {
	if c.Game.Started() {
		return ui.Page{}, refusal.Started.Say("Play has started, so replies are closed.")
	}
	if c.Request.PathValue("player") == "" {
		return ui.Page{Title: "Enter a reply", Tab: ui.HostTab, Body: replyForm(c.Basics, ui.Person{}, c.Signups, replyValues(c, nil))}, c.MustHost()
	}
	g, err := c.Guest()
	if err != nil {
		return ui.Page{}, err
	}
	// Someone who was brought along is answered for by their party, unless they have only their own link.
	if c.IsHost || c.IsMine(g.Leader()) {
		g = c.Guests.Get(g.Leader())
	} else if !c.IsMine(g.ID) {
		return ui.Page{}, refusal.NotYours.Say("This page is for %s and the host.", c.Name(g.ID))
	}
	party := c.Guests.Party(g.ID)
	return ui.Page{Title: "Your reply", Tab: ui.PlayTab, Body: replyForm(c.Basics, c.Person(party[0].ID), c.Signups, replyValues(c, party))}, nil
}

// partyField names a field of the ith person in a reply.
func partyField(i int, name string) string { return name + "-" + ui.Number(i) }

// replyValues is what a reply's form starts with: what was just refused, or else what is saved.
func replyValues(c *ui.Context, party []*guests.Guest) url.Values {
	if c.Request.PostForm.Has(partyField(0, "name")) {
		return c.Request.PostForm
	}
	values := url.Values{"answer": {"yes"}}
	for i, g := range party {
		values.Set(partyField(i, "id"), string(g.ID))
		values.Set(partyField(i, "name"), g.Name)
		values.Set(partyField(i, "relation"), string(g.Relation))
		if g.OnlyEating {
			values.Set(partyField(i, "eating"), "on")
		}
	}
	if len(party) > 0 {
		values.Set("email", shared.EmailOf(c, party[0]))
		if reply := party[0].Reply; reply == guests.Maybe || reply == guests.No {
			values.Set("answer", string(reply))
		}
	}
	return values
}

// filledRows counts a reply's rows up to the last that has a name.
func filledRows(values url.Values) int {
	n := guests.MaxParty
	for n > 1 && values.Get(partyField(n-1, "name")) == "" {
		n--
	}
	return n
}

// readReply reads the rows of a party. A row with no name is nobody.
func readReply(f handle.Form) event.Reply {
	answer, given := map[string]guests.Reply{"yes": guests.Yes, "maybe": guests.Maybe, "no": guests.No}[f.Get("answer")]
	if !given {
		answer = guests.Invited
	}
	a := event.Reply{Answer: answer, Email: f.Get("email")}
	for i := range guests.MaxParty {
		field := func(name string) string { return f.Get(partyField(i, name)) }
		if i == 0 || strings.TrimSpace(field("name")) != "" {
			a.People = append(a.People, event.Replier{
				ID: record.ID(field("id")), Name: field("name"), Relation: guests.Relation(field("relation")), OnlyEating: field("eating") != "",
			})
		}
	}
	return a
}

func changeReply(r *handle.Request, f handle.Form) (string, error) {
	a := readReply(f)
	_, err := r.Do(f, a)
	if id := a.People[0].ID; slices.ContainsFunc(r.Callers, func(c event.Caller) bool { return id != "" && c.Player == id }) {
		return ui.Path(r.Event.ID, "play", string(id)), err
	}
	return ui.Path(r.Event.ID, "people"), err
}
