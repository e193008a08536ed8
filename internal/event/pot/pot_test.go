package pot_test

import (
	"testing"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/pot"
)

func TestAmountsAndSharesAsABrowserSendsThem(t *testing.T) {
	r := rules.Hall()
	for number, want := range map[string]rules.Amount{"5": 5 * rules.One, "05.00": 5 * rules.One, ".5": rules.One / 2, "1e2": 100 * rules.One, "": 0} {
		if got, err := pot.ReadWorth(&r, number, false); err != nil || got != (pot.Worth{Amount: want}) {
			t.Errorf("%q reads as %+v (%v)", number, got, err)
		}
		if got, err := pot.ReadWorth(&r, number, true); err != nil || got != (pot.Worth{Percent: want}) {
			t.Errorf("%q%% reads as %+v (%v)", number, got, err)
		}
	}
	for _, number := range []string{"-5", "lots", "5,00", "NaN", "0.001", "100000001"} {
		if got, err := pot.ReadWorth(&r, number, false); err == nil {
			t.Errorf("%q reads as %+v", number, got)
		}
	}
	if got, err := pot.ReadWorth(&r, "101", true); err == nil {
		t.Errorf("101%% reads as %+v", got)
	}
}

func TestSharesThatCannotBePaidAreRefused(t *testing.T) {
	share := []pot.Worth{{Percent: 60 * rules.One}}
	for why, plan := range map[string]pot.Plan{
		"over the whole": {BuyIn: rules.One, Prizes: []pot.Prize{{For: rules.MostWins, Places: share}, {For: rules.Draw, Name: "Wine", Places: share}}},
		"for everyone":   {BuyIn: rules.One, Prizes: []pot.Prize{{For: rules.Everyone, Places: share}}},
	} {
		if plan.Check() == nil {
			t.Errorf("a share %s was taken", why)
		}
	}
}

func TestPrizesComeToAtMostFiveTrillion(t *testing.T) {
	r := rules.Hall()
	r.Prizes = rules.Prizes{{For: rules.Everyone, Amounts: []rules.Amount{5e8 * rules.One}}}
	if err := pot.CheckPrizes(r.Prizes, 10_000); err != nil || pot.Offered(&r, 10_000) != 5e12*rules.One {
		t.Errorf("at the limit: %v, and %v offered", err, pot.Offered(&r, 10_000))
	}
	if pot.CheckPrizes(append(r.Prizes, rules.Prize{For: rules.MostWins, Amounts: []rules.Amount{1}}), 10_000) == nil {
		t.Error("a little more was taken")
	}
}
