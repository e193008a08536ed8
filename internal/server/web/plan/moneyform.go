package plan

import (
	"slices"
	"strings"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/text/names"
)

func setPot(r *handle.Request, f handle.Form) (string, error) {
	house, err := r.Rules()
	if err != nil {
		return "", err
	}
	m := moneyForm{Form: f, rules: &house}
	plan := m.plan()
	if err = m.err; err == nil {
		_, err = r.Do(f, event.SetPot{Plan: plan})
	}
	return "", err
}

// A moneyForm keeps the first thing that it could not read, with the field's name.
type moneyForm struct {
	handle.Form
	rules *rules.Rules
	err   error
}

func (m *moneyForm) fail(label string, err error) {
	if err != nil && m.err == nil {
		m.err = refusal.From(err).Say("%s: %v", label, err)
	}
}

func (m *moneyForm) worth(label, typed string) pot.Worth {
	w, err := pot.ReadWorth(m.rules, typed)
	m.fail(label, err)
	return w
}

func (m *moneyForm) text(label, field string) string {
	text, err := names.Line("name", m.Get(field), names.MaxName)
	m.fail(label, err)
	return text
}

func (m *moneyForm) plan() pot.Plan {
	buyIn := m.worth("The buy-in", m.Get("buy-in"))
	if buyIn.Percent > 0 {
		m.fail("The buy-in", refusal.Malformed.Say("It must be an amount, not a share."))
	}
	plan := pot.Plan{
		BuyIn: buyIn.Amount, Kept: m.worth("The part kept", m.Get("kept")), KeptFor: m.text("Kept for", "kept-for"),
		Door:   pot.Door{Name: m.text("The door prize", "door-name"), Worth: m.worth("The door prize", m.Get("door"))},
		Prizes: []pot.Prize{},
	}
	for _, feat := range m.Values["prize"] {
		feat := rules.Feat(feat)
		if feat.Valid() && !slices.ContainsFunc(plan.Prizes, func(p pot.Prize) bool { return p.For == feat }) {
			plan.Prizes = append(plan.Prizes, m.prize(feat))
		}
	}
	slices.SortStableFunc(plan.Prizes, func(a, b pot.Prize) int { return m.Hidden(string(a.For)+".order") - m.Hidden(string(b.For)+".order") })
	return plan
}

func (m *moneyForm) prize(feat rules.Feat) pot.Prize {
	label, places := m.rules.FeatName(feat), m.Values[string(feat)+".place"]
	prize := pot.Prize{For: feat, Name: m.text(label, string(feat)+".name")}
	for len(places) > 0 && strings.TrimSpace(places[len(places)-1]) == "" {
		places = places[:len(places)-1]
	}
	most := 1
	if feat.Ranked() {
		most = rules.MaxPlaces
	}
	for _, typed := range places[:min(len(places), most)] {
		prize.Places = append(prize.Places, m.worth(label, typed))
	}
	if len(prize.Places) == 0 {
		prize.Places = make([]pot.Worth, 1) // a gift, or a title
	}
	return prize
}
