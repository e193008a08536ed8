package club

import (
	"cmp"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/ledger"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

func init() {
	register(organiser, "Changes those of the club's name, choices and kind of dice that it has.", SetClub.run)
	register(organiser, "Changes the rules that each night starts from.", changePattern[event.SetRules])
	register(organiser, "Replaces the buy-in and the prizes that each night starts from.", changePattern[event.SetPot])
	register(organiser, "Chooses the club's theme.", changePattern[event.SetLook])
	register(organiser, "Says what each night's potluck needs.", changePattern[event.SetWanted])
	register(organiser, "Deletes the club and all its nights, for good.", Delete.run)
}

// Settings are the club's own choices.
type Settings struct {
	Name           string `json:"name"`
	AbsentPay      bool   `json:"absent_pay,omitzero" doc:"A member who is away still pays the buy-in, and her sub plays free."`
	ShareAddresses bool   `json:"share_addresses,omitzero" doc:"Members see each other's e-mail addresses and phone numbers."`
}

// SetClub changes those of the settings that it has.
type SetClub struct {
	Name           *string     `json:"name,omitzero"`
	AbsentPay      *bool       `json:"absent_pay,omitzero"`
	ShareAddresses *bool       `json:"share_addresses,omitzero"`
	Dice           *rules.Dice `json:"dice,omitzero" enum:"rolled,typed,tallied,cards"`
}

// Delete removes the club and its nights, for good.
type Delete struct{}

func (SetClub) Type() record.Type { return "set-club" }
func (Delete) Type() record.Type  { return "delete" }

func (c SetClub) run(t *Tx) (err error) {
	set(&t.Name, c.Name)
	set(&t.AbsentPay, c.AbsentPay)
	set(&t.ShareAddresses, c.ShareAddresses)
	if c.Dice != nil && *c.Dice != t.Pattern.Dice {
		t.Pattern.Dice = *c.Dice
		t.Patterns++
	}
	t.Name, err = names.Title(t.Name)
	return cmp.Or(err, t.Pattern.Dice.Check())
}

// changePattern also reaches any night that is open and has not started.
func changePattern[C Command](c C, t *Tx) (err error) {
	if t.Pattern, err = t.Pattern.With(c); err != nil {
		return err
	}
	t.Patterns++
	for _, amount := range t.amounts() {
		if ledger.CheckPayable(&t.Pattern.Rules, amount) != nil {
			return refusal.BadRules.Say("The club’s books have %s in them, which needs more decimal places than that.", amount)
		}
	}
	return nil
}

// amounts lists every sum that the club has to be able to write.
func (s *State) amounts() (all []rules.Amount) {
	for _, e := range s.Entries {
		all = append(all, e.Amount)
	}
	for _, line := range s.kitty.Lines {
		all = append(all, line.Amount.Size())
	}
	for _, p := range s.People {
		all = append(all, s.kitty.Owes[p.ID].Size())
		for _, played := range s.history.people[p.ID] {
			all = append(all, played.Won)
		}
	}
	return all
}

func (Delete) run(t *Tx) error {
	t.Deletes = true
	return nil
}
