package plan

import (
	"net/url"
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

// A worthAsTyped is a number, and the unit that is chosen beside it.
type worthAsTyped struct {
	number  string
	isShare bool
}

const shareUnit = "percent"

func unitField(field string) string { return field + "-unit" }

func typedWorth(w pot.Worth) worthAsTyped {
	if w == (pot.Worth{}) {
		return worthAsTyped{}
	}
	return worthAsTyped{max(w.Amount, w.Percent).String(), w.Percent > 0}
}

func typedWorths(f url.Values, field string) (worths []worthAsTyped) {
	units := f[unitField(field)]
	for i, number := range f[field] {
		worths = append(worths, worthAsTyped{strings.TrimSpace(number), i < len(units) && units[i] == shareUnit})
	}
	return worths
}

func (m *moneyForm) read(label string, typed worthAsTyped) pot.Worth {
	w, err := pot.ReadWorth(m.rules, typed.number, typed.isShare)
	m.fail(label, err)
	return w
}

func (m *moneyForm) worth(label, field string) pot.Worth {
	return m.read(label, append(typedWorths(m.Values, field), worthAsTyped{})[0])
}

func (m *moneyForm) text(label, field string) string {
	text, err := names.Line("name", m.Get(field), names.MaxName)
	m.fail(label, err)
	return text
}

func (m *moneyForm) plan() pot.Plan {
	plan := pot.Plan{
		BuyIn: m.worth("The buy-in", "buy-in").Amount, Kept: m.worth("The part kept", "kept"), KeptFor: m.text("Kept for", "kept-for"),
		Door:   pot.Door{Name: m.text("The door prize", "door-name"), Worth: m.worth("The door prize", "door")},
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
	label, places := m.rules.FeatName(feat), typedWorths(m.Values, string(feat)+".place")
	prize := pot.Prize{For: feat, Name: m.text(label, string(feat)+".name")}
	for len(places) > 0 && places[len(places)-1].number == "" {
		places = places[:len(places)-1]
	}
	most := 1
	if feat.Ranked() {
		most = rules.MaxPlaces
	}
	for _, typed := range places[:min(len(places), most)] {
		prize.Places = append(prize.Places, m.read(label, typed))
	}
	if len(prize.Places) == 0 {
		prize.Places = make([]pot.Worth, 1) // a gift, or a title
	}
	return prize
}
