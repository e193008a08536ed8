package shared

import (
	"cmp"
	"maps"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/names"
)

// someoneElse is the answer that names nobody on the list.
const someoneElse = "other"

// A namesakeView asks whether one of the people in a form is someone on the list. Its answer sends that form again.
type namesakeView struct {
	*ui.Basics
	heading, field, no string
	choices            []ui.Option
	sent               []ui.Option // the form's fields, by name
}

// NamesakePage returns the question that a form was refused with, if it was.
func NamesakePage(c *ui.Context) (_ ui.Page, asked bool) {
	refused, _ := c.FormResult.(*refusal.Error)
	if refused == nil || refused.Question == nil {
		return ui.Page{}, false
	}
	q := refused.Question
	v := &namesakeView{Basics: c.Basics, field: answerField(q.Person)}
	yes := "Yes, that’s me"
	v.heading, v.no = "Is that you?", "No, I’m someone else"
	if q.Person > 0 || c.Request.PostForm.Has("do") { // it is about someone other than the sender
		v.heading, yes, v.no = "Is that the same person?", "Yes, the same person", "No, someone else"
	}
	for _, choice := range q.Choices {
		if len(q.Choices) > 1 {
			yes = "Yes, " + names.InSentence(choice.Name)
		}
		v.choices = append(v.choices, ui.Option{Value: choice.ID, Label: yes})
	}
	for _, name := range slices.Sorted(maps.Keys(c.Request.PostForm)) {
		if name != v.field {
			v.sent = append(v.sent, ui.Option{Label: name, Value: c.Request.PostForm.Get(name)})
		}
	}
	return ui.Page{Title: v.heading, Script: "namesake.js", Body: v.html(refused.Detail)}, true
}

func answerField(nth int) string { return "is-" + ui.Number(nth) }

// WithAnswer returns the nth person in a form, with any answer to the question of who they are.
func WithAnswer(f handle.Form, nth int, p event.Replier) event.Replier {
	switch answer := f.Get(answerField(nth)); {
	case answer == someoneElse:
		p.Namesake = event.SomeoneElse
	case answer != "":
		p.Namesake, p.ID = event.ThatsMe, record.ID(answer)
	case nth == 0:
		p.Namesake = cmp.Or(event.Namesake(f.Get("namesake")), p.Namesake)
	}
	return p
}
