package plan

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/ledger"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/names"
)

func setPot(r *handle.Request, f handle.Form) (string, error) {
	var command event.SetPot
	err := r.Look(func(c *ui.Context) (err error) {
		if err = c.MustHost(); err == nil {
			command, err = ReadPot(r, f, c)
		}
		return err
	})
	if err == nil {
		_, err = r.Do(f, command)
	}
	return ui.Path(r.Event.ID, "money") + "?saved", err
}

// ReadPot reads either of the forms on [MoneyPage]. It takes up the suggested split unless the prizes have been given amounts since.
func ReadPot(r *handle.Request, f handle.Form, c *ui.Context) (event.SetPot, error) {
	switch {
	case f.Has("split") && shared.PotUnshared(c):
		return event.SetPot{Plan: c.Pot.Split(c.Rules.Prizes)}, nil
	case f.Has("split"):
		return event.SetPot{Plan: c.Pot}, nil
	}
	m := moneyForm{Form: f, rules: c.Rules, renamed: map[string]string{}}
	command := event.SetPot{Prices: m.prices(), Plan: m.plan(), Renamed: m.renamed}
	// A second tap on Save finds its own changes, which is no clash.
	if now := moneyDigest(c.Pot, c.Books.Prices, c.Rules); f.Has(seenField) && f.Get(seenField) != now && moneyDigest(command.Plan, command.Prices, c.Rules) != now {
		return command, refusal.Stale.Say("The money or the prizes have changed since you opened this page, so nothing was saved. Open it afresh to see how, or press Save again to replace them with these.")
	}
	if m.err != nil {
		r.FormResult = m.fault
	}
	return command, m.err
}

// seenField holds the moneyDigest of what a page showed. Its form replaces everything, so one that was left open could take away a prize.
const seenField = "money.seen"

func moneyDigest(plan pot.Plan, prices ledger.Prices, r *rules.Rules) string {
	plan.Prizes = plan.PrizesOr(r.Prizes)
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, plan, prices)))
}

// A moneyForm keeps the first thing that it could not read.
type moneyForm struct {
	handle.Form
	rules   *rules.Rules
	shares  rules.Amount // of the pot less what is kept, so far
	renamed map[string]string
	err     error
	fault   fieldFault
}

// A fieldFault is a refusal, to be shown beside the field with an id.
type fieldFault struct{ id, why string }

// attributes mark the field that is at fault, and bring it into view.
func (f fieldFault) attributes(id string) templ.Attributes {
	if f.id != id {
		return nil
	}
	return templ.Attributes{"autofocus": true, "aria-invalid": "true", "aria-describedby": "fault"}
}

func (m *moneyForm) fail(label, id string, err error) {
	if err != nil && m.err == nil {
		m.err, m.fault = refusal.From(err).Say("%s: %v", label, err), fieldFault{id, err.Error()}
	}
}

type priceAsTyped struct{ name, amount, places string }

// typedPrices leaves out the rows that are empty.
func typedPrices(f url.Values) (prices []priceAsTyped) {
	for i := range min(len(f["price-name"]), len(f["price"]), len(f["price-places"]), ledger.MaxPrices) {
		if p := (priceAsTyped{strings.TrimSpace(f["price-name"][i]), strings.TrimSpace(f["price"][i]), f["price-places"][i]}); p.name+p.amount != "" {
			prices = append(prices, p)
		}
	}
	return prices
}

