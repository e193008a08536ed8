package event

import (
	"cmp"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/ledger"
	"bunco/internal/event/look"
	"bunco/internal/event/pot"
	"bunco/internal/event/potluck"
)

// A Pattern is what each of a club's nights starts from.
type Pattern struct {
	Dice   rules.Dice     `json:"dice" enum:"rolled,typed,tallied,cards"`
	Rules  rules.Rules    `json:"rules"`
	Pot    pot.Plan       `json:"pot,omitzero"`
	Prices ledger.Prices  `json:"prices,omitempty"`
	Wanted potluck.Wanted `json:"wanted,omitempty"`
	Theme  look.Theme     `json:"theme,omitzero"`
}

// Pattern returns what another night would need to be like this one.
func (s *State) Pattern() Pattern {
	return Pattern{s.Game.Dice, s.Game.Rules, s.Pot, s.Books.Prices, s.Wanted, s.Look.Theme}
}

func (t *Tx) usePattern(p Pattern) {
	d := t.edit()
	d.Plan.Dice, d.Plan.Rules, d.Pot, d.Books.Prices, d.Wanted, d.Look.Theme = p.Dice, p.Rules, p.Pot, p.Prices, p.Wanted, p.Theme
	t.replan()
	t.syncPrizes()
}

// Sample returns an empty event with the pattern, which is stored nowhere. The pages that show an event's settings can show it.
func (p Pattern) Sample(title string) *State { return p.sample(title).State }

func (p Pattern) sample(title string) *Tx {
	t, _ := begin(Rows{Details: Details{Plan: record.Event{Format: record.Format, Title: title}}}, Secrets{}, "", Env{Longest: LongestRecord})
	t.usePattern(p)
	return t
}

// With returns the pattern as some of a host's commands leave it, so that a club's settings are checked as an event's are.
func (p Pattern) With(commands ...Command) (Pattern, error) {
	t := p.sample("")
	for _, c := range commands {
		if _, err := t.Do(t.Tokens("").Host, "", c); err != nil {
			return p, err
		}
	}
	return t.Pattern(), t.Err()
}

// Tidy checks a pattern from anywhere.
func (p Pattern) Tidy() (Pattern, error) {
	money, errMoney := p.Pot.Tidy()
	settings, err := new(money.InRules(p.Rules)).AsChanges()
	if err = cmp.Or(errMoney, err, p.Dice.Check()); err != nil {
		return p, err
	}
	if money.HasShares() {
		money.Prizes = nil // they go with the rules, which may have shares before there is a buy-in
	}
	blank := Pattern{Dice: p.Dice, Rules: rules.Classic()}
	return blank.With(SetRules{Rules: settings}, SetPot{Plan: money, Prices: p.Prices}, SetWanted{p.Wanted}, SetLook{p.Theme.OrParty()})
}
