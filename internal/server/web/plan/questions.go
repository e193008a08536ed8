package plan

import (
	"slices"
	"strings"

	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/shared"
)

// A questionForm is the questions that have an effect, as the page lays them out.
// The rest are not in the form at all, and so keep their answers.
type questionForm struct {
	size, first, moving ruleFields
	folded              []ruleFields // by topic
}

// A ruleField is a question with its answer, which differs from the saved one only in a refused form.
type ruleField struct {
	rules.Question
	answer, saved string
}

type ruleFields []ruleField

func (v *houseRulesView) asked() questionForm {
	saved, byTopic := v.Rules.Answers(), map[rules.Topic]ruleFields{}
	for _, q := range v.Rules.Questions(v.Dice) {
		if !q.Moot {
			byTopic[q.Topic] = append(byTopic[q.Topic], ruleField{q, v.Typed("rules", q.Key, saved[q.Key]), saved[q.Key]})
		}
	}
	first := byTopic[rules.First] // it begins with the games and the rounds
	form := questionForm{size: first[:2], first: first[2:], moving: byTopic[rules.Moving]}
	for _, topic := range []rules.Topic{rules.Scoring, rules.TheBell, rules.Seats, rules.Winning, rules.Clock, rules.OwnWords} {
		if len(byTopic[topic]) > 0 {
			form.folded = append(form.folded, byTopic[topic])
		}
	}
	return form
}

func (form questionForm) foldedUnsaved() bool {
	return slices.ContainsFunc(form.folded, ruleFields.unsaved)
}

func (all ruleFields) unsaved() bool {
	return slices.ContainsFunc(all, func(f ruleField) bool { return strings.ReplaceAll(f.answer, "\r\n", "\n") != f.saved })
}

// id follows the topic, so that an open one stays open as its questions come and go.
func (all ruleFields) id() string {
	return strings.ToLower(strings.ReplaceAll(string(all[0].Topic), " ", "-"))
}

func (f ruleField) described() bool { return f.Hint != "" || f.Example.Target != 0 }

func (f ruleField) attributes() templ.Attributes {
	attributes := templ.Attributes{"id": f.Key, "name": f.Key, "autocomplete": "off"}
	if f.described() {
		attributes["aria-describedby"] = f.Key + "-note"
	}
	return attributes
}

func (f ruleField) savedLabel() string {
	return f.Choices[slices.IndexFunc(f.Choices, func(c rules.Choice) bool { return c.Value == f.saved })].Label
}

// withMovement returns the rules that picture one choice, without what all the choices share.
func (v *houseRulesView) withMovement(choice string) *rules.Rules {
	r := *v.Rules
	r.Movement, r.HeadKeepsPartners, r.GroupTables = rules.Movement(choice), false, 0
	return &r
}

// tablesInAChoice is one group's, but at least three, since with two some choices look alike.
func (v *houseRulesView) tablesInAChoice() int {
	_, last := v.Rules.Group(1, shared.TablesToDraw(v.Rules, v.tables))
	return max(last, 3)
}