// prices is nil for a form that has no rows for them.
func (m *moneyForm) prices() (prices ledger.Prices) {
	if m.Has("price-name") {
		prices = ledger.Prices{}
	}
	for i, typed := range typedPrices(m.Values) {
		n := ui.Number(i + 1)
		if typed.amount == "" {
			m.fail("Ticket "+n, "price-"+n, refusal.Malformed.Say("Please give its price, or 0 if it is free."))
		}
		places, _ := strconv.Atoi(typed.places) // the field takes only whole numbers, and an empty one is one person
		prices = append(prices, ledger.Price{Name: typed.name, Amount: m.read("Ticket "+n, "price-"+n, worthAsTyped{number: typed.amount}).Amount, Places: places})
		tidy, err := prices.Tidy(m.rules)
		if m.fail("Ticket "+n, "price-name-"+n, err); err == nil {
			prices = tidy
		}
	}
	return prices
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

func (m *moneyForm) read(label, id string, typed worthAsTyped) pot.Worth {
	w, err := pot.ReadWorth(m.rules, typed.number, typed.isShare)
	m.fail(label, id, err)
	if id != "kept" {
		if m.shares += w.Percent; m.shares > 100*rules.One {
			m.fail(label, id, refusal.Malformed.Say("With this one, the shares add up to %s%%, which is more than there is.", m.shares))
		}
	}
	return w
}

func (m *moneyForm) worth(label, field string) pot.Worth {
	return m.read(label, field, append(typedWorths(m.Values, field), worthAsTyped{})[0])
}

func (m *moneyForm) text(label, field string, most int) string {
	text, err := names.Line("name", m.Get(field), most)
	m.fail(label, field, err)
	return text
}

func (m *moneyForm) plan() pot.Plan {
	plan := pot.Plan{
		BuyIn: m.worth("The buy-in", "buy-in").Amount, Kept: m.worth("The part set aside", "kept"), KeptFor: m.text("Who it is for", "kept-for", names.MaxName),
		Prizes: []pot.Prize{},
	}
	for _, feat := range m.Values["prize"] {
		feat := rules.Feat(feat)
		if feat.Valid() && !feat.Given() && !slices.ContainsFunc(plan.Prizes, func(p pot.Prize) bool { return p.For == feat }) {
			plan.Prizes = append(plan.Prizes, m.prize(feat))
		}
	}
	slices.SortStableFunc(plan.Prizes, func(a, b pot.Prize) int { return m.Hidden(string(a.For)+".order") - m.Hidden(string(b.For)+".order") })
	for _, row := range slices.Concat(typedGivenRows(m.Values, rules.Named), typedGivenRows(m.Values, rules.Draw)) {
		if prize, wanted := m.given(row, plan.Prizes); wanted {
			plan.Prizes = append(plan.Prizes, prize)
		}
	}
	return plan
}

// given reads a named or draw prize. Emptying a saved one's name takes it away.
func (m *moneyForm) given(row givenRow, earlier []pot.Prize) (_ pot.Prize, wanted bool) {
	winners, err := strconv.Atoi(cmp.Or(row.winners, "1"))
	filled := winners != 1 || slices.ContainsFunc(row.places, func(w worthAsTyped) bool { return w.number != "" })
	if row.name == "" && (row.was != "" || !filled) {
		return pot.Prize{}, false
	}
	prize := pot.Prize{For: row.feat, Name: row.name}
	if row.feat == rules.Draw {
		prize.Name = cmp.Or(row.name, pot.DoorPrize)
	}
	label := fmt.Sprintf("%.40s", cmp.Or(prize.Name, "A prize"))
	if err != nil || winners < 1 || winners > rules.MaxPlaces {
		m.fail(label, row.field("winners"), refusal.Malformed.Say("A draw has from 1 to %d winners. To take it away, empty its name.", rules.MaxPlaces))
		return prize, false
	}
	prize.Places = make([]pot.Worth, winners)
	for i := 0; i < winners && len(row.places) > 0; i++ {
		typed := min(i, len(row.places)-1)
		prize.Places[i] = m.read(label, fmt.Sprint(row.field("place"), typed), row.places[typed])
	}
	prize, err = prize.Tidy(earlier)
	m.fail(label, row.field("name"), err)
	if row.was != "" {
		m.renamed[prize.Name] = row.was
	}
	return prize, true
}

func (m *moneyForm) prize(feat rules.Feat) pot.Prize {
	label, places := m.rules.FeatName(feat), typedWorths(m.Values, string(feat)+".place")
	prize := pot.Prize{For: feat, Name: m.text(label, string(feat)+".name", rules.MaxPrizeName), Then: typedTiebreaks(m.Values, feat)}
	for len(places) > 0 && places[len(places)-1].number == "" {
		places = places[:len(places)-1]
	}
	most := 1
	if feat.Ranked() {
		most = rules.MaxPlaces
	}
	for i, typed := range places[:min(len(places), most)] {
		id := fmt.Sprint(feat, ".place", i)
		if feat == rules.Everyone && typed.isShare {
			m.fail(label, id, refusal.Malformed.Say("What everyone gets must be a fixed amount, not a share."))
		}
		prize.Places = append(prize.Places, m.read(label, id, typed))
	}
	if len(prize.Places) == 0 {
		prize.Places = make([]pot.Worth, 1) // a gift, or a title
	}
	return prize
}
