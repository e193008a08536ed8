package event

import (
	"regexp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

func init() {
	register(Spec{Who: visitor, Doc: "Signs the sender up, or lets them claim a name that is on the list."}, Join.run)
}

// Join signs up someone who has the join code, or lets them claim their name on the list.
type Join struct {
	Name     string    `json:"name"`
	Namesake Namesake  `json:"namesake,omitzero" enum:"me,other,if-unclaimed" doc:"Whether someone of that name on the list is the sender."`
	Player   record.ID `json:"player,omitzero" doc:"With me, which of the refusal's choices."`
}

func (Join) Type() record.Type { return "join" }

// Namesake is someone's answer to "your name is on the list already: is that you?".
type Namesake string

// The answers. Until one is given, such a name is refused.
const (
	ThatsMe     Namesake = "me"
	SomeoneElse Namesake = "other"
	// IfUnclaimed is ThatsMe if exactly that name is on the host's list, once, with no link. Otherwise it asks.
	IfUnclaimed Namesake = "if-unclaimed"
)

func (c Join) run(t *Tx) error {
	if err := t.checkSignupsOpen(); err != nil {
		return err
	}
	listed, err := t.whoIs(Replier{ID: c.Player, Name: c.Name, Namesake: c.Namesake}, 0, nil)
	switch {
	case err != nil:
		return err
	case listed == nil:
		return t.signUp(guests.Guest{Name: c.Name})
	case listed.HasLink():
		t.askToClaim(*listed, guests.Claim{Name: names.OneLine(c.Name), Answer: new(guests.Yes)})
		return nil
	}
	t.claim(listed.ID, c.Name)
	g := *listed
	g.Present = g.Present || t.CheckIn
	t.arrive(g)
	return nil
}

func (t *Tx) checkSignupsOpen() error {
	if t.SignupsClosed {
		return refusal.Closed.Say("The host has closed sign-ups. If you have your own link, that still works. If not, please ask the host.")
	}
	return t.checkOn()
}

// numbered is a label such as "Ann (2)", by which the second Ann can say which she is.
var numbered = regexp.MustCompile(` \(\d+\)$`)

// maxChoices is how many people a question offers.
const maxChoices = 6

// whoIs returns the listed guest whom the nth person in a request is, or nil for someone new.
// If that is not sure, it refuses with the question. Nobody in except can be them.
func (t *Tx) whoIs(p Replier, nth int, except []record.ID) (*guests.Guest, error) {
	name, err := names.Name(p.Name)
	if err != nil {
		return nil, err
	}
	same, similar := t.Guests.Like(numbered.ReplaceAllString(name, ""))
	if i := slices.IndexFunc(same, func(g *guests.Guest) bool { return g.Label != g.Name && names.Key(g.Label) == names.Key(name) }); i >= 0 {
		same = same[i : i+1]
	}
	excepted := func(g *guests.Guest) bool { return slices.Contains(except, g.ID) }
	same, similar = slices.DeleteFunc(same, excepted), slices.DeleteFunc(similar, excepted)
	all := slices.Concat(same, similar)
	chosen := slices.IndexFunc(all, func(g *guests.Guest) bool { return g.ID == p.ID })
	switch {
	case !slices.Contains([]Namesake{"", ThatsMe, SomeoneElse, IfUnclaimed}, p.Namesake):
		return nil, refusal.Malformed.Say("namesake must be %q or %q.", ThatsMe, SomeoneElse)
	case len(all) == 0 || p.Namesake == SomeoneElse:
		return nil, nil
	case p.Namesake == IfUnclaimed && len(same) == 1 && !same[0].HasLink() && !same[0].Brought:
		return same[0], nil
	case p.Namesake != ThatsMe:
	case chosen >= 0:
		return all[chosen], nil
	case p.ID != "":
	case len(same) > 0:
		return same[max(slices.IndexFunc(same, func(g *guests.Guest) bool { return !g.HasLink() }), 0)], nil
	case len(all) == 1:
		return all[0], nil
	}
	return nil, askWho(nth, all[:min(len(all), maxChoices)])
}

func askWho(nth int, listed []*guests.Guest) error {
	question := &refusal.Question{Person: nth}
	var labels []string
	for _, g := range listed {
		question.Choices, labels = append(question.Choices, refusal.Choice{ID: string(g.ID), Name: g.Label}), append(labels, names.InSentence(g.Label))
	}
	are, whether := "is", "that is you"
	if len(listed) > 1 {
		are, whether = "are", "one of them is you"
	}
	if nth > 0 {
		whether = "that is who you are bringing"
	}
	refused := refusal.Namesake.Say("%s %s on the list already. Please say whether %s.", rules.List(labels, "and"), are, whether)
	refused.Question = question
	return refused
}
