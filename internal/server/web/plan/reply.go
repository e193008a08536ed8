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
	"bunco/internal/text/names"
)

// replyPage is a party's reply, for them or for the host. The host also enters new ones here.
func replyPage(c *ui.Context) (ui.Page, error) {
	if c.Game.Started() {
		return ui.Page{}, refusal.Started.Say("Play has started, so replies are closed.")
	}
	if question, asked := shared.NamesakePage(c); asked {
		return question, nil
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

// rowField names a field in the ith row of a form.
func rowField(i int, name string) string { return name + "-" + ui.Number(i) }

// replyValues is what a reply's form starts with: what was just refused, or else what is saved.
func replyValues(c *ui.Context, party []*guests.Guest) url.Values {
	if c.Request.PostForm.Has(rowField(0, "name")) {
		return c.Request.PostForm
	}
	values := url.Values{"answer": {"yes"}}
	for i, g := range party {
		values.Set(rowField(i, "id"), string(g.ID))
		values.Set(rowField(i, "name"), g.Name)
		values.Set(rowField(i, "relation"), string(g.Relation))
		if g.OnlyEating {
			values.Set(rowField(i, "eating"), "on")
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
	for n > 1 && values.Get(rowField(n-1, "name")) == "" {
		n--
	}
	return n
}

func readAnswer(f handle.Form) guests.Reply {
	return guests.Said(f.Get("answer")).Reply(guests.Invited)
}

// readReply reads the rows of a party. A row with no name is nobody.
func readReply(f handle.Form) event.Reply {
	a := event.Reply{Answer: readAnswer(f), Email: f.Get("email")}
	for i := range guests.MaxParty {
		field := func(name string) string { return f.Get(rowField(i, name)) }
		if i == 0 || strings.TrimSpace(field("name")) != "" {
			a.People = append(a.People, shared.WithAnswer(f, len(a.People), event.Replier{
				ID: record.ID(field("id")), Name: field("name"), Relation: guests.Relation(field("relation")), OnlyEating: field("eating") != "",
			}))
		}
	}
	return a
}

func changeReply(r *handle.Request, f handle.Form) (string, error) {
	a := readReply(f)
	result, err := r.Do(f, a)
	if len(result.Party) > 0 {
		by, _ := r.Sender(f)
		r.KeepParty(by.Token, result.Party)
	}
	if refusal.Namesake.Is(err) {
		r.FormResult = refusal.From(err)
		return "", nil
	}
	if own, held := r.Holds(a.People[0].ID); held {
		return ui.Landing(r.Event.ID, own.Identity), err
	}
	return ui.Path(r.Event.ID, "people"), err
}

func changeAnswer(r *handle.Request, f handle.Form) (string, error) {
	by, err := r.Sender(f)
	if err != nil {
		return "", err
	}
	return "", sendAnswer(r, by, readAnswer(f))
}

// sendAnswer changes a guest's answer. Their party stays, with any more whom they bring.
func sendAnswer(r *handle.Request, by event.Caller, answer guests.Reply, more ...event.Replier) error {
	a := event.Reply{Answer: answer}
	err := r.Look(func(c *ui.Context) error {
		if c.Guests.Get(by.Player) == nil {
			return refusal.NotYours.Say("Only a guest can answer the invitation.")
		}
		for _, g := range c.Guests.Party(by.Player) {
			a.People = append(a.People, event.Replier{ID: g.ID, Name: g.Name, Relation: g.Relation, OnlyEating: g.OnlyEating})
			more = slices.DeleteFunc(more, func(p event.Replier) bool { return names.Key(p.Name) == names.Key(g.Name) })
		}
		return nil
	})
	if err != nil {
		return err
	}
	a.People = append(a.People, more...)
	result, err := r.Limits.Do(r.HTTP, r.Event, by, "", a)
	if len(result.Party) > 0 {
		r.KeepParty(by.Token, result.Party)
	}
	return err
}

// notMe swaps a claim on a listed name for an entry of the sender's own.
func notMe(r *handle.Request, f handle.Form) (string, error) {
	result, err := r.Do(f, event.NotMe{})
	if err != nil {
		return "", err
	}
	r.Keep(result.Player.Token)
	return ui.Path(r.Event.ID, "play", string(result.Player.ID)), nil
}
